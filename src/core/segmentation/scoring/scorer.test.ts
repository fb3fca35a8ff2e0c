import { describe, expect, it } from 'vitest';
import { golden } from '../../../../test/support/photos';
import type { Outline } from '../../geometry/outline';
import { maskOfOutlines, maskOfRuns, unpackRuns } from '../mask';
import { Scorer } from './scorer';

interface Entry {
  image_id: number;
  category_id: number;
  segmentation: { counts: string };
  area: number;
  bbox: number[];
  iscrowd: number;
  score: number;
}

const reference: Record<'truths' | 'guesses', Entry[]> &
  Record<'segm' | 'bbox' | 'iou' | 'dice', number[]> & { images: { id: number; file_name: string }[] } =
  golden('pycocotools');
const SIZE = { width: 120, height: 90 };
const maskOf = ({ segmentation }: Entry) => maskOfRuns(unpackRuns(segmentation.counts), SIZE);

function square(left: number, side: number): Outline {
  return [
    [left, 10],
    [left + side, 10],
    [left + side, 10 + side],
    [left, 10 + side],
  ];
}
const guessOf = (outline: Outline) => ({ label: 0, score: 0.9, outline, mask: maskOfOutlines([outline], SIZE) });
function truthOf(outline: Outline) {
  const { mask } = guessOf(outline);
  return { label: 0, mask, box: mask.box };
}

describe('scores', () => {
  it('packed masks have the areas and boxes that pycocotools gives them', () => {
    for (const each of reference.truths) expect(maskOf(each)).toMatchObject({ area: each.area, box: each.bbox });
  });

  it('agree with pycocotools and scikit-learn, crowds included', () => {
    const scorer = new Scorer(['a', 'b', 'c']);
    for (const { id, file_name } of reference.images) {
      const truths = reference.truths
        .filter(({ image_id }) => image_id === id)
        .map((each) => ({
          label: each.category_id,
          mask: maskOf(each),
          box: maskOf(each).box,
          isCrowd: !!each.iscrowd,
        }));
      const guesses = reference.guesses
        .filter(({ image_id }) => image_id === id)
        .map((each) => ({ label: each.category_id, mask: maskOf(each), score: each.score }));
      scorer.add({ ...SIZE, file: file_name, count: truths.length, truths }, guesses);
    }
    const { mask, box, classes } = scorer.result();
    const near = (values: number[]) => values.map((value) => expect.closeTo(value, 9));
    expect([mask?.ap, mask?.ap50]).toEqual(near(reference.segm));
    expect([box?.ap, box?.ap50]).toEqual(near(reference.bbox));
    expect(classes.map(({ iou }) => iou)).toEqual(near(reference.iou));
    expect(classes.map(({ dice }) => dice)).toEqual(near(reference.dice));
  });

  it('a miss and an extra make an exact count, but not full recall or precision', () => {
    const scorer = new Scorer(['tomato']);
    const pointed = {
      ...truthOf(square(0, 20)),
      stemToTip: [
        [0, 20],
        [20, 20],
      ] as [[number, number], [number, number]],
    };
    const truths = [pointed, truthOf(square(40, 20))];
    scorer.add({ ...SIZE, file: 'a', count: 2, truths }, [guessOf(square(0, 18)), guessOf(square(80, 20))]);
    expect(scorer.result()).toMatchObject({
      ...{ exactCounts: 1, recall: 0.5, precision: 0.5 },
      outlines: { count: 1, meanIou: 0.81 },
      tips: { count: 1, bias: -0.1 },
    });
  });

  it('a fruit counts in its second class too, but not where only the likeliest is entered', () => {
    const scorer = new Scorer(['ripe', 'half-ripe']);
    const truths = [{ ...truthOf(square(0, 20)), label: 1 }];
    scorer.add({ ...SIZE, file: 'a', count: 1, truths }, [{ ...guessOf(square(0, 20)), classShares: [0.6, 0.4] }]);
    expect(scorer.result()).toMatchObject({ mask: { ap: 1 }, maskOfLikeliestClass: { ap: 0 }, meanIou: 0 });
  });

  it('what the labels cannot tell is null, and not zero', () => {
    const scorer = new Scorer(['tomato']);
    scorer.add({ ...SIZE, file: 'a', count: 3 }, [guessOf(square(0, 20))]);
    expect(scorer.result()).toMatchObject({
      ...{ recall: null, precision: null, mask: null, box: null, meanIou: null },
      wrongCounts: [{ file: 'a', labelled: 3, found: 1 }],
    });
  });
});
