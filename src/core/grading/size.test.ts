import { expect, it } from 'vitest';
import type { Outline } from '../geometry/outline';
import { times } from '../numbers';
import { sizeTraits } from './size';

const ellipse = (width: number, length: number): Outline =>
  times(256, (i) => [(width / 2) * Math.cos((i * Math.PI) / 128), (length / 2) * Math.sin((i * Math.PI) / 128)]);

it('gives a fruit on its end its greatest width, but none where that may be its length', () => {
  expect(sizeTraits(ellipse(50, 54), true).value?.diameterMm).toBeCloseTo(54, 1);
  expect(sizeTraits(ellipse(40, 54), true)).toEqual({ reason: 'on-end' });
  expect(sizeTraits(ellipse(40, 54), false).value).toMatchObject({ diameterMm: 40, lengthMm: 54 });
});
