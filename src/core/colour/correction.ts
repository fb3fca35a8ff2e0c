import type { Rgb } from '../picture/picture';

/** From a camera's linear RGB to true linear sRGB. */
export interface ColourCorrection {
  /** Undoes the camera's own contrast curve, before the matrix. */
  power: number;
  /** A row for each of red, green and blue. The fourth column takes out flare. */
  matrix: number[][];
}

export const NO_CORRECTION: ColourCorrection = {
  power: 1,
  matrix: [
    [1, 0, 0, 0],
    [0, 1, 0, 0],
    [0, 0, 1, 0],
  ],
};

export function corrected({ power, matrix }: ColourCorrection, rgb: Rgb): Rgb {
  const [red, green, blue] = power === 1 ? rgb : [rgb[0] ** power, rgb[1] ** power, rgb[2] ** power];
  const mix = (row: number[]) => row[0] * red + row[1] * green + row[2] * blue + row[3];
  return [mix(matrix[0]), mix(matrix[1]), mix(matrix[2])];
}

/** The same correction, for a camera's colours that are first multiplied by `gain`. */
export function withGain({ power, matrix }: ColourCorrection, gain: Rgb): ColourCorrection {
  return { power, matrix: matrix.map((row) => row.map((value, column) => value * (gain[column] ?? 1) ** power)) };
}
