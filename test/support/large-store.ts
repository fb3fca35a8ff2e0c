import { randomUUID } from 'node:crypto';
import sharp from 'sharp';
import { PRESETS } from '@/contract/specifications';
import { resample } from '@/core/geometry/outline';
import { gradeFruit } from '@/core/grading/grade';
import type { Specification } from '@/core/grading/specification';
import { times } from '@/core/numbers';
import { pick, seededRandom } from '@/core/random';
import { decodePhoto } from '@/main/engine/photos/decode';
import { withSummaries } from '@/main/engine/services/desk/history';
import { sha256Of } from '@/main/engine/sha256';
import { readForest } from '@/main/engine/shape/forest-file';
import { packMeasurements, packOutline } from '@/main/engine/store/fruit-rows';
import { saveSpecification } from '@/main/engine/store/specifications';
import { openStore, type Store } from '@/main/engine/store/store';
import { Grader } from '@/main/engine/vision/grader';
import { openNetworks } from '@/main/engine/vision/networks';
import { drawnTray } from './drawn';

const [TRAYS, FRUIT_OF_TRAY, VARIETIES, GROWERS, OPERATORS] = [12, 10, 40, 200, 8];
/** A lot is drawn at one of these scales, which is what makes some lots pass and others fail. */
const MM_PER_PX = [0.3, 0.385, 0.39, 0.395, 0.4, 0.4, 0.405, 0.41, 0.415, 0.5];
const SPECIFICATION: Specification = { ...PRESETS[0], minDiameterMm: 40, maxDiameterMm: 68, usdaClasses: [] };
const [FIRST_DAY_MS, LOT_MS] = [Date.UTC(2024, 0, 1), 2.5 * 3600_000];
/** Only every so many lots have outlines and thumbnails of full size. That keeps a million fruit to about 3 GB. */
export const FULL_SIZE_EVERY = 100;

export const lotCode = (index: number) => `L-${String(index).padStart(5, '0')}`;

/** Drawn trays, graded once and measured at each scale, as the values of their rows. */
async function trayRows(store: Store) {
  const grader = new Grader(await openNetworks('bench', 'cpu'), await readForest());
  const setup = { convention: 'down', presentation: 'whole' } as const;
  const trays = [];
  for (let seed = 1; seed <= TRAYS; seed++) {
    const { jpeg } = await drawnTray(seed);
    const picture = await decodePhoto(jpeg);
    const graded = (await grader.grade(picture, setup)).slice(0, FRUIT_OF_TRAY);
    const capture = await grader.prepareCapture(picture, graded, setup);
    await store.photos.write(sha256Of(jpeg), jpeg);
    const fruits = capture.fruits.map(async ({ fruit, thumbnail }) => ({
      full: [packOutline(fruit.outline), thumbnail],
      small: [packOutline(resample(fruit.outline, 64)), await sharp(thumbnail).resize(24).jpeg().toBuffer()],
      scaled: MM_PER_PX.map((mmPerPx) => {
        const measured = gradeFruit(fruit, { mmPerPx, specification: SPECIFICATION }, grader.forest);
        const { ripeness, usdaClass, conformity, blossomEnd: end } = measured;
        const grade = [ripeness, usdaClass, JSON.stringify(conformity), end?.note, end?.score, end?.confidence];
        return { fruit: [fruit.score, packMeasurements(measured)], grade: [...grade, capture.forestSha256] };
      }),
    }));
    trays.push({ ...capture, sha256: sha256Of(jpeg), fruits: await Promise.all(fruits) });
  }
  return trays;
}

/** A station's years of work, from drawn fruit. `fruitOfLot` gives each lot's count, in tens. */
export async function buildLargeStore(
  dataDir: string,
  lots = 10_000,
  fruitOfLot = (_index: number) => 100,
): Promise<Store> {
  const store = openStore(dataDir);
  const { db } = store;
  const trays = await trayRows(store);
  const random = seededRandom(1);
  const varieties = times(VARIETIES, (i) => saveSpecification(store, `Variety ${i + 1}`, SPECIFICATION));
  const insert = (table: string, columns: string) =>
    db.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, '?')})`);
  const addLot = insert('lots', 'id, code, variety, grower, plot, simulated, created_at');
  const addCapture = insert(
    'captures',
    `id, lot_id, source, source_name, taken_at, width, height, photo_sha256, model_sha256, convention, mm_per_px,
     specification_id, operator`,
  );
  const addFruit = insert('fruit', 'id, capture_id, position, presentation, score, measurements');
  const addPictures = insert('fruit_pictures', 'fruit_id, outline, thumbnail');
  const addGrade = insert(
    'grades',
    'fruit_id, ripeness, usda_class, conformity, note, blossom_score, confidence, forest_sha256',
  );

  function fillLot(index: number): void {
    const [lotId, { id: specificationId, variety }] = [randomUUID(), varieties[index % VARIETIES]];
    const [scale, first] = [Math.floor(random() * MM_PER_PX.length), Math.floor(random() * TRAYS)];
    const at = (second: number) => new Date(FIRST_DAY_MS + index * LOT_MS + second * 1000).toISOString();
    const named = (what: string, count: number) => `${what} ${pick(random, times(count, Number)) + 1}`;
    addLot.run(lotId, lotCode(index), variety, named('Grower', GROWERS), named('Plot', 30), 0, at(0));
    const operator = named('Operator', OPERATORS);
    for (let n = 0; n < fruitOfLot(index) / FRUIT_OF_TRAY; n++) {
      const [captureId, { width, height, sha256, modelSha256, fruits }] = [randomUUID(), trays[(first + n) % TRAYS]];
      const picture = ['photo', `tray-${n + 1}.jpg`, at(15 * n), width, height, sha256];
      addCapture.run(captureId, lotId, ...picture, modelSha256, 'down', MM_PER_PX[scale], specificationId, operator);
      for (const [i, { full, small, scaled }] of fruits.entries()) {
        const id = randomUUID();
        addFruit.run(id, captureId, i + 1, 'whole', ...scaled[scale].fruit);
        addPictures.run(id, ...(index % FULL_SIZE_EVERY ? small : full));
        addGrade.run(id, ...scaled[scale].grade);
      }
    }
  }

  for (const pragma of ['journal_mode = MEMORY', 'synchronous = OFF', 'cache_size = -1000000']) db.pragma(pragma);
  db.transaction(() => times(lots, fillLot))();
  await withSummaries(store, () => {});
  db.close();
  return openStore(dataDir);
}
