import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { drawShape } from '@/simulator/fruit-shape';
import { type Outline, rotate, scale, translate } from '../geometry/outline';
import { DEGREE, times } from '../numbers';
import { seededRandom } from '../random';
import { augment } from './augment';
import { blossomEndFeatures, FEATURE_NAMES, PAPER_FEATURE_NAMES, paperFeatures } from './features';
import { NOTES } from './notes';
import { asLaid, uprightOutline } from './upright';

const DOWN = Math.PI / 2;
const nearCircle: Outline = times(200, (i) => [Math.cos(i * 0.01 * Math.PI), 1.001 * Math.sin(i * 0.01 * Math.PI)]);
const shapes = [nearCircle, ...NOTES.map((note) => drawShape(seededRandom(note), note).section)];

function expectSame(actual: number[], expected: number[]) {
  expect(actual).toHaveLength(FEATURE_NAMES.length);
  for (const [i, value] of actual.entries()) expect(value, FEATURE_NAMES[i]).toBeCloseTo(expected[i], 3);
}

describe('blossom-end features', () => {
  it('do not depend on start point, winding, turn, mirroring, size or place', () => {
    const changes = fc.record({
      shape: fc.constantFrom(...shapes),
      start: fc.nat(199),
      reversed: fc.boolean(),
      mirrored: fc.boolean(),
      steps: fc.nat(23),
      zoom: fc.integer({ min: 20, max: 900 }),
    });
    fc.assert(
      fc.property(changes, ({ shape, start, reversed, mirrored, steps, zoom }) => {
        const shifted = [...shape.slice(start), ...shape.slice(0, start + 1)];
        const sized = scale(reversed ? shifted.reverse() : shifted, mirrored ? -zoom : zoom, zoom);
        const placed = translate(rotate(sized, steps * 15 * DEGREE), 300, 700);
        expectSame(
          blossomEndFeatures(uprightOutline(placed, DOWN + steps * 15 * DEGREE)),
          blossomEndFeatures(uprightOutline(shape, DOWN)),
        );
      }),
      { seed: 1 },
    );
  });

  it('find a tip that the axis misses by 5°', () => {
    const tip = (angle: number) => blossomEndFeatures(uprightOutline(shapes[5], angle))[FEATURE_NAMES.indexOf('tip15')];
    expect(tip(DOWN + 5 * DEGREE)).toBeCloseTo(tip(DOWN), 2);
  });
});

describe('the paper’s features', () => {
  const upright = uprightOutline(shapes[4], DOWN);

  it('are forty numbers, normalised on the first harmonic', () => {
    const features = paperFeatures(upright);
    expect(features).toHaveLength(PAPER_FEATURE_NAMES.length);
    expect(features.slice(0, 3).map((value) => Math.abs(Number(value.toFixed(9))))).toEqual([1, 0, 0]);
  });

  it('see a fruit with the tilt that it was laid at, whichever side of the picture is down', () => {
    const [x, y] = asLaid(upright, Math.PI + 10 * DEGREE)[0];
    expect(Math.atan2(y, x) / DEGREE).toBeCloseTo(100, 6);
  });

  it('vary a little, and repeatably, under augmentation', () => {
    const copy = augment(upright, seededRandom(3));
    expect(augment(upright, seededRandom(3))).toEqual(copy);
    const change = Math.abs(paperFeatures(copy.outline, copy.distalShare)[3] - paperFeatures(upright)[3]);
    expect(change).toBeGreaterThan(0);
    expect(change).toBeLessThan(0.1);
  });
});
