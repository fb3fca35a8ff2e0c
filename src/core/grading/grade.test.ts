import { describe, expect, it } from 'vitest';
import { readForest } from '@/main/engine/shape/forest-file';
import { drawShape } from '@/simulator/fruit-shape';
import { type DrawnFruit, trueOutline } from '@/simulator/paint-fruit';
import { paintTray } from '@/simulator/tray';
import { bounds, clockwise, resample } from '../geometry/outline';
import { angleBetween, DEGREE } from '../numbers';
import { flipped } from '../pose/pose';
import { seededRandom } from '../random';
import type { Note } from '../shape/notes';
import { flagsOf } from './fruit';
import { type BenchSetup, gradeFruit, gradeInstances } from './grade';

const forest = await readForest();

function drawn(note: Note, changes: Partial<DrawnFruit> = {}): DrawnFruit {
  const shape = drawShape(seededRandom(note + 20), note);
  return {
    shape,
    centre: [300, 300],
    widthPx: 150,
    blossomAngle: 90 * DEGREE,
    maturity: 1,
    presentation: 'whole',
    hasCalyx: true,
    ...changes,
  };
}

function grade(
  fruits: DrawnFruit[],
  setup: Partial<BenchSetup> = {},
  picture = paintTray(fruits, { width: 600, height: 800 }),
) {
  const instances = fruits
    .map(trueOutline)
    .map((outline) => ({ outline: resample(clockwise(outline), 256), box: bounds(outline), score: 1 }));
  return gradeInstances(
    picture,
    instances,
    { convention: 'down', presentation: fruits[0].presentation, mmPerPx: 0.4, ...setup },
    forest,
  );
}

describe('grading a drawn fruit with a known outline', () => {
  it.each([
    [0.05, 'unripe'],
    [0.5, 'half-ripe'],
    [1, 'ripe'],
  ])('maturity %d is %s, whatever its calyx and glare', (maturity, ripeness) => {
    expect(grade([drawn(3, { maturity })])[0].ripeness).toBe(ripeness);
  });

  it.each([0, 50, 130, 200, 290])(
    'finds the blossom end at %d° from the calyx, and measures across the axis',
    (degrees) => {
      const [fruit] = grade([drawn(5, { blossomAngle: degrees * DEGREE })], { convention: 'auto' });
      expect(Math.abs(angleBetween(fruit.pose.blossomAngle, degrees * DEGREE))).toBeLessThan(8 * DEGREE);
      expect(fruit.blossomEnd?.note).toBe(5);
      expect(Math.abs((fruit.size.value?.diameterMm ?? 0) - 60)).toBeLessThan(1);
    },
  );

  it('shows a dimple on a cut half, and says that the whole fruit may hide one', () => {
    expect(grade([drawn(1, { presentation: 'cut', hasCalyx: false })])[0].blossomEnd?.note).toBe(1);
    const [whole] = grade([drawn(1)]);
    expect([whole.blossomEnd?.note, flagsOf(whole)]).toEqual([3, ['hidden-dimple']]);
  });

  it('gives no millimetres without a scale', () => {
    expect(grade([drawn(3)], { mmPerPx: null })[0].size).toEqual({ reason: 'no-scale' });
  });

  it('does not measure a fruit that the frame cuts', () => {
    expect(grade([drawn(5, { centre: [50, 300] })])[0]).toMatchObject({
      size: { reason: 'cut-off' },
      shape: { reason: 'cut-off' },
      blossomEnd: null,
    });
  });

  it('gives no note to a fruit too small to show one', () => {
    expect(grade([drawn(5, { widthPx: 30 })])[0].shape.reason).toBe('too-small');
  });

  it('gives no note where the tip touches another fruit, but does where only the stem end does', () => {
    const first = drawn(3, { hasCalyx: false });
    const below = drawn(3, { hasCalyx: false, centre: [300, 297 + bounds(trueOutline(first))[3]] });
    const [upper, lower] = grade([first, below]);
    expect(flagsOf(upper)).toEqual(['tip-touching', 'touching']);
    expect(lower.blossomEnd).not.toBeNull();
  });

  it('gives no note to a fruit that plainly lies against the convention, until a person names its end', () => {
    const [fruit] = grade([drawn(5, { blossomAngle: -90 * DEGREE })]);
    expect(fruit.shape.reason).toBe('against-convention');
    expect(gradeFruit({ ...fruit, pose: flipped(flipped(fruit.pose)) }, {}, forest).blossomEnd?.note).toBe(5);
  });

  it('measures a fruit that lies across the convention on its own axis', () => {
    const [fruit] = grade([drawn(5, { blossomAngle: 0 })]);
    expect(fruit.shape.reason).toBe('against-convention');
    expect(Math.abs((fruit.size.value?.diameterMm ?? 0) - 60)).toBeLessThan(1);
  });

  it('finds a green shoulder at the stem end, and none on an even fruit', () => {
    const fruit = drawn(3, { hasCalyx: false });
    const [picture, green] = [fruit, { ...fruit, maturity: 0 }].map((each) =>
      paintTray([each], { width: 600, height: 800 }),
    );
    const shoulder = () => grade([fruit], {}, picture)[0].colour.value?.greenShoulder;
    expect(shoulder()).toBe(0);
    const [, top, , length] = bounds(trueOutline(fruit));
    picture.data.set(green.data.subarray(0, Math.round(top + 0.4 * length) * 600 * 4));
    expect(shoulder()).toBeGreaterThan(85);
  });

  it('says so when the skin shows no colour', () => {
    const picture = paintTray([], { width: 600, height: 800 });
    expect(grade([drawn(3)], {}, picture)[0]).toMatchObject({ ripeness: null, colour: { reason: 'no-skin' } });
  });
});
