import { existsSync } from 'node:fs';
import path from 'node:path';
import { LycoError } from '@/contract/errors';
import { lotVerdictText } from '@/contract/figures/verdict-rows';
import type { Language } from '@/contract/locales/languages';
import { reasonSchema, remarkSchema } from '@/contract/lot-history';
import { validate } from '@/contract/validate';
import { lotReport } from '../../engine/reports/report';
import { evidenceFiles } from '../../engine/signing/evidence';
import { openRevision, revisionRows } from '../../engine/signing/revisions';
import { reopenLot, signLot } from '../../engine/signing/sign';
import { readSettings } from '../../engine/store/settings';
import { signedRevisionOf } from '../../engine/store/signed-lots';
import { type DeskOptions, makeEmptyFolder, openLotAtDesk, personWithPin, t, writeOutput } from './desk';

export async function sign(code: string, options: DeskOptions & { remark: string }): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const remark = validate(remarkSchema, options.remark);
  const revision = await signLot(store, lotId, { by: await personWithPin(store, options), remark });
  const { number, by, fruit, key } = revision;
  console.log(`${by} signed revision ${number} of lot ${code}: ${lotVerdictText(t, revision)}, ${fruit} fruit.`);
  console.log(t('signing.key.own', { ...key }));
}

export async function reopen(code: string, options: DeskOptions & { reason: string }): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const reason = validate(reasonSchema, options.reason);
  const { number } = reopenLot(store, lotId, await personWithPin(store, options), reason);
  console.log(t('signing.reopenText', { number }));
}

type ReportOptions = DeskOptions & { language?: Language; revision?: number; force?: boolean };

export async function report(code: string, file: string, options: ReportOptions): Promise<void> {
  const format = (['pdf', 'html'] as const).find((ending) => file.toLowerCase().endsWith(`.${ending}`));
  if (!format) throw new LycoError('bad-input', 'Name a file that ends in .pdf or .html.');
  if (existsSync(file) && !options.force)
    throw new LycoError('bad-input', `${file} exists. Add --force to replace it.`);
  const { store, lotId } = openLotAtDesk(code, options);
  const revision = options.revision ?? signedRevisionOf(store, lotId) ?? undefined;
  const language = options.language ?? readSettings(store).language;
  await writeOutput(file, await lotReport(store, { id: lotId, revision, language, format }));
  console.log(`Wrote ${file}: ${revision ? `revision ${revision}` : 'a draft, since the lot is not signed'}.`);
}

export async function evidence(
  code: string,
  folder: string,
  options: DeskOptions & { revision?: number },
): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const number = options.revision ?? revisionRows(store, lotId).at(-1)?.number;
  if (!number) throw new LycoError('not-found', `Lot ${code} has never been signed.`);
  const revision = await openRevision(store, lotId, number);
  await makeEmptyFolder(folder);
  for await (const [name, bytes] of evidenceFiles(store, revision)) await writeOutput(path.join(folder, name), bytes);
  console.log(`Wrote revision ${number} to ${folder}.`);
}
