import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { LycoError } from '@/contract/errors';
import {
  type ExportKind,
  exportRequestSchema,
  remarksOf,
  type TableType,
  type VariableId,
  variableSchema,
} from '@/contract/exports';
import { translatorFor } from '@/contract/locales/i18n';
import type { Language } from '@/contract/locales/languages';
import { validate } from '@/contract/validate';
import { planExport } from '../../engine/exchange/exports/plan';
import { readVariables, saveVariables } from '../../engine/exchange/exports/variables';
import { writeExport } from '../../engine/exchange/exports/write-export';
import { storageFailure } from '../../engine/store/database';
import { findLot } from '../../engine/store/lots';
import type { Store } from '../../engine/store/store';
import { textTable } from '../text-table';
import { requiredStore, type StationOptions, withBar } from './common';

interface ExportOptions extends StationOptions {
  out?: string;
  force?: boolean;
  since?: string;
  type?: TableType;
  language?: Language;
  descriptors?: boolean;
  cut?: boolean;
  simulated?: boolean;
}

function idOf(store: Store, code: string, simulated = false): string {
  const lot = findLot(store, code.trim().normalize('NFC'), simulated);
  if (!lot) throw new LycoError('not-found', `There is no lot ${code}.`);
  return lot.id;
}

function startOf(day: string): string {
  const start = parse(day, 'yyyy-MM-dd', 0);
  if (!isValid(start) || !/^\d{4}-/.test(day))
    throw new LycoError('bad-input', `Give --since a day such as 2027-01-31, not ${day}.`);
  return start.toISOString();
}

/** Under another name until it is whole and on the disk, since it may be going to a drive that is about to be pulled out. */
async function writeWhole(file: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  const partial = path.join(path.dirname(file), `lyco-${randomUUID()}.partial`);
  try {
    await pipeline(chunks, createWriteStream(partial, { flush: true }));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw storageFailure(`${file} was not written`, error);
  }
}

function fileFor({ out = '.', force }: ExportOptions, fileName: string): string {
  const file = statSync(out, { throwIfNoEntry: false })?.isDirectory() ? path.join(out, fileName) : out;
  if (!existsSync(path.dirname(file))) throw new LycoError('not-found', `There is no folder ${path.dirname(file)}.`);
  if (existsSync(file) && !(force && statSync(file).isFile()))
    throw new LycoError('bad-input', `${file} exists. Name another with --out, or add --force.`);
  return file;
}

export async function exportLots(kind: ExportKind, codes: string[], options: ExportOptions): Promise<void> {
  const { out, since, language, descriptors } = options;
  if (codes.length && since) throw new LycoError('bad-input', 'Give either lot codes or --since.');
  const store = requiredStore(options);
  const request = validate(exportRequestSchema, {
    ...{ kind, language, descriptors, since: since && startOf(since), presentation: options.cut ? 'cut' : 'whole' },
    lotIds: codes.length ? codes.map((code) => idOf(store, code, options.simulated)) : null,
    type: options.type ?? (out === '-' || /\.csv$/i.test(out ?? '') ? 'csv' : 'xlsx'),
  });
  const plan = planExport(store, request);
  const file = out === '-' ? null : fileFor(options, plan.fileName);
  const summary = await withBar(async (report) => {
    const { chunks, summary } = writeExport(store, plan, report);
    await (file ? writeWhole(file, chunks) : pipeline(chunks, process.stdout, { end: false }));
    return summary;
  });
  const t = translatorFor('en');
  const written = [file && `Wrote ${file}.`, summary.lots && t('exports.written', summary)].filter(Boolean).join(' ');
  console.error([written, ...remarksOf(summary, t)].join('\n'));
}

export function variables(
  trait: VariableId | undefined,
  { name, dbId, ...options }: StationOptions & { name?: string; dbId?: string },
): void {
  const store = requiredStore(options);
  if (name !== undefined || dbId !== undefined) {
    if (!trait) throw new LycoError('bad-input', 'Name the trait to set.');
    const before = readVariables(store)[trait];
    saveVariables(store, {
      [trait]: validate(variableSchema, { name: name ?? before.name, dbId: dbId ?? before.dbId }),
    });
  }
  const rows = Object.entries(readVariables(store)).filter(([id]) => id === (trait ?? id));
  process.stdout.write(
    textTable([['trait', 'variable', 'DbId'], ...rows.map(([id, each]) => [id, each.name, each.dbId])]),
  );
}
