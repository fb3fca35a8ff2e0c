import path from 'node:path';
import envPaths from 'env-paths';

export function resolveDataDir(chosen?: string): string {
  return path.resolve(chosen ?? process.env.LYCO_DATA_DIR ?? envPaths('lyco', { suffix: '' }).data);
}

export function databaseFile(dataDir: string): string {
  return path.join(dataDir, 'lyco.db');
}
