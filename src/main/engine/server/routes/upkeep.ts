import { pipeline } from 'node:stream/promises';
import { describeDevice } from '@/contract/station';
import type { Station } from '../../services/station';
import { computerFinding, cudaFindings, finding } from '../../upkeep/findings';
import { supportBundle } from '../../upkeep/support-bundle';
import { freeMegabytes } from '../../upkeep/warnings';
import type { Routes } from './route';

export function upkeepRoutes({ store, vision }: Station): Routes {
  return {
    async 'GET /support.zip'(_query, _request, response) {
      const findings = [
        computerFinding(),
        await finding('Disk', () => `${freeMegabytes(store.dataDir)} MB free`),
        await finding('Model', async () => JSON.stringify((await vision.describe()).model)),
        await finding('Device', async () => describeDevice((await vision.describe()).device)),
        ...(await cudaFindings()),
      ];
      const bundle = await supportBundle(store.dataDir, findings, () => store);
      await pipeline(bundle, response.writeHead(200, { 'Content-Type': 'application/zip' }));
    },
  };
}
