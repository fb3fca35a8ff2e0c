import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { LycoError, messageOf } from '@/contract/errors';
import type { Voice } from '@/contract/figures/voice';
import type { Fact } from '@/contract/figures/wording';
import { translatorFor } from '@/contract/locales/i18n';
import { newLotSchema } from '@/contract/lots';
import { personNameSchema } from '@/contract/people';
import { validate } from '@/contract/validate';
import { findLot } from '../../engine/store/lots';
import { readSettings } from '../../engine/store/settings';
import type { Store } from '../../engine/store/store';
import { zonedTime } from '../../engine/zoned-time';
import { requiredStore } from '../exchange/common';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';

export interface DeskOptions {
  dataDir?: string;
  simulated?: boolean;
  json?: boolean;
  qa?: string;
}

export const voice: Voice = { t: translatorFor('en'), time: zonedTime };
export const { t } = voice;

export function lotIdOf(store: Store, code: string, { simulated = false }: DeskOptions): string {
  const tidy = validate(newLotSchema.shape.code, code);
  const lot = findLot(store, tidy, simulated);
  if (lot) return lot.id;
  const hint = !simulated && findLot(store, tidy, true) ? ' For the simulated one, add --simulated.' : '';
  throw new LycoError('not-found', `There is no lot ${tidy}.${hint}`);
}

export function openLotAtDesk(code: string, options: DeskOptions): { store: Store; lotId: string } {
  const store = requiredStore(options);
  return { store, lotId: lotIdOf(store, code, options) };
}

function nameOf(person: string | null): string {
  if (person) return validate(personNameSchema, person);
  throw new LycoError('nobody-named', 'Say who does this with --qa NAME.');
}

export const personAtDesk = (store: Store, { qa }: DeskOptions) => nameOf(qa ?? readSettings(store).qaPerson);
export const personWithPin = async (store: Store, { qa }: DeskOptions) => nameOf(await askQa(store, qa));

/** `text` is only worked out where JSON was not asked for. */
export function print({ json }: DeskOptions, value: unknown, text: () => string): void {
  process.stdout.write(json ? `${JSON.stringify(value)}\n` : text());
}

export function factsText(facts: Fact[], indent = ''): string {
  const rows = facts.flatMap(([name, value]) => value.split('\n').map((line, i) => [i ? '' : name, `${line} `]));
  return rows.length ? textTable(rows, indent) : '';
}

export const linesText = (lines: string[], indent = '') => lines.map((line) => `${indent}${line}\n`).join('');

function cannotWrite(file: string, error: unknown): LycoError {
  return new LycoError('storage-failed', `Cannot write ${file}: ${messageOf(error)}.`);
}

export async function writeOutput(file: string, bytes: string | Uint8Array): Promise<void> {
  await writeFile(file, bytes).catch((error) => Promise.reject(cannotWrite(file, error)));
}

export async function makeEmptyFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(cannotWrite(folder, error)));
  if ((await readdir(folder)).length) throw new LycoError('bad-input', `${folder} is not empty. Name a new folder.`);
}
