import { contours } from 'd3-contour';
import { polygonArea } from 'd3-polygon';
import { expect, it } from 'vitest';
import { seededRandom } from '../random';
import { zeroLines } from './zero-lines';

it.each([1, 2, 3, 4])('gives d3-contour’s outer lines and holes for random field %i', (seed) => {
  const random = seededRandom(seed);
  const values = Float32Array.from({ length: 900 }, () => random() - 0.2 * seed);
  const polygons = contours()
    .size([30, 30])
    .contour([...values], 0).coordinates as [number, number][][][];
  const expected = polygons.flatMap(([outer, ...holes]) => [
    -Math.abs(polygonArea(outer)),
    ...holes.map((hole) => Math.abs(polygonArea(hole))),
  ]);
  const sorted = (areas: number[]) => areas.sort((a, b) => a - b);
  expect(sorted(zeroLines(values, 30).map(polygonArea))).toEqual(
    sorted(expected).map((area) => expect.closeTo(area, 6)),
  );
});
