/**
 * An archived lot is loaded into an empty database of the version that wrote it, and that database is migrated.
 * So every constraint checks it before it nears the station's data, and an old archive needs no reader of its own.
 */
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { lotDetailsSchema } from '@/contract/lots';
import { specificationSchema } from '@/contract/specifications';
import { validate } from '@/contract/validate';
import { REASONS } from '@/core/measured';
import { sha256Of } from '../../sha256';
import { MIGRATIONS } from '../../store/database';
import { lotFileSchema, sha256Schema } from './format';
import { type Lineages, upToDate } from './lineage';
import { type LotRows, photosOf, readLotRows, writeRows } from './tables';

export interface ArchivedLot {
  id: string;
  rows: LotRows;
  lineages: Lineages;
}

const json = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text) => JSON.parse(text))
    .pipe(schema);
const measured = z
  .object({ value: z.record(z.string(), z.number().nullable()) })
  .or(z.object({ reason: z.enum(REASONS) }));
const measurements = z.object({
  pose: z.object({ blossomAngle: z.number() }),
  contacts: z.array(z.number()),
  ...{ size: measured, colour: measured, shape: measured },
});
const POINT_BYTES = 8;
const isOutline = (bytes: Buffer) => bytes.length >= 3 * POINT_BYTES && bytes.length % POINT_BYTES === 0;

/** What SQL's constraints cannot say, and the screens rely on. */
const contentSchema = z.object({
  lots: z.tuple([
    lotDetailsSchema.extend({ created_at: z.iso.datetime(), external_ids: json(z.record(z.string(), z.string())) }),
  ]),
  captures: z.array(z.object({ id: z.uuid(), taken_at: z.iso.datetime() })),
  fruit: z.array(z.object({ id: z.uuid(), measurements: json(measurements) })),
  fruit_pictures: z.array(z.object({ outline: z.custom<Buffer>().refine(isOutline) })),
  grades: z.array(z.object({ conformity: json(z.object({ findings: z.record(z.string(), z.string()) })).nullable() })),
  specifications: z.array(z.object({ body: json(specificationSchema) })),
  forests: z.array(
    z.object({ sha256: z.string(), body: z.string() }).refine(({ sha256, body }) => sha256Of(body) === sha256),
  ),
});

const emptyDatabases = new Map<number, Buffer>();

function emptyDatabase(schema: number): Sqlite.Database {
  const known = emptyDatabases.get(schema);
  const db = new Sqlite(known ?? ':memory:');
  if (known) return db;
  for (const migration of MIGRATIONS.slice(0, schema)) db.exec(migration);
  emptyDatabases.set(schema, db.serialize());
  return db;
}

export function openLotFile(bytes: Buffer, id: string, schema: number): ArchivedLot {
  const { tables, lineages } = validate(lotFileSchema, JSON.parse(bytes.toString()));
  const db = emptyDatabase(schema);
  try {
    db.pragma('foreign_keys = ON');
    db.transaction(() => {
      for (const [table, rows] of Object.entries(tables)) writeRows(db, table, rows);
      for (const migration of MIGRATIONS.slice(schema)) db.exec(migration);
    })();
    const rows = readLotRows(db, id);
    validate(contentSchema, rows);
    // A photo's hash becomes its file's name.
    validate(z.array(sha256Schema), photosOf(rows));
    if (rows.grades.length < rows.fruit.length || rows.fruit_pictures.length < rows.fruit.length) {
      throw new Error('a fruit lacks its grade or its outline');
    }
    return { id, rows, lineages: upToDate(lineages, rows) };
  } finally {
    db.close();
  }
}
