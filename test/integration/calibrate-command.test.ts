import path from 'node:path';
import { expect, it } from 'vitest';
import { PRESETS } from '@/contract/specifications';
import { imageOf } from '@/main/engine/photos/encode';
import { colourOfLot, judgeLot } from '@/main/engine/services/judging';
import { openLot } from '@/main/engine/store/lots';
import { saveSpecification } from '@/main/engine/store/specifications';
import { openStore } from '@/main/engine/store/store';
import { gradeJson, lyco, scratchFolder } from '../support/lyco';
import {
  ballAt,
  type Camera,
  COLOUR_CARD,
  DOTTED_MAT,
  type Ground,
  laid,
  linearOfLab,
  photograph,
  type Solid,
} from '../support/ray-tracer';

const CAMERA: Camera = {
  width: 1280,
  height: 720,
  heightMm: 380,
  viewDegrees: 55,
  tiltDegrees: 2,
  headingDegrees: 0,
  distortion: -0.05,
  offset: [0, 0],
};
const folder = scratchFolder();

async function photo(name: string, grounds: Ground[], solids: Solid[] = [], camera = CAMERA): Promise<string> {
  const file = path.join(folder, `${name}.jpg`);
  await imageOf(photograph(camera, grounds, solids))
    .jpeg({ quality: 92 })
    .toFile(file);
  return file;
}

it('lyco calibrate gives lyco grade its millimetres and colour, for that camera and resolution alone', async () => {
  const dataDir = scratchFolder();
  const calibrate = (...args: string[]) => lyco(['calibrate', ...args, '--camera', 'Bench 1'], dataDir);
  const ball = await photo('ball', [], [ballAt(CAMERA, [640, 360], 60)]);
  const graded = (file = ball) => gradeJson([file, '--camera', 'Bench 1'], dataDir);
  expect(graded().stderr).toContain('Camera "Bench 1" has no calibration');

  const mat = await photo('mat', [laid(DOTTED_MAT, 0, 0, 3)]);
  expect(calibrate('mat', mat, '--bar-mm', '20').stderr).toContain('from 150 to 220');
  expect(calibrate('mat', mat, '--bar-mm', '200').stdout).toContain('No camera height');
  expect(graded().photos[0].fruits[0]).toMatchObject({ diameterMm: null, unmeasured: { size: 'no-height' } });
  calibrate('height', mat, '--mm', '380');
  expect(calibrate('card', await photo('card', [laid(COLOUR_CARD, 0, 0, 70)])).stdout).toContain('leave-one-out ΔE00');
  const [{ calibrationId, fruits }] = graded().photos;
  expect(fruits[0]).toMatchObject({ diameterMm: expect.closeTo(60, 0), colourCalibrated: true, usdaClass: 'red' });

  expect(calibrate('card', mat)).toMatchObject({ status: 1, stderr: expect.stringContaining('card was not found') });
  expect(graded().photos[0].calibrationId).toBe(calibrationId);
  const smaller = await photo('smaller', [], [ballAt(CAMERA, [640, 360], 60)], { ...CAMERA, width: 640, height: 480 });
  expect(graded(smaller).photos[0].error.message).toContain('calibrated for 1280 × 720, but this picture is 640 × 480');

  expect(calibrate('check', ball, '--mm', '58')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Failed in the centre'),
  });
  expect(graded().photos[0].fruits[0].unmeasured.size).toBe('check-failed');
  expect(calibrate('check', ball, '--mm', '60').status).toBe(0);
  expect(graded().photos[0].fruits[0].diameterMm).toBeCloseTo(60, 0);
});

it('a yellow variety learns its colours from two small lots, and a lot keeps the version it started with', async () => {
  const store = openStore(scratchFolder());
  const tray = (name: string, skin: ReturnType<typeof linearOfLab>) =>
    photo(
      name,
      [],
      [300, 640, 980].map((column) => ballAt(CAMERA, [column, 360], 50, { skin: () => skin })),
    );
  const [unripe, ripe] = [await tray('unripe', linearOfLab(55, -18, 34)), await tray('ripe', linearOfLab(74, -3, 72))];
  const gradeInto = (code: string, file: string, variety = '') => ({
    stages: gradeJson([file, '--lot', code, '--variety', variety], store.dataDir).photos[0].fruits.map(
      (fruit: { ripeness: string }) => fruit.ripeness,
    ),
    lotId: openLot(store, { code, variety, simulated: false }).id,
  });
  const [green, yellow] = [gradeInto('green', unripe), gradeInto('yellow', ripe)];
  expect(yellow.stages).toEqual(['unripe', 'unripe', 'unripe']);

  const ownColours = { unripe: colourOfLot(store, green.lotId), ripe: colourOfLot(store, yellow.lotId) };
  const specification = {
    ...PRESETS[2],
    minDiameterMm: null,
    maxDiameterMm: null,
    ripensTo: 'yellow',
    ownColours,
  } as const;
  saveSpecification(store, 'Sunny', specification);
  const { stages, lotId } = gradeInto('S-1', ripe, 'Sunny');
  expect(stages).toEqual(['ripe', 'ripe', 'ripe']);
  expect(saveSpecification(store, 'Sunny', { ...specification, stages: ['unripe'] }).version).toBe(2);
  gradeInto('S-1', unripe);
  expect(judgeLot(store, { lotId, presentation: 'whole' })).toMatchObject({
    under: { version: 1 },
    verdicts: { accepted: 3, rejected: 3 },
  });
});
