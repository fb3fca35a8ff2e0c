import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './lyco';

/** A copy of the bench model under another name, with its manifest changed. */
export function modelFolder(name: string, changes: object = {}): string {
  const folder = path.join(scratchFolder(), name);
  cpSync('models/bench', folder, { recursive: true });
  const manifest = path.join(folder, 'manifest.json');
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), name, ...changes }));
  return folder;
}

/** No fruit scores this high, so it shows when such a model is the one in use. */
export const FINDS_NOTHING = { thresholds: { score: 1, boxOverlap: 0.6, outlineOverlap: 0.5 } };
