import type { Scores } from '@/core/segmentation/scoring/scorer';
import { textTable } from '../text-table';

const MOST_LISTED = 10;
const NO_OUTLINES = 'the labels have no outlines';

type Value = number | null | undefined;

const shown = (value: Value, show: (value: number) => string) => (typeof value === 'number' ? show(value) : '–');
const percent = (value: Value) => shown(value, (share) => `${(100 * share).toFixed(2)}%`);
const points = (value: Value) => shown(value, (share) => (100 * share).toFixed(1));
const ratio = (value: Value) => shown(value, (share) => share.toFixed(3));

function measures(scores: Scores): string[][] {
  const {
    photos,
    exactCounts,
    drawnPhotos,
    labelled,
    matched,
    extra,
    outlines,
    tips,
    box,
    mask,
    maskOfLikeliestClass: likeliest,
  } = scores;
  const ofPixels = mask ? 'of each class’s pixels' : NO_OUTLINES;
  return [
    ['Exact count', percent(exactCounts / photos), `${exactCounts} of ${photos} photos`],
    ['Recall', percent(scores.recall), `${matched} of ${labelled} labels, in ${drawnPhotos} fully labelled photos`],
    ['Precision', percent(scores.precision), `${extra} found that match no label`],
    [
      'Outline IoU',
      ratio(outlines.meanIou),
      mask ? `mean of ${outlines.count} not marked occluded; median ${ratio(outlines.medianIou)}` : NO_OUTLINES,
    ],
    ...(tips.count
      ? [
          [
            'Tip bias',
            percent(tips.bias),
            `of the fruit’s length, over ${tips.count} tips; median ${percent(tips.medianError)}`,
          ],
        ]
      : []),
    ['Box AP', points(box?.ap), box ? `${points(box.ap50)} at IoU 0.5` : 'the labels have no boxes'],
    ['Mask AP', points(mask?.ap), mask ? `${points(mask.ap50)} at IoU 0.5` : NO_OUTLINES],
    ...(likeliest && likeliest.ap !== mask?.ap
      ? [['Mask AP, one class', points(likeliest.ap), 'each fruit entered in its likeliest class only']]
      : []),
    ['Mean IoU', ratio(scores.meanIou), ofPixels],
    ['Mean Dice', ratio(scores.meanDice), ofPixels],
  ];
}

export function scoreReport(scores: Scores): string {
  const tables = [textTable([['Measure', 'Result', 'Basis'], ...measures(scores)])];
  if (scores.classes.length > 1) {
    const rows = scores.classes.map(({ name, iou, dice }) => [name, ratio(iou), ratio(dice)]);
    tables.push(textTable([['Class', 'IoU', 'Dice'], ...rows]));
  }
  if (scores.wrongCounts.length) {
    const rows = scores.wrongCounts.slice(0, MOST_LISTED).map(({ file, labelled, found }) => [file, labelled, found]);
    const rest = scores.wrongCounts.length - rows.length;
    tables.push(
      textTable([['Wrong count', 'Labelled', 'Found'], ...rows]) + (rest ? `${rest} more, which --json lists.\n` : ''),
    );
  }
  return tables.join('\n');
}
