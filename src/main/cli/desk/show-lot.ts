import { repeatLines, repeatRows, rescoringRows } from '@/contract/figures/agreement-rows';
import { formatShare, formatTrait } from '@/contract/figures/format';
import { aspectCells, aspectHeader, lotVerdictText } from '@/contract/figures/verdict-rows';
import {
  cautionLines,
  changeText,
  conformityText,
  leftOutLines,
  lotFacts,
  offTypeText,
  provenanceFacts,
  specificationFacts,
  spreadText,
} from '@/contract/figures/wording';
import type { LotRecord, RepeatResult, Rescoring } from '@/contract/lot-findings';
import type { LogEntry } from '@/contract/lot-history';
import { RIPENESS } from '@/core/colour/ripeness';
import { NOTES } from '@/core/shape/notes';
import { gatherReport, type ReportPart } from '../../engine/reports/gather';
import { lotLog } from '../../engine/services/desk/lot-log';
import { capturesOfLot } from '../../engine/store/captures';
import { fruitOfCapture } from '../../engine/store/fruit';
import { fruitLabels } from '../../engine/store/lot-facts';
import { textTable } from '../text-table';
import { type DeskOptions, factsText, linesText, openLotAtDesk, print, t, voice } from './desk';

const INDENT = '  ';
const section = (title: string, body: string) => (body ? `\n${title}\n${body}` : '');

export function rescoringText({ madeBy: by, madeAt, scored, total, result }: Rescoring): string {
  const head = t(result ? 'agreement.scored' : 'agreement.unfinished', { by, time: voice.time(madeAt), scored, total });
  return `${INDENT}${head}\n${result ? textTable(rescoringRows(t, result), INDENT) : ''}`;
}

export function repeatText(repeat: RepeatResult): string {
  return linesText(repeatLines(t, repeat), INDENT) + textTable(repeatRows(t, repeat), INDENT);
}

function partText(record: LotRecord, { presentation, judgement, spreads, shapes }: ReportPart): string {
  const { ripeness, notes } = record.summary.tallies[presentation];
  const aspects = judgement?.aspects.map((aspect) => aspectCells(t, aspect)) ?? [];
  const distributions = factsText(
    [
      [t('lots.ripeness'), RIPENESS.map((stage) => `${stage} ${ripeness[stage]}`).join(', ')],
      [t('lots.blossomEnd'), NOTES.map((note) => `note ${note}: ${notes[note]}`).join(', ')],
      ...spreads.map(({ trait, spread }): [string, string] => [
        t(`trait.${trait}`),
        spread ? spreadText(t, trait, spread) : t('findings.notMeasured'),
      ]),
    ],
    INDENT,
  );
  const { reference, offTypes } = shapes;
  const odd = offTypes.filter(({ isLikely }) => isLikely).map((each) => `Fruit ${each.label}: ${offTypeText(t, each)}`);
  const gap = reference?.gap ?? null;
  const shape = [
    gap === null
      ? t('findings.noReference')
      : `The mean outline is ${formatShare(gap, 1)} of its radius from the reference, lot ${reference?.lotCode}.`,
    offTypes.length ? t('findings.likelyOffTypes', { count: shapes.likelyOffTypes }) : t('findings.tooFewForOffTypes'),
    ...odd,
  ];
  const remarks = [...leftOutLines(t, record, presentation), ...cautionLines(t, record, presentation)];
  const titled = (title: string) => `${title} (${presentation})`;
  return [
    section(titled(t('lots.conformity')), aspects.length ? textTable([aspectHeader(t), ...aspects], INDENT) : ''),
    section(titled(t('lotReport.distributions')), distributions),
    section(titled(t('findings.leftOut')), linesText(remarks, INDENT)),
    section(titled(t('findings.tab.shape')), linesText(shape, INDENT)),
  ].join('');
}

export async function showLot(code: string, options: DeskOptions): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const { record, parts } = await gatherReport(store, lotId);
  const { summary, specification, newerSpecification: newer } = record;
  const findings = parts.map(({ presentation, judgement, spreads, shapes }) => {
    const offTypes = shapes.offTypes.map(({ fruit: { id }, ...offType }) => ({ id, ...offType }));
    return { presentation, judgement, spreads, shapes: { ...shapes, offTypes } };
  });
  const revisions = record.revisions.flatMap(({ number, by, at, reopened }) => [
    t('signing.signedBy', { number, by, time: voice.time(at) }),
    ...(reopened ? [t('signing.reopenedBy', { ...reopened, time: voice.time(reopened.at) })] : []),
  ]);
  print(options, { ...record, findings }, () =>
    [
      `Lot ${summary.code}: ${lotVerdictText(t, summary)}\n${factsText(lotFacts(voice, summary), INDENT)}`,
      summary.doubtful ? linesText([t('findings.doubtful', { count: summary.doubtful })], INDENT) : '',
      newer ? linesText([t('findings.newer', { name: newer.specification.name })], INDENT) : '',
      ...parts.map((part) => partText(record, part)),
      section(t('agreement.rescoring'), record.rescorings.map(rescoringText).join('')),
      section(t('agreement.repeatability'), record.repeats.map(repeatText).join('')),
      section(
        t('varieties.specification'),
        specification ? factsText(specificationFacts(t, specification), INDENT) : '',
      ),
      section(t('findings.provenance'), factsText(provenanceFacts(voice, record.provenance), INDENT)),
      section(t('signing.revisions'), linesText(revisions, INDENT)),
    ].join(''),
  );
}

export function showFruit(code: string, options: DeskOptions): void {
  const { store, lotId } = openLotAtDesk(code, options);
  const labelOf = fruitLabels(store, lotId);
  const all = capturesOfLot(store, lotId).flatMap(({ id, sourceName }) =>
    fruitOfCapture(store, id).map(({ outline: _, ...fruit }) => ({ label: labelOf(fruit), sourceName, ...fruit })),
  );
  const rows = all.map((fruit) => [
    ...[fruit.label, fruit.sourceName, formatTrait('diameterMm', fruit.size.value?.diameterMm)],
    `${fruit.ripeness ?? '–'}${fruit.givenRipeness ? ' (given)' : ''}`,
    fruit.givenNote ? `${fruit.givenNote} (given)` : (fruit.blossomEnd?.note ?? '–'),
    fruit.defect ?? '',
    fruit.leftOut ?? (fruit.cutOff ? 'cut off' : fruit.conformity ? conformityText(t, fruit.conformity) : ''),
  ]);
  print(options, all, () =>
    textTable([['Fruit', 'Source', 'Diameter', 'Stage', 'Note', 'Defect', 'Verdict'], ...rows]),
  );
}

export function logText(entries: LogEntry[]): string {
  const rows = entries.map(({ at, by, kind, fruit, changes, reason }) => [
    ...[voice.time(at), by ?? '–', t(`lotLog.kind.${kind}`, { defaultValue: kind }), fruit?.label ?? ''],
    ...[changes.map((change) => changeText(t, change)).join('; '), reason ?? ''],
  ]);
  return rows.length
    ? textTable([['When', 'Who', 'What', 'Fruit', 'Change', 'Why'], ...rows])
    : `${t('lotLog.none')}\n`;
}

export function showLog(code: string, options: DeskOptions): void {
  const { store, lotId } = openLotAtDesk(code, options);
  const entries = lotLog(store, lotId).reverse();
  print(options, entries, () => logText(entries));
}
