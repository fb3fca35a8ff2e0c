import { describe, expect, it } from 'vitest';
import { golden } from '../../../test/support/photos';
import { type Outline, resample } from '../geometry/outline';
import { ellipticFourier, normaliseOnFirstEllipse } from './elliptic-fourier';

const { cases, harmonics } = golden('pyefd');
const furthest = (a: number[], b: number[]) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const descriptors = (outline: Outline) => ellipticFourier(outline, 10).flat();

describe('elliptic Fourier descriptors', () => {
  it.each<{ outline: Outline; raw: number[]; normalised: number[] }>(cases)(
    'agree with pyefd 1.6.0 on outline %#',
    (expected) => {
      const raw = ellipticFourier(expected.outline, harmonics);
      expect(raw).toHaveLength(harmonics);
      expect(furthest(raw.flat(), expected.raw)).toBeLessThan(1e-9);
      expect(furthest(normaliseOnFirstEllipse(raw).flat(), expected.normalised)).toBeLessThan(1e-9);
    },
  );

  const square: Outline = [
    [0, 0],
    [8, 0],
    [8, 8],
    [0, 8],
  ];

  it('are the same for four corners as for a dense square', () => {
    expect(furthest(descriptors(square), descriptors(resample(square, 400)))).toBeLessThan(1e-9);
  });

  it('ignore a repeated vertex and a repeated closing point', () => {
    const repeated = [square[0], square[1], square[1], square[2], square[3], square[0]];
    expect(descriptors(repeated)).toEqual(descriptors(square));
  });

  it('refuse a single point', () => {
    expect(() => descriptors([[1, 1]])).toThrow('three distinct points');
  });
});
