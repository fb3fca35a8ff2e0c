import { PRESETS } from '@/contract/specifications';
import { gradeFruit } from '@/core/grading/grade';
import type { Specification } from '@/core/grading/specification';
import type { Presentation } from '@/core/pose/pose';
import { decodePhoto } from '@/main/engine/photos/decode';
import { type NewCapture, saveCapture } from '@/main/engine/store/captures';
import { fruitOfCapture } from '@/main/engine/store/fruit';
import { openLot } from '@/main/engine/store/lots';
import { saveSpecification, specificationOfLot } from '@/main/engine/store/specifications';
import { openStore } from '@/main/engine/store/store';
import { drawnTray } from './drawn';
import { scratchFolder } from './lyco';
import { openGrader } from './real-fruit';

export const grader = await openGrader();
export const QA = { by: 'QA 1', reason: 'Checked against the photo' };
/** Drawn fruit are 40 to 64 mm wide at the usual scale. Two trays pass, and one at twice the scale fails. */
export const LENIENT: Specification = {
  ...PRESETS[0],
  ...{ name: 'Lenient', minDiameterMm: 30, maxDiameterMm: 68, usdaClasses: [], sampleSize: 20 },
  tolerances: { size: 30, colour: 30, shape: 30, defect: 30 },
};

async function gradedTray(seed: number, presentation: Presentation = 'whole') {
  const { jpeg } = await drawnTray(seed, presentation);
  const [picture, setup] = [await decodePhoto(jpeg), { convention: 'down', presentation } as const];
  return { ...(await grader.prepareCapture(picture, await grader.grade(picture, setup), setup)), photo: jpeg };
}

const TRAYS = [await gradedTray(1), await gradedTray(2), await gradedTray(3), await gradedTray(10, 'cut')];
export const CUT_TRAY = 3;

/** A station with a specification for variety V1, and a clock that a test can set. Each reading moves it a second on. */
export function deskStation() {
  const clock = { ms: new Date('2020-03-02T12:00').getTime() };
  const store = openStore(scratchFolder(), () => {
    clock.ms += 1000;
    return new Date(clock.ms).toISOString();
  });
  saveSpecification(store, 'V1', LENIENT);

  async function addTray(lotId: string, index: number, changes: Partial<NewCapture> = {}) {
    const [tray, under, { mmPerPx = 0.4 }] = [TRAYS[index], specificationOfLot(store, lotId), changes];
    const fruits = tray.fruits.map(({ fruit, thumbnail }) => ({
      fruit: gradeFruit(fruit, { mmPerPx, specification: under?.specification }, grader.forest),
      thumbnail,
    }));
    const origin = { source: 'photo', sourceName: `tray-${index}.jpg`, specificationId: under?.id ?? null } as const;
    return fruitOfCapture(store, await saveCapture(store, { ...tray, ...origin, lotId, mmPerPx, fruits, ...changes }));
  }

  async function addLot(code: string, trays = [0, 1], changes: Partial<NewCapture> = {}, variety = 'V1') {
    const lotId = openLot(store, { code, variety, simulated: false }).id;
    const fruit = [];
    for (const index of trays) fruit.push(...(await addTray(lotId, index, changes)));
    return { lotId, fruit };
  }
  return { store, clock, addTray, addLot, photoOf: (index: number) => TRAYS[index].photo };
}
