import { describe, expect, it } from 'vitest';
import type { Outline } from '../geometry/outline';
import { DEGREE, times } from '../numbers';
import { endProfile } from './end-profile';
import { anchoredScore, noteOfScore } from './notes';
import { shapeClassOf } from './shape-class';
import { shapeTraits } from './shape-traits';
import { uprightOutline } from './upright';

const upright = (outline: Outline) => uprightOutline(outline, Math.PI / 2);
const traitsOf = (outline: Outline) => shapeTraits(upright(outline));
const near = (value: number, digits = 2) => expect.closeTo(value, digits);

function ellipse(width: number, length: number, taper = 0): Outline {
  return times(720, (i) => {
    const [cos, sin] = [Math.cos(i * 0.5 * DEGREE), Math.sin(i * 0.5 * DEGREE)];
    return [(width / 2) * cos * (1 - taper * sin), (length / 2) * sin];
  });
}

/** 100 wide and 100 long, with a V of the given depth and 40 wide cut into each end. */
function notchedSquare(stem: number, blossom: number): Outline {
  return [
    [-50, -50],
    [-20, -50],
    [0, stem - 50],
    [20, -50],
    [50, -50],
    [50, 50],
    [20, 50],
    [0, 50 - blossom],
    [-20, 50],
    [-50, 50],
  ];
}

describe('shape traits on analytic shapes', () => {
  it('an ellipse', () => {
    expect(traitsOf(ellipse(100, 150))).toMatchObject({
      shapeIndex: near(1.5),
      midShapeIndex: near(1.5),
      proximalBlockiness: near(0.6),
      distalBlockiness: near(0.6),
      triangle: near(1),
      widestPosition: near(0.5),
      distalIndentation: near(0),
      shoulderHeight: near(0),
      tipHeight: near(0, 3),
      dimpleDepth: near(0, 3),
      verticalAsymmetry: near(0),
      horizontalAsymmetry: near(0),
      ovoid: near(0),
      obovoid: near(0),
    });
  });

  it('a circle, whose tangents at a tenth of the perimeter meet at 108°', () => {
    const { distalAngleMacro, proximalAngle } = traitsOf(ellipse(100, 100));
    expect(Math.abs(distalAngleMacro - 108)).toBeLessThan(1.5);
    expect(proximalAngle).toBeCloseTo(distalAngleMacro, 3);
  });

  it('a triangle on its point', () => {
    const apex = (2 * Math.atan(0.5)) / DEGREE;
    expect(
      traitsOf([
        [-50, 0],
        [50, 0],
        [0, 100],
      ]),
    ).toMatchObject({
      proximalBlockiness: near(1.8, 1),
      distalBlockiness: near(0.2),
      triangle: near(9, 1),
      distalAngleMicro: near(apex),
      distalAngleMacro: near(apex),
      proximalAngle: near(180),
      horizontalAsymmetry: near(0.25, 1),
      ovoid: near(1),
      obovoid: 0,
    });
  });

  it('a square with notched ends', () => {
    const area = 100 * 100 - 20 * 10 - 20 * 5;
    expect(traitsOf(notchedSquare(10, 5))).toMatchObject({
      proximalIndentation: near((10 * 200) / area),
      distalIndentation: near((10 * 100) / area),
      shoulderHeight: near(0.1),
      dimpleDepth: near(0.05),
      distalAngleMicro: near(180 + (2 * Math.atan(5 / 20)) / DEGREE, 0),
    });
  });

  it('a leaning parallelogram', () => {
    expect(
      traitsOf([
        [0, 0],
        [80, 0],
        [100, 100],
        [20, 100],
      ]).verticalAsymmetry,
    ).toBeCloseTo(0.05, 2);
  });

  it.each([
    ['round', ellipse(100, 100)],
    ['flat', ellipse(100, 70)],
    ['ellipsoid', ellipse(100, 140)],
    ['long', ellipse(100, 220)],
    ['heart', ellipse(100, 110, 0.35)],
    ['obovoid', ellipse(100, 130, -0.3)],
    ['rectangular', notchedSquare(1, 1)],
  ])('class %s', (expected, outline) => {
    expect(shapeClassOf(traitsOf(outline))).toBe(expected);
  });
});

describe('the geometry that anchors the notes', () => {
  const withTip = (height: number): Outline =>
    ellipse(100, 120).map(([x, y]) => [x, y > 0 ? y + height * Math.max(0, 1 - Math.abs(x) / 14) : y]);

  it.each([
    [1, notchedSquare(5, 4)],
    [2, notchedSquare(5, 1.5)],
    [3, notchedSquare(5, 0)],
    [3, withTip(0)],
    [4, withTip(5)],
    [5, withTip(9)],
  ])('gives note %i to shape %#', (note, outline) => {
    expect(noteOfScore(anchoredScore(endProfile(upright(outline))))).toBe(note);
  });
});
