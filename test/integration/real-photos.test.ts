import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { cross, group, range } from 'd3-array';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Outline } from '@/core/geometry/outline';
import { type Span, sharedLength, spansAt } from '@/core/geometry/spans';
import { mean, sum } from '@/core/numbers';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { traceFruit } from '@/main/engine/vision/segment';
import { composeTray, realCutouts } from '../support/dense-tray';
import { gradeJson, scratchFolder } from '../support/lyco';
import { BENCH, benchFile, benchLabels, golden } from '../support/photos';
import { openGrader } from '../support/real-fruit';

const pytorch: { rowStep: number; photos: Record<string, number[][][]> } = golden('pytorch-masks');

function overlapWithMask(outline: Outline, runs: number[][]): number {
  let [shared, total] = [0, 0];
  for (let row = 0; row < 2400; row += pytorch.rowStep) {
    const ours = spansAt(outline, row + 0.5);
    const theirs = runs.filter(([y]) => y === row).map(([, from, to]): Span => [from, to]);
    shared += sharedLength(ours, theirs);
    total += sharedLength(ours, ours) + sharedLength(theirs, theirs);
  }
  return shared / (total - shared);
}

function overlapsOf(file: string, fruits: { outline: Outline }[]): number[] {
  expect(fruits).toHaveLength(pytorch.photos[file].length);
  return pytorch.photos[file].map((runs) => Math.max(...fruits.map(({ outline }) => overlapWithMask(outline, runs))));
}

describe.skipIf(!BENCH)('real bench photos (needs LYCO_BENCH_PHOTOS)', () => {
  const graded = new Map<string, { outline: Outline; ripeness: string; traits: { hue: number } }[]>();
  const fruitOf = (name: string) => graded.get(benchFile(name)) ?? [];

  beforeAll(() => {
    const { status, photos } = gradeJson([benchFile('')]);
    expect(status).toBe(0);
    for (const { file, fruits } of photos) graded.set(file, fruits);
  });

  it('lyco grade counts at least 99% exactly', () => {
    const labels = benchLabels();
    const exact = labels.filter(({ file_name, fruit_count }) => fruitOf(file_name).length === fruit_count);
    console.log(`Exact count: ${exact.length} of ${labels.length}`);
    expect(graded.size).toBe(labels.length);
    expect(exact.length / labels.length).toBeGreaterThanOrEqual(0.99);
  });

  it('outlines agree with PyTorch’s masks', async () => {
    const { networks } = await openGrader();
    const [traced, refined]: number[][] = [[], []];
    for (const file of Object.keys(pytorch.photos)) {
      const { picture } = await readPhoto(benchFile(file));
      traced.push(...overlapsOf(file, await traceFruit(networks, picture)));
      refined.push(...overlapsOf(file, fruitOf(file)));
    }
    const describeAll = (values: number[]) =>
      `mean ${mean(values).toFixed(3)}, least ${Math.min(...values).toFixed(3)}`;
    console.log(
      `IoU with PyTorch on ${traced.length} fruit: ${describeAll(traced)}; once refined, ${describeAll(refined)}`,
    );
    expect(Math.min(...traced)).toBeGreaterThanOrEqual(0.98);
    expect(mean(refined)).toBeGreaterThanOrEqual(0.98);
  });

  it('ripeness agrees with at least 90% of the labels, and never confuses green with ripe', () => {
    const stages = { green: 'unripe', half_ripe: 'half-ripe', ripe: 'ripe' };
    const pairs = benchLabels().flatMap(({ file_name, ripeness }) =>
      ripeness ? [[stages[ripeness], fruitOf(file_name)[0].ripeness]] : [],
    );
    const agreeing = pairs.filter(([label, ours]) => label === ours);
    console.log(`Ripeness: ${agreeing.length} of ${pairs.length}`);
    expect(agreeing.length / pairs.length).toBeGreaterThanOrEqual(0.9);
    expect(pairs.filter((pair) => pair.includes('unripe') && pair.includes('ripe'))).toEqual([]);
  });

  it('ripeness limits fitted without a source still agree with most of its labels', () => {
    const stages = ['ripe', 'half_ripe', 'green'];
    const photos = benchLabels().flatMap(({ file_name, source, ripeness }) =>
      ripeness ? [{ source, stage: stages.indexOf(ripeness), hue: fruitOf(file_name)[0].traits.hue }] : [],
    );
    const agreeing = (some: typeof photos, limits: number[]) =>
      some.filter(({ hue, stage }) => limits.filter((limit) => hue >= limit).length === stage).length;
    const candidates = cross(range(35, 70), range(70, 115));
    const heldOut = [...group(photos, ({ source }) => source)].map(([source, own]) => {
      const others = photos.filter((photo) => photo.source !== source);
      const best = Math.max(...candidates.map((limits) => agreeing(others, limits)));
      const tied = candidates.filter((limits) => agreeing(others, limits) === best);
      const count = agreeing(
        own,
        [0, 1].map((i) => mean(tied.map((limits) => limits[i]))),
      );
      console.log(`Ripeness with ${source} left out: ${count} of ${own.length}`);
      return count;
    });
    expect(sum(heldOut) / photos.length).toBeGreaterThan(0.8);
  });

  it('1080p trays of 100 touching fruit give 100, and one of 300 meets no cap', async () => {
    const cutouts = await realCutouts((await openGrader()).networks);
    const folder = scratchFolder();
    for (const [i, [count, pitchPx]] of [
      [100, 60],
      [100, 70],
      [100, 85],
      [100, 100],
      [100, 120],
      [300, 70],
    ].entries()) {
      writeFileSync(path.join(folder, `${i}.jpg`), await composeTray(cutouts, count, pitchPx, i));
    }
    const counts = gradeJson([folder]).photos.map(({ fruits }) => fruits.length);
    console.log(`Dense trays: ${counts.join(', ')}`);
    expect(counts.slice(0, 5)).toEqual([100, 100, 100, 100, 100]);
    expect(Math.abs(counts[5] - 300)).toBeLessThanOrEqual(3);
  });
});
