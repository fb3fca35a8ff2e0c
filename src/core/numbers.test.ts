import fc from 'fast-check';
import { expect, it } from 'vitest';
import { angleBetween, median } from './numbers';

it('the median is the middle of the sorted values', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 60 }), (values) => {
      expect(median(values)).toBe(values.toSorted((a, b) => a - b)[values.length >> 1]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('the angle between two directions takes the short way round', () => {
  expect(angleBetween(0.1, 4 * Math.PI - 0.1)).toBeCloseTo(-0.2);
  expect(angleBetween(-3, 3)).toBeCloseTo(6 - 2 * Math.PI);
});
