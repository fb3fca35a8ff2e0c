/** Stations with drawn fruit, for tests of what leaves a station and comes back. */
import { createWriteStream } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { z } from 'zod';
import { exportRequestSchema } from '@/contract/exports';
import { PRESETS } from '@/contract/specifications';
import { gradeFruit } from '@/core/grading/grade';
import type { Specification } from '@/core/grading/specification';
import type { Presentation } from '@/core/pose/pose';
import { planExport } from '@/main/engine/exchange/exports/plan';
import { writeExport } from '@/main/engine/exchange/exports/write-export';
import { decodePhoto } from '@/main/engine/photos/decode';
import { type NewCapture, saveCapture } from '@/main/engine/store/captures';
import { fruitOfCapture } from '@/main/engine/store/fruit';
import { openLot } from '@/main/engine/store/lots';
import { specificationOfLot } from '@/main/engine/store/specifications';
import { openStore, type Store } from '@/main/engine/store/store';
import { drawnTray } from './drawn';
import { scratchFolder } from './lyco';
import { openGrader } from './real-fruit';

export const SPECIFICATION: Specification = { ...PRESETS[0], minDiameterMm: 40, maxDiameterMm: 68, usdaClasses: [] };

const grader = await openGrader();

async function graded(seed: number, presentation: Presentation) {
  const { jpeg } = await drawnTray(seed, presentation);
  const [picture, setup] = [await decodePhoto(jpeg), { convention: 'down', presentation, mmPerPx: 0.4 } as const];
  return { ...(await grader.prepareCapture(picture, await grader.grade(picture, setup), setup)), jpeg, setup };
}

const TRAYS = { whole: await graded(1, 'whole'), cut: await graded(10, 'cut') };
let photos = 0;

export const newStation = (now?: () => string): Store => openStore(scratchFolder(), now);

export const newLot = (store: Store, code: string, variety = ''): string =>
  openLot(store, { code, variety, simulated: false }).id;

/** Up to twelve fruit. Bytes after the picture's end make each tray's photo a different file. */
export async function addTray(
  store: Store,
  lotId: string,
  {
    count = 12,
    presentation = 'whole',
    ...given
  }: Partial<NewCapture> & { count?: number; presentation?: Presentation } = {},
) {
  const { jpeg, setup, fruits, ...capture } = TRAYS[presentation];
  const under = specificationOfLot(store, lotId);
  const judged = fruits.slice(0, count).map(({ fruit, thumbnail }) => ({
    fruit: gradeFruit(fruit, { ...setup, specification: under?.specification }, grader.forest),
    thumbnail,
  }));
  const id = await saveCapture(store, {
    ...{ ...capture, lotId, source: 'photo', sourceName: 'tray.jpg', operator: 'Operator 1' },
    ...{
      photo: Buffer.concat([jpeg, Buffer.from(String(++photos))]),
      fruits: judged,
      specificationId: under?.id ?? null,
    },
    ...given,
  });
  return { id, fruits: fruitOfCapture(store, id) };
}

export async function exportFile(store: Store, request: Partial<z.input<typeof exportRequestSchema>>) {
  const plan = planExport(store, exportRequestSchema.parse({ lotIds: null, ...request }));
  const [file, { chunks, summary }] = [path.join(scratchFolder(), plan.fileName), writeExport(store, plan)];
  await pipeline(chunks, createWriteStream(file));
  return { file, summary };
}
