import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import type { GradedFruit } from '@/core/grading/fruit';
import { gradeInstances } from '@/core/grading/grade';
import { angleBetween, DEGREE, median, times } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import type { BlossomEnd } from '@/core/shape/note-forest';
import { noteOfScore } from '@/core/shape/notes';
import { pictureOf } from '@/main/engine/photos/decode';
import { imageOf } from '@/main/engine/photos/encode';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { segment } from '@/main/engine/vision/segment';
import { BENCH, benchFile } from '../support/photos';
import {
  blossomAngleOf,
  fruitAt,
  nearestConvention,
  openGrader,
  POSE_LABELS,
  type PoseLabel,
} from '../support/real-fruit';

const grader = await openGrader();
const WHOLE = { presentation: 'whole', mmPerPx: null } as const;
const WRONG_END = 45 * DEGREE;

interface Outcome {
  label: PoseLabel;
  fruit?: GradedFruit;
}

function poseFigures(name: string, outcomes: Outcome[]) {
  const noted = outcomes.filter(({ fruit }) => fruit?.blossomEnd);
  const isWrong = ({ label, fruit }: Outcome) =>
    label.pose === 'end-on' || Math.abs(angleBetween(fruit?.pose.blossomAngle ?? 0, blossomAngleOf(label))) > WRONG_END;
  const isSideOn = ({ label }: Outcome) => label.pose === 'side-on';
  const [wrong, sideOn, sideOnNoted] = [noted.filter(isWrong), outcomes.filter(isSideOn), noted.filter(isSideOn)].map(
    ({ length }) => length,
  );
  console.log(
    `${name}: ${wrong} of ${noted.length} notes wrong; ${sideOnNoted} of ${sideOn} side-on fruit noted; ${outcomes.length} fruit`,
  );
  return { wrongShare: wrong / noted.length, notedShare: sideOnNoted / sideOn };
}

/** The fruit turned in 30° steps, mirrored, and halved, each about its own centre. */
async function viewsOf(picture: Picture, fruit: GradedFruit, angle: number) {
  const [left, top, side] = boxAround(boxCentre(fruit.box), 2.4 * longerSide(fruit.box)).map(Math.round);
  const padded = await imageOf(picture)
    .extend({ top: side, left: side, bottom: side, right: side, extendWith: 'copy' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const square = () =>
    sharp(padded.data, { raw: padded.info }).extract({ left: left + side, top: top + side, width: side, height: side });
  return [
    ...times(12, (step) => ({
      image: square().rotate(30 * step, { background: '#888' }),
      angle: angle + 30 * step * DEGREE,
    })),
    { image: square().flop(), angle: Math.PI - angle },
    { image: square().resize(side >> 1), angle },
  ];
}

async function endsInViews(label: PoseLabel): Promise<(BlossomEnd | null | undefined)[]> {
  const { picture } = await readPhoto(benchFile(label.file));
  const fruit = fruitAt(await grader.grade(picture, { ...WHOLE, convention: 'auto' }), label.at);
  if (!fruit) throw new Error(`No fruit at its label in ${label.file}`);
  const ends = [];
  for (const { image, angle } of await viewsOf(picture, fruit, blossomAngleOf(label))) {
    const view = await pictureOf(image);
    const fruits = await grader.grade(view, { ...WHOLE, convention: nearestConvention(angle) });
    ends.push(fruitAt(fruits, [view.width / 2, view.height / 2])?.blossomEnd);
  }
  return ends;
}

describe.skipIf(!BENCH)('blossom ends of real, model-labelled fruit (needs LYCO_BENCH_PHOTOS)', () => {
  it('notes come from the right end', async () => {
    const [set, auto]: Outcome[][] = [[], []];
    for (const label of POSE_LABELS.filter(({ pose }) => pose !== 'unclear')) {
      const { picture } = await readPhoto(benchFile(label.file));
      const instances = await segment(grader.networks, picture);
      for (const [outcomes, convention] of [
        [set, nearestConvention(blossomAngleOf(label))],
        [auto, 'auto'],
      ] as const) {
        outcomes.push({
          label,
          fruit: fruitAt(gradeInstances(picture, instances, { ...WHOLE, convention }, grader.forest), label.at),
        });
      }
    }
    poseFigures(
      'Convention set, held-out fruit',
      set.filter(({ label }) => label.heldOut),
    );
    poseFigures(
      'No convention, held-out fruit',
      auto.filter(({ label }) => label.heldOut),
    );
    const withConvention = poseFigures('Convention set', set);
    expect(withConvention.wrongShare).toBeLessThanOrEqual(0.05);
    expect(withConvention.notedShare).toBeGreaterThanOrEqual(0.7);
    expect(poseFigures('No convention', auto).wrongShare).toBeLessThanOrEqual(0.05);
  });

  it('a note holds when the photo is turned, mirrored or halved', async () => {
    const fruits = [];
    for (const label of POSE_LABELS.filter(({ pose }) => pose === 'side-on').filter((_, i) => i % 4 === 0)) {
      const scores = (await endsInViews(label)).flatMap((end) => (end ? [end.score] : []));
      const usual = median(scores);
      const sameNote = scores.filter((score) => noteOfScore(score) === noteOfScore(usual)).length;
      const near = scores.filter((score) => Math.abs(score - usual) <= 0.3).length;
      fruits.push({ noted: scores.length, note: scores.length ? noteOfScore(usual) : undefined, sameNote, near });
    }
    const total = (count: 'noted' | 'sameNote' | 'near', all = fruits) =>
      all.reduce((sum, fruit) => sum + fruit[count], 0);
    const withNotes = fruits.filter(({ noted }) => noted);
    const steady = withNotes.filter(({ noted, sameNote, near }) => Math.min(sameNote, near) >= 0.9 * noted);
    console.log(
      `${total('noted')} of ${14 * fruits.length} views noted; ${total('sameNote')} keep the note and ${total('near')} the score within 0.3;`,
      `${steady.length} of ${withNotes.length} fruit do both in 90% of their views`,
    );
    expect(total('noted') / (14 * fruits.length)).toBeGreaterThanOrEqual(0.7);
    expect(total('sameNote') / total('noted')).toBeGreaterThanOrEqual(0.9);
    expect(total('near') / total('noted')).toBeGreaterThanOrEqual(0.9);
    // One note for every fruit would be steady too. These fruit are nearly all flat, or flat to pointed.
    for (const usual of [3, 4])
      expect(withNotes.filter(({ note }) => note === usual).length).toBeGreaterThan(withNotes.length / 10);
  });
});
