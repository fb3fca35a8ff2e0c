import { describeDevice } from '@/contract/station';
import { newSecret } from '../engine/server/access';
import { serve } from '../engine/server/server';
import { resolveDataDir } from '../engine/store/data-dir';
import type { EngineOptions } from './options';

export async function serveCommand(options: EngineOptions & { port?: number }): Promise<void> {
  const dataDir = resolveDataDir(options.dataDir);
  const { url, station } = await serve({ ...options, dataDir, secret: newSecret() });
  console.log(`Open ${url}`);
  console.log(
    `Data in ${dataDir}. Running on ${describeDevice((await station.vision.describe()).device)}. Ctrl+C stops.`,
  );
}
