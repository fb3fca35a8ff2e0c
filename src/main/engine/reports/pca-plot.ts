import { NOTE_MARKERS } from '@/contract/figures/note-markers';
import { bounds, type Point } from '@/core/geometry/outline';
import { fitPca, project } from '@/core/learning/pca';
import { NOTE_NAMES, NOTES, type Note } from '@/core/shape/notes';

const [WIDTH, HEIGHT, MARGIN, LEGEND_WIDTH] = [760, 540, 56, 150];

function marker(note: Note, x: number, y: number): string {
  return `<path d="M${x.toFixed(1)} ${y.toFixed(1)}${NOTE_MARKERS[note].path}" fill="${NOTE_MARKERS[note].colour}"/>`;
}

/** An SVG of rows on their first two principal components. `title` is ours, never a user's text. */
export function pcaPlot(title: string, rows: readonly number[][], notes: readonly Note[]): string {
  const pca = fitPca(rows, 2);
  const points = rows.map((row) => project(pca, row) as Point);
  const [left, bottom, spanX, spanY] = bounds(points);
  const [width, height] = [WIDTH - 2 * MARGIN - LEGEND_WIDTH, HEIGHT - 2 * MARGIN];
  const dots = points.map(([x, y], i) =>
    marker(notes[i], MARGIN + ((x - left) / spanX) * width, MARGIN + (1 - (y - bottom) / spanY) * height),
  );
  const legend = NOTES.map((note) => {
    const [x, y] = [WIDTH - LEGEND_WIDTH - 16, MARGIN + 22 * note];
    return `${marker(note, x, y - 4)}<text x="${x + 12}" y="${y}">${note} ${NOTE_NAMES[note]}</text>`;
  });
  const axis = (k: number) => `Component ${k + 1}, ${(100 * pca.varianceShares[k]).toFixed(1)}% of variance`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="${MARGIN - 8}" y="30" font-size="16" font-weight="bold">${title}</text>
<rect x="${MARGIN - 8}" y="${MARGIN - 8}" width="${width + 16}" height="${height + 16}" fill="none" stroke="#999"/>
<text x="${MARGIN + width / 2}" y="${HEIGHT - 22}" text-anchor="middle">${axis(0)}</text>
<text transform="translate(32 ${HEIGHT / 2}) rotate(-90)" text-anchor="middle">${axis(1)}</text>
<g opacity="0.8">${dots.join('')}</g>${legend.join('')}
</svg>
`;
}
