import { readFileSync } from 'node:fs';
import path from 'node:path';

/** The public bench photos are not ours to ship. Tests that need them are skipped without this folder. */
export const BENCH = process.env.LYCO_BENCH_PHOTOS && path.resolve(process.env.LYCO_BENCH_PHOTOS);
export const NO_PHOTOS = 'LYCO_BENCH_PHOTOS does not name a folder of bench photos';

export interface BenchLabel {
  file_name: string;
  source: string;
  fruit_count: number;
  fruit_id?: string;
  view?: string;
  coin_box?: number[];
  ripeness?: 'green' | 'half_ripe' | 'ripe';
}

export function benchFile(name: string): string {
  if (!BENCH) throw new Error(NO_PHOTOS);
  return path.join(BENCH, name);
}

export function benchLabels(): BenchLabel[] {
  return JSON.parse(readFileSync(benchFile('labels.json'), 'utf8')).images;
}

export function golden(name: string) {
  return JSON.parse(readFileSync(`test/golden/${name}.json`, 'utf8'));
}
