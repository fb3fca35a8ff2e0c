import { bounds } from '@/core/geometry/outline';
import { DEGREE, times } from '@/core/numbers';
import { blankPicture, type Picture, type Rgb, type Size } from '@/core/picture/picture';
import type { Presentation } from '@/core/pose/pose';
import { between, pick, type Random } from '@/core/random';
import type { Note } from '@/core/shape/notes';
import { drawShape } from './fruit-shape';
import { type DrawnFruit, paintFruit, paintShadow } from './paint-fruit';

export const SIMULATED_FRAME: Size = { width: 1280, height: 720 };

const [COLUMNS, ROWS] = [4, 3];
const NOTE_MIX: Note[] = [1, 2, 3, 3, 3, 3, 4, 4, 5, 5];
const MATURITY_MIX = [0.05, 0.2, 0.5, 0.56, 0.88, 0.92, 0.96, 1, 1];
const MAT: Rgb = [206, 208, 210];

/** Twelve fruit on their sides, with the blossom end roughly at `blossomAngle`. */
export function layTray(
  random: Random,
  presentation: Presentation = 'whole',
  blossomAngle = Math.PI / 2,
): DrawnFruit[] {
  const [cellWidth, cellHeight] = [SIMULATED_FRAME.width / (COLUMNS + 0.4), SIMULATED_FRAME.height / (ROWS + 0.2)];
  return times(COLUMNS * ROWS, (i) => {
    const shape = drawShape(random, pick(random, NOTE_MIX));
    const [column, row] = [(i % COLUMNS) + between(random, 0.58, 0.82), Math.floor(i / COLUMNS) + 0.56];
    return {
      shape,
      centre: [column * cellWidth, row * cellHeight],
      widthPx: Math.min(between(random, 125, 160), (0.76 * cellHeight) / bounds(shape.section)[3]),
      blossomAngle: blossomAngle + between(random, -22, 22) * DEGREE,
      maturity: pick(random, MATURITY_MIX),
      presentation,
      hasCalyx: presentation === 'whole',
    };
  });
}

export function paintTray(fruits: readonly DrawnFruit[], { width, height } = SIMULATED_FRAME, mat = MAT): Picture {
  const picture = blankPicture(width, height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const light = 1 - 0.22 * ((x / width - 0.5) ** 2 + (y / height - 0.5) ** 2);
      for (let c = 0; c < 3; c++) picture.data[at + c] = mat[c] * light;
      picture.data[at + 3] = 255;
    }
  }
  for (const fruit of fruits) paintShadow(picture, fruit);
  for (const fruit of fruits) paintFruit(picture, fruit);
  return picture;
}
