import { times } from '../numbers';
import type { Picture } from '../picture/picture';
import { findDots } from './dots';
import { findLattices, type Knot } from './lattice';
import { Refusal } from './refusal';

export const MAT = { columns: 17, rows: 11, pitchMm: 15, dotMm: 7, barMm: 200 };
export const PAPERS = { a4: [297, 210], letter: [279.4, 215.9] } as const;
export type Paper = keyof typeof PAPERS;

const FEWEST_DOTS = 60;

/** The dots that are in view, with their places on the mat in millimetres. `barMm` is the bar's printed length. */
export function findMat(picture: Picture, barMm: number): Knot[] {
  const [lattice] = findLattices(findDots(picture), FEWEST_DOTS);
  if (!lattice)
    throw new Refusal('The mat was not found. Lay it flat and in focus, with at least a third of its dots in view.');
  const pitch = (MAT.pitchMm * barMm) / MAT.barMm;
  return lattice.map(({ grid, at }) => ({ at, grid: [grid[0] * pitch, grid[1] * pitch] }));
}

function sheet(paper: Paper, body: string): string {
  const [width, height] = PAPERS[paper];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="${-width / 2} ${-height / 2} ${width} ${height}"
 font-family="sans-serif" font-size="3.4" text-anchor="middle"><rect x="-200" y="-200" width="400" height="400" fill="#fff"/>${body}</svg>`;
}

export function matSvg(paper: Paper): string {
  const { columns, rows, pitchMm, dotMm, barMm } = MAT;
  const dots = times(columns * rows, (i) => {
    const [x, y] = [(i % columns) - (columns - 1) / 2, Math.floor(i / columns) - (rows - 1) / 2];
    return `<circle cx="${x * pitchMm}" cy="${y * pitchMm - 8}" r="${dotMm / 2}"/>`;
  });
  const bar = `<path d="M${-barMm / 2} 79v6m0 -3h${barMm}m0 -3v6" stroke="#000" stroke-width="0.25" fill="none"/>`;
  return sheet(
    paper,
    `${dots.join('')}${bar}<text y="91">Lyco mat. Print at actual size. This bar should be ${barMm} mm long: measure it, and give Lyco its length.</text>`,
  );
}

/** Their ground is grey, because white paper would be too bright for the camera to measure light on. */
export function marksSvg(paper: Paper): string {
  const marks = times(
    4,
    (i) =>
      `<g transform="translate(${(i - 1.5) * 55} 0)"><rect x="-17" y="-17" width="34" height="34" fill="#bbb"/><circle r="6"/></g>`,
  );
  return sheet(
    paper,
    `${marks.join('')}<text y="32">Lyco reference marks. Cut them out and stick them to the bench, one near each corner of the camera’s view.</text>`,
  );
}
