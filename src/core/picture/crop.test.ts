import fc from 'fast-check';
import { expect, it } from 'vitest';
import { crop } from './crop';
import { blankPicture, type Picture } from './picture';

function painted(width: number, height: number, colourAt: (x: number, y: number) => number[]): Picture {
  const picture = blankPicture(width, height);
  for (let i = 0; i < width * height; i++)
    picture.data.set([...colourAt(i % width, Math.floor(i / width)), 255], i * 4);
  return picture;
}

const ramp = painted(256, 256, (x, y) => [x, y, 255]);
const pixel = ({ data, width }: Picture, x: number, y: number) => [
  ...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3),
];

it('copies a window of the same size exactly', () => {
  expect(crop(ramp, [10, 20, 30, 30], { width: 30, height: 30 })).toEqual(
    painted(30, 30, (x, y) => [x + 10, y + 20, 255]),
  );
});

it('puts every output pixel where its centre falls, when enlarging or reducing', () => {
  const [start, length] = [fc.double({ min: 5, max: 50, noNaN: true }), fc.double({ min: 8, max: 190, noNaN: true })];
  fc.assert(
    fc.property(start, start, length, length, fc.nat(19), (left, top, width, height, at) => {
      const [red, green, blue] = pixel(crop(ramp, [left, top, width, height], { width: 20, height: 20 }), at, at);
      expect(Math.abs(red + 0.5 - left - ((at + 0.5) * width) / 20)).toBeLessThan(1.3);
      expect(Math.abs(green + 0.5 - top - ((at + 0.5) * height) / 20)).toBeLessThan(1.3);
      expect(blue).toBe(255);
    }),
    { seed: 1 },
  );
});

it('averages detail that is finer than the output', () => {
  const stripes = painted(64, 64, (x) => [x % 2 ? 200 : 0, 0, 0]);
  expect(pixel(crop(stripes, [0, 0, 64, 64], { width: 16, height: 16 }), 5, 5)).toEqual([100, 0, 0]);
});

it('is black beyond the picture', () => {
  expect(pixel(crop(ramp, [-40, 0, 80, 80], { width: 20, height: 20 }), 2, 10)).toEqual([0, 0, 0]);
});
