/**
 * Cut halves drawn as SVG curves. It shares no code, curve family, renderer or rule for notes with src/simulator,
 * so a result on it is not a result on the default forest's training data. It is still synthetic.
 */
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { randomLcg, randomNormal, randomUniform } from 'd3-random';
import sharp from 'sharp';

/** The shape paper's counts for notes 1 to 5. */
const COUNTS = [49, 106, 427, 72, 103];
const TOTAL = 757;
/** The apex moves evenly from this far inside the rounded end to this far beyond it, in fruit widths. */
const [DEEPEST, TALLEST] = [-0.08, 0.11];

type Uniform = (low: number, high: number) => number;

function noteAt(place: number): number {
  let below = 0;
  for (const [index, count] of COUNTS.entries()) {
    below += count;
    if (place * TOTAL < below) return index + 1;
  }
  return 5;
}

/** One unit wide, with the blossom end at y = length / 2 + apex. */
function sectionPath(uniform: Uniform, length: number, apex: number): string {
  const [top, bottom] = [-length / 2, length / 2];
  const [equator, cavity] = [uniform(-0.12, 0.04) * length, uniform(0.02, 0.07)];
  const [fullness, neck, bluntness] = [uniform(0.5, 0.62), uniform(0.15, 0.21), uniform(0.01, 0.05)];
  const side = (sign: number) => {
    const [reach, full] = [neck * uniform(0.95, 1.05), fullness * uniform(0.96, 1.04)];
    // Where an elliptical end would be at the neck, and its slope there.
    const root = Math.sqrt(1 - 4 * reach ** 2);
    const [y, slope] = [equator + (bottom - equator) * root, ((bottom - equator) * 4 * reach) / root];
    const lead = (0.5 - reach) * full;
    return [
      [0, top + cavity],
      [0.08, top + cavity],
      [0.1, top],
      [0.2, top],
      [0.38, top],
      [0.5, equator - (equator - top) * 0.55],
      [0.5, equator],
      [0.5, equator + (y - equator) * full * 0.85],
      [reach + lead, y - lead * slope],
      [reach, y],
      [reach * 0.45, y + reach * 0.55 * slope],
      [bluntness, bottom + apex],
      [0, bottom + apex],
    ].map(([x, height]) => `${sign * x},${height}`);
  };
  return `M0,${top + cavity} C${[...side(1).slice(1), ...side(-1).reverse().slice(1)].join(' ')}Z`;
}

function halfSvg(uniform: Uniform, apex: number, sizePx: number, side: number): string {
  const length = uniform(0.9, 1.45);
  const hue = uniform(2, 24);
  const grey = uniform(0, 1) < 0.5 ? uniform(5, 22) : uniform(65, 94);
  const outline = sectionPath(uniform, length, apex);
  const seeds = (x: number) =>
    Array.from(
      { length: 7 },
      (_, i) => `<ellipse cx="${x + uniform(-0.05, 0.05)}" cy="${(i - 3) * 0.065 * length}" rx="0.03" ry="0.016"/>`,
    ).join('');
  const locule = (x: number) =>
    `<ellipse cx="${x}" rx="0.14" ry="${0.3 * length}" fill="hsl(${hue + 6},75%,${uniform(24, 36)}%)"/><g fill="#d9b25f">${seeds(x)}</g>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">
    <radialGradient id="flesh"><stop stop-color="hsl(${hue + 8},75%,70%)"/><stop offset="1" stop-color="hsl(${hue},78%,${uniform(42, 54)}%)"/></radialGradient>
    <rect width="100%" height="100%" fill="hsl(${uniform(0, 360)},6%,${grey}%)"/>
    <g transform="translate(${side / 2} ${side / 2}) rotate(${uniform(-20, 20)}) scale(${sizePx / Math.max(1, length)})">
      <path d="${outline}" transform="translate(0.02 0.025)" opacity="0.18"/>
      <path d="${outline}" fill="url(#flesh)"/>${locule(-0.21)}${locule(0.21)}
    </g></svg>`;
}

/** Writes FOLDER/NOTE/N.jpg. Notes are cut from one even range of apex heights, with no gap between them. */
export async function writeCutHalves(folder: string, count: number, seed: number): Promise<void> {
  const source = randomLcg(seed);
  const uniform: Uniform = (low, high) => randomUniform.source(source)(low, high)();
  const normal = randomNormal.source(source)();
  for (let i = 0; i < count; i++) {
    const place = (i + 0.5) / count;
    const sizePx = uniform(120, 400);
    const side = Math.round(sizePx * uniform(1.5, 2));
    const svg = Buffer.from(halfSvg(uniform, DEEPEST + (TALLEST - DEEPEST) * place, sizePx, side));
    const clean = await sharp(svg).removeAlpha().blur(uniform(0.4, 1.8)).raw().toBuffer();
    const grain = uniform(0, 6);
    const noisy = Uint8ClampedArray.from(clean, (value) => value + grain * normal());
    const classFolder = path.join(folder, `${noteAt(place)}`);
    await mkdir(classFolder, { recursive: true });
    await sharp(noisy, { raw: { width: side, height: side, channels: 3 } })
      .jpeg({ quality: Math.round(uniform(50, 92)) })
      .toFile(path.join(classFolder, `${i}.jpg`));
  }
}
