import { expect, it } from 'vitest';
import { bounds, type Outline } from '../geometry/outline';
import { sizeTraits } from '../grading/size';
import { times } from '../numbers';
import { blankPicture } from '../picture/picture';
import type { Presentation } from '../pose/pose';
import { takeStep, uncalibrated } from './calibration';
import { gaugeFruit } from './gauge';

const picture = blankPicture(1000, 800);
const ruler = takeStep(uncalibrated(picture), { kind: 'ruler', from: [100, 50], to: [500, 50], mm: 100 }, picture, []);
const { gauge } = takeStep(ruler, { kind: 'height', mm: 500 }, picture, []);

function measured(apparentMm: number, presentation: Presentation): Outline {
  const outline: Outline = times(256, (i) => [
    500 + 2 * apparentMm * Math.cos((i * Math.PI) / 128),
    400 + 2 * apparentMm * Math.sin((i * Math.PI) / 128),
  ]);
  return gaugeFruit({ outline, pose: { blossomAngle: 1 }, presentation }, gauge).upright;
}

// A sphere of radius r under a lens at height H spans 2 H tan(asin(r / (H - r))) of the bench.
it.each([
  [20.41, 20],
  [30.94, 30],
  [63.96, 60],
  [99.39, 90],
])('a ball that spans %d mm of the bench at 500 mm is %d mm', (apparent, truth) => {
  expect(bounds(measured(apparent, 'whole'))[2]).toBeCloseTo(truth, 1);
});

it('a cut face of 60 mm, 30 mm above the bench, is 60 mm', () => {
  expect(bounds(measured((60 * 500) / 470, 'cut'))[2]).toBeCloseTo(60, 1);
});

it('a ball of 60 mm has a sphere’s area, perimeter and volume', () => {
  expect(sizeTraits(measured(63.96, 'whole'), false)).toMatchObject({
    areaMm2: expect.closeTo(Math.PI * 900, -1),
    perimeterMm: expect.closeTo(Math.PI * 60, 0),
    volumeCm3: expect.closeTo(113.1, 0),
  });
});
