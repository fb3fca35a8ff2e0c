import { stationNameSchema, type Verification } from '@/contract/signing';
import { validate } from '@/contract/validate';
import { forgetKey, listKeys, stationKey, trustKey } from '../../engine/signing/keys';
import { everSignedLots } from '../../engine/signing/revisions';
import { verifyLot } from '../../engine/signing/verify';
import { requiredStore } from '../exchange/common';
import { textTable } from '../text-table';
import { type DeskOptions, linesText, lotIdOf, personWithPin, print, t } from './desk';

const MOST_PROBLEMS = 20;

function verificationText({ code, state, photos, keys, problems, changedSinceReopening }: Verification): string {
  const unlisted = problems.length - MOST_PROBLEMS;
  const lines = [
    ...problems.slice(0, MOST_PROBLEMS),
    ...(unlisted > 0 ? [`And ${unlisted} more, which --json lists.`] : []),
    ...keys.map((key) => t(`signing.key.${key.standing}`, { ...key })),
    ...(changedSinceReopening === null ? [] : [t('signing.changedSince', { count: changedSinceReopening })]),
    ...(state === 'unknown-key' ? ['If that station shows this fingerprint, run “lyco key trust”.'] : []),
  ];
  return `Lot ${code}. ${t(`signing.state.${state}`, { photos })}\n${linesText(lines, '  ')}`;
}

/** Succeeds only if every lot is intact, so that a script cannot take an unsigned lot for a sound one. */
export async function verify(codes: string[], options: DeskOptions): Promise<void> {
  const store = requiredStore(options);
  const ids = codes.length ? codes.map((code) => lotIdOf(store, code, options)) : everSignedLots(store);
  let intact = 0;
  for (const id of ids) {
    const verification = await verifyLot(store, id);
    if (verification.state === 'intact') intact++;
    print(options, verification, () => verificationText(verification));
  }
  if (ids.length !== 1) console.error(ids.length ? `${intact} of ${ids.length} lots are intact.` : 'No lot is signed.');
  if (intact < ids.length) process.exitCode = 1;
}

export function showKeys(options: DeskOptions): void {
  const store = requiredStore(options);
  stationKey(store);
  const rows = listKeys(store).map(({ fingerprint, standing, name }) => [fingerprint, standing, name]);
  process.stdout.write(textTable([['Fingerprint', 'Standing', 'Station'], ...rows]));
}

export async function trust(fingerprint: string, given: string, options: DeskOptions): Promise<void> {
  const [store, name] = [requiredStore(options), validate(stationNameSchema, given)];
  console.log(`Key ${trustKey(store, fingerprint, name, await personWithPin(store, options))} is known as ${name}.`);
}

export async function forget(fingerprint: string, options: DeskOptions): Promise<void> {
  const store = requiredStore(options);
  await personWithPin(store, options);
  forgetKey(store, fingerprint);
  console.log('The key is no longer trusted.');
}
