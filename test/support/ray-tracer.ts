/**
 * A pinhole camera with a distorting lens over a bench, traced ray by ray. It shares no code with the calibration,
 * and bends rays by another formula than the calibration's, so agreement between them is not built in.
 */

import { converter } from 'culori';
import card from '../../resources/standards/colorchecker.json';

type Vector = [number, number, number];
export type Ground = (x: number, y: number) => Vector | undefined;

export interface Camera {
  width: number;
  height: number;
  heightMm: number;
  /** Across the picture. */
  viewDegrees: number;
  tiltDegrees: number;
  /** The direction of the tilt. */
  headingDegrees: number;
  /** Fitzgibbon's division model; below zero is barrel distortion. */
  distortion: number;
  /** Of the lens's axis from the picture's centre, in pixels. */
  offset: [number, number];
  /** The colour and strength of the light, and the share of it lost in the corners. */
  light?: Vector;
  vignette?: number;
}

/** A spheroid lying on its side. `skin` takes a point of the unit sphere whose x is along the axis. */
export interface Solid {
  x: number;
  y: number;
  diameterMm: number;
  lengthMm: number;
  angle: number;
  skin(point: Vector): Vector;
}

const radians = (degrees: number) => (degrees * Math.PI) / 180;
const inner = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function turned([x, y, z]: Vector, angle: number): Vector {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle), z];
}

/** x and y run as in the picture, and z down from the lens. */
function rayMaker(camera: Camera): (column: number, row: number) => Vector {
  const focal = camera.width / 2 / Math.tan(radians(camera.viewDegrees) / 2);
  const [tilt, heading] = [radians(camera.tiltDegrees), radians(camera.headingDegrees)];
  const tipped = ([x, y, z]: Vector): Vector => [
    x * Math.cos(tilt) + z * Math.sin(tilt),
    y,
    z * Math.cos(tilt) - x * Math.sin(tilt),
  ];
  const [a, b, c] = (
    [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ] as Vector[]
  ).map((axis) => turned(tipped(turned(axis, -heading)), heading));
  return (column, row) => {
    const u = (column - camera.width / 2 - camera.offset[0]) / focal;
    const v = (row - camera.height / 2 - camera.offset[1]) / focal;
    const w = 1 + camera.distortion * (u * u + v * v);
    return [a[0] * u + b[0] * v + c[0] * w, a[1] * u + b[1] * v + c[1] * w, a[2] * u + b[2] * v + c[2] * w];
  };
}

/** The point `aboveMm` over the bench that a pixel sees. */
export function seenAt(camera: Camera, column: number, row: number, aboveMm = 0): [number, number] {
  const [x, y, z] = rayMaker(camera)(column, row);
  return [(x / z) * (camera.heightMm - aboveMm), (y / z) * (camera.heightMm - aboveMm)];
}

function solidShader(solid: Solid, heightMm: number): (ray: Vector) => Vector | undefined {
  const [long, short] = [solid.lengthMm / 2, solid.diameterMm / 2];
  const toUnit = (vector: Vector): Vector => {
    const [x, y, z] = turned(vector, -solid.angle);
    return [x / long, y / short, z / short];
  };
  const centre: Vector = [solid.x, solid.y, heightMm - short];
  const eye = toUnit([-centre[0], -centre[1], -centre[2]]);
  const clear = inner(centre, centre) - Math.max(long, short) ** 2;
  return (ray) => {
    if (inner(ray, centre) ** 2 < clear * inner(ray, ray)) return undefined;
    const way = toUnit(ray);
    const gap = inner(eye, way) ** 2 - inner(way, way) * (inner(eye, eye) - 1);
    if (gap < 0) return undefined;
    const travel = (-inner(eye, way) - Math.sqrt(gap)) / inner(way, way);
    const point = eye.map((value, i) => value + travel * way[i]) as Vector;
    const lit = 0.45 + 0.6 * Math.max(0, -point[2]);
    const glare = 0.5 * Math.max(0, inner(point, [-0.3, -0.3, -0.905])) ** 120;
    return solid.skin(point).map((value) => value * lit + glare) as Vector;
  };
}

export const GREY_BENCH: Vector = [0.42, 0.42, 0.42];

/** Something flat, laid at a place and an angle. */
export function laid(ground: Ground, x: number, y: number, degrees: number): Ground {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  return (atX, atY) => ground((atX - x) * cos + (atY - y) * sin, (atY - y) * cos - (atX - x) * sin);
}

export const DOTTED_MAT: Ground = (x, y) => {
  if (Math.abs(x) > 148 || Math.abs(y) > 105) return undefined;
  const [column, row] = [Math.round(x / 15), Math.round(y / 15)];
  const isInk = Math.abs(column) <= 8 && Math.abs(row) <= 5 && (x - 15 * column) ** 2 + (y - 15 * row) ** 2 < 3.5 ** 2;
  return isInk ? [0.03, 0.03, 0.03] : [0.8, 0.8, 0.8];
};

export const MARK: Ground = (x, y) => {
  if (Math.max(Math.abs(x), Math.abs(y)) > 17) return undefined;
  return x * x + y * y < 36 ? [0.03, 0.03, 0.03] : [0.5, 0.5, 0.5];
};

export function linearOfLab(l: number, a: number, b: number, mode: 'lab' | 'lab65' = 'lab65'): Vector {
  const linear = converter('lrgb')({ mode, l, a, b });
  return [linear.r, linear.g, linear.b];
}

const PATCHES = card['after-2014'].map(([l, a, b]) => linearOfLab(l, a, b, 'lab'));

export const COLOUR_CARD: Ground = (x, y) => {
  if (Math.abs(x) > 64 || Math.abs(y) > 44) return undefined;
  const [column, row] = [x / 20 + 3, y / 20 + 2];
  const isPatch =
    column > 0 &&
    column < 6 &&
    row > 0 &&
    row < 4 &&
    Math.max(Math.abs((column % 1) - 0.5), Math.abs((row % 1) - 0.5)) < 0.42;
  return isPatch ? PATCHES[Math.floor(row) * 6 + Math.floor(column)] : [0.012, 0.012, 0.012];
};

/** A sensor whose channels leak into each other. */
const CROSSTALK: Vector[] = [
  [0.8, 0.16, 0.04],
  [0.08, 0.82, 0.1],
  [0.03, 0.17, 0.8],
];

/** Four rays a pixel, then vignetting, a contrast curve that is not sRGB's, and noise. Gives RGBA. */
export function photograph(camera: Camera, grounds: Ground[], solids: Solid[] = []) {
  const { width, height, light = [1, 1, 1], vignette = 0 } = camera;
  const rayAt = rayMaker(camera);
  const shaders = solids.map((solid) => solidShader(solid, camera.heightMm));
  function trace(ray: Vector): Vector {
    let colour: Vector | undefined;
    for (const shader of shaders) colour ??= shader(ray);
    for (const ground of grounds)
      colour ??= ground((ray[0] / ray[2]) * camera.heightMm, (ray[1] / ray[2]) * camera.heightMm);
    return colour ?? GREY_BENCH;
  }
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let cell = 0, noise = 1; cell < width * height; cell++) {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    const total: Vector = [0, 0, 0];
    for (let i = 0; i < 4; i++) {
      const colour = trace(rayAt(column + (i + 0.5) / 4, row + (((i * 2 + (i >> 1) + 1) % 4) + 0.5) / 4));
      for (let c = 0; c < 3; c++) total[c] += (colour[c] * light[c]) / 4;
    }
    const falloff = 1 - (vignette * ((2 * column - width) ** 2 + (2 * row - height) ** 2)) / (width ** 2 + height ** 2);
    for (let c = 0; c < 3; c++) {
      noise = (noise * 16807) % 2147483647;
      data[cell * 4 + c] =
        255 * Math.max(0, falloff * inner(CROSSTALK[c], total)) ** (1 / 2.1) + (noise / 2147483647 - 0.5) * 6;
    }
  }
  return { width, height, data: new Uint8Array(data.buffer) };
}

export const RED_SKIN = linearOfLab(42, 45, 32);

/** A red ball whose centre is seen at a pixel. */
export function ballAt(camera: Camera, [column, row]: number[], diameterMm: number, more: Partial<Solid> = {}): Solid {
  const [x, y] = seenAt(camera, column, row, diameterMm / 2);
  return { x, y, diameterMm, lengthMm: diameterMm, angle: Math.PI / 2, skin: () => RED_SKIN, ...more };
}
