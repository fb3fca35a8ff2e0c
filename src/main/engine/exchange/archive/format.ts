/** The files of a lot archive, as docs/formats.md describes them. */
import { z } from 'zod';
import type { Lineages } from './lineage';
import type { LotRows } from './tables';

export const ARCHIVE_FORMAT = 'lyco-lots';
export const ARCHIVE_VERSION = 1;
export const MANIFEST = 'manifest.json';

export const lotEntry = (id: string): string => `lots/${id}.json`;
export const photoEntry = (sha256: string): string => `photos/${sha256}`;

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);

/** What every version's manifest begins with. */
export const versionsSchema = z.object({
  format: z.literal(ARCHIVE_FORMAT),
  version: z.int().min(1),
  schema: z.int().min(1),
});

export const manifestSchema = versionsSchema.extend({
  createdAt: z.string(),
  lots: z.array(z.object({ id: z.uuid(), code: z.string(), sha256: sha256Schema })),
  /** Frames that the station no longer had. Any other that the archive lacks means that it is damaged. */
  withoutPhotos: z.array(sha256Schema),
});
export type Manifest = z.output<typeof manifestSchema>;

const blob = z.object({ base64: z.string() }).transform(({ base64 }) => Buffer.from(base64, 'base64'));

export const lotFileSchema = z.object({
  tables: z.record(z.string(), z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null(), blob])))),
  lineages: z.record(z.string().regex(/^[a-z]+:./), z.array(z.string())),
});

export function serialiseLot(rows: LotRows, lineages: Lineages): Buffer {
  const plain = (value: unknown) => (Buffer.isBuffer(value) ? { base64: value.toString('base64') } : value);
  const tables = Object.entries(rows).map(([name, all]) => [
    name,
    all.map((row) => Object.fromEntries(Object.entries(row).map(([column, value]) => [column, plain(value)]))),
  ]);
  return Buffer.from(JSON.stringify({ tables: Object.fromEntries(tables), lineages }));
}
