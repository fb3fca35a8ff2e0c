import { LycoError } from '@/contract/errors';
import { lotVerdictText } from '@/contract/figures/verdict-rows';
import { changeText } from '@/contract/figures/wording';
import { type RegradePreview, regradeQuerySchema } from '@/contract/lot-findings';
import { reasonSchema, remarkSchema } from '@/contract/lot-history';
import { type LotDetails, lotDetailsSchema } from '@/contract/lots';
import { validate } from '@/contract/validate';
import type { Ripeness } from '@/core/colour/ripeness';
import type { Defect } from '@/core/grading/specification';
import { NOTES } from '@/core/shape/notes';
import { flipFruit, giveNote, giveRipeness, takeOutCapture } from '../../engine/services/desk/corrections';
import { deleteEmptyLot } from '../../engine/services/desk/delete-lot';
import { lotLog } from '../../engine/services/desk/lot-log';
import { previewRegrade, regrade } from '../../engine/services/desk/regrade';
import { setReference } from '../../engine/services/desk/shapes';
import { mendFruit, moveTray } from '../../engine/services/mending';
import { adoptedSha256, listForests, loadForest } from '../../engine/store/forests';
import { getFruit } from '../../engine/store/fruit';
import { fruitWithLabel } from '../../engine/store/lot-facts';
import { getLotHead, setLotDetails } from '../../engine/store/lots';
import type { Store } from '../../engine/store/store';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';
import { type DeskOptions, linesText, lotIdOf, openLotAtDesk, personAtDesk, personWithPin, print, t } from './desk';
import { logText } from './show-lot';
import { chosenSpecification } from './specifications';

export function setDetails(code: string, options: DeskOptions & LotDetails & { reason?: string }): void {
  const details = validate(lotDetailsSchema, options);
  if (!Object.keys(details).length) throw new LycoError('bad-input', 'Give --code, --variety, --grower or --plot.');
  const { store, lotId } = openLotAtDesk(code, options);
  const author = { by: personAtDesk(store, options), reason: validate(remarkSchema, options.reason ?? '') };
  const { code: now, variety, grower, plot } = setLotDetails(store, lotId, details, author);
  console.log(`Lot ${now}: variety ${variety || '–'}, grower ${grower || '–'}, plot ${plot || '–'}.`);
}

export async function deleteLot(code: string, options: DeskOptions): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  await askQa(store, options.qa);
  console.log(`Lot ${deleteEmptyLot(store, lotId)} is deleted.`);
}

interface CorrectOptions extends DeskOptions {
  note?: string;
  stage?: Ripeness | 'none';
  defect?: Defect | 'none';
  flip?: boolean;
  remove?: boolean;
  restore?: boolean;
  takeOut?: boolean;
  putBack?: boolean;
  reason: string;
}

export async function correct(code: string, label: string, options: CorrectOptions): Promise<void> {
  const { note, stage, defect, flip, remove, restore, takeOut, putBack } = options;
  if (!(note || stage || defect || flip || remove || restore || takeOut || putBack)) {
    throw new LycoError('bad-input', 'Say what to correct, such as --note 4. “--help” lists the choices.');
  }
  const { store, lotId } = openLotAtDesk(code, options);
  const id = fruitWithLabel(store, lotId, label);
  const author = { by: personAtDesk(store, options), reason: validate(reasonSchema, options.reason) };
  const forest = flip && (await loadForest(store));
  const before = new Set(lotLog(store, lotId).map((entry) => entry.id));
  const apply = store.db.transaction(() => {
    // A flip takes a person's note back, so it comes first.
    if (forest) flipFruit(store, forest, id, author);
    if (note) giveNote(store, id, NOTES[Number(note) - 1] ?? null, author);
    if (stage) giveRipeness(store, id, stage === 'none' ? null : stage, author);
    const [fruit, marked, leftOut] = [
      getFruit(store, id),
      defect === 'none' ? null : defect,
      remove ? 'removed' : null,
    ] as const;
    if (defect && marked !== fruit.defect) mendFruit(store, id, { defect: marked }, author);
    if ((remove || restore) && leftOut !== fruit.leftOut) mendFruit(store, id, { leftOut }, author);
    if (takeOut || putBack) takeOutCapture(store, fruit.captureId, !!takeOut, author);
  });
  apply.immediate();
  const made = lotLog(store, lotId).filter((entry) => !before.has(entry.id));
  process.stdout.write(made.length ? logText(made.reverse()) : 'It was so already, and nothing was recorded.\n');
}

export function move(code: string, label: string, to: string, options: DeskOptions & { reason: string }): void {
  const { store, lotId } = openLotAtDesk(code, options);
  const { captureId } = getFruit(store, fruitWithLabel(store, lotId, label));
  const author = { by: personAtDesk(store, options), reason: validate(reasonSchema, options.reason) };
  const { fruit, lotCode } = moveTray(store, captureId, lotIdOf(store, to, options), author);
  console.log(`Moved ${fruit} fruit to lot ${lotCode}.`);
}

interface RegradeOptions extends DeskOptions {
  spec?: string | true;
  specVersion?: number;
  forest?: string;
  apply?: boolean;
  reason?: string;
}

function chosenForest(store: Store, choice: string): string {
  if (choice === 'current' || choice === 'default') return (choice === 'current' && adoptedSha256(store)) || 'default';
  const hashes = listForests(store).map(({ sha256 }) => sha256);
  const matching = hashes.filter((sha256) => sha256.startsWith(choice.toLowerCase()));
  if (matching.length === 1) return matching[0];
  const known = ['current', 'default', ...hashes.map((sha256) => sha256.slice(0, 12))].join(', ');
  throw new LycoError('not-found', `“${choice}” names no one forest. This station has: ${known}.`);
}

function previewText({ verdict, fruit, changed, changes }: RegradePreview, isApplied: boolean): string {
  const [from, to] = verdict.map((each) => lotVerdictText(t, { verdict: each, fruit }));
  const rows = changes.map((change) => [changeText(t, change), change.count]);
  return [
    linesText([`Verdict: ${from} → ${to}`, `${changed} of ${fruit} fruit ${isApplied ? 'changed' : 'would change'}.`]),
    rows.length ? textTable([['Change', 'Fruit'], ...rows], '  ') : '',
    isApplied ? '' : 'Nothing was changed. To do so, add --apply --reason TEXT.\n',
  ].join('');
}

export async function gradeAgain(code: string, options: RegradeOptions): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const { spec, specVersion, forest, apply = false } = options;
  const variety = typeof spec === 'string' ? spec : getLotHead(store, lotId).variety;
  const query = validate(regradeQuerySchema, {
    lotId,
    specificationId: spec || specVersion ? chosenSpecification(store, variety, specVersion).id : undefined,
    forest: forest && chosenForest(store, forest),
  });
  const reason = apply ? validate(reasonSchema, options.reason ?? '') : undefined;
  const preview = apply
    ? await regrade(store, query, { by: await personWithPin(store, options), reason })
    : await previewRegrade(store, query);
  print(options, preview, () => previewText(preview, apply));
}

export async function makeReference(code: string, options: DeskOptions & { cut?: boolean }): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  setReference(store, { lotId, presentation: options.cut ? 'cut' : 'whole' }, await personWithPin(store, options));
  console.log(t('findings.referenceSet'));
}
