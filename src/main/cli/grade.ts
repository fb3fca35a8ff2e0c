import type { StoredCalibration } from '@/contract/calibration';
import { failureOf, LycoError } from '@/contract/errors';
import { newLotSchema } from '@/contract/lots';
import type { StoredSpecification } from '@/contract/specifications';
import { describeDevice } from '@/contract/station';
import { validate } from '@/contract/validate';
import { UNTAUGHT_FOREST } from '@/contract/wording';
import type { GradedFruit } from '@/core/grading/fruit';
import type { Size } from '@/core/picture/picture';
import { OverlayFolder } from '../engine/photos/overlay';
import { listPhotos, type Photo, readAhead } from '../engine/photos/photo-files';
import { currentCalibrations, requiredCalibration } from '../engine/store/calibrations';
import { saveCapture } from '../engine/store/captures';
import { resolveDataDir } from '../engine/store/data-dir';
import { openLot } from '../engine/store/lots';
import { type StoredSetup, underSpecification } from '../engine/store/setups';
import { specificationOfLot, specificationOfVariety } from '../engine/store/specifications';
import { openStore, type Store } from '../engine/store/store';
import { storeWarnings } from '../engine/upkeep/warnings';
import { Grader } from '../engine/vision/grader';
import { type Model, openModel, openNetworks } from '../engine/vision/networks';
import { csvOutput, type GradedPhoto, jsonOutput, type Output, TABLE_OUTPUT } from './grade-output';
import { type BenchOptions, type EngineOptions, setupOf } from './options';
import { showProgress } from './progress';
import { chooseForest, existingStore } from './station-data';

interface GradeOptions extends EngineOptions, BenchOptions {
  json?: boolean;
  csv?: boolean;
  descriptors?: boolean;
  overlay?: string;
  lot?: string;
  forest?: string;
  camera?: string;
  variety?: string;
  skinMap?: boolean;
}

interface Run {
  grader: Grader<Model>;
  setupFor(size: Size): StoredSetup;
  overlays?: OverlayFolder;
  lot?: { store: Store; id: string };
}

function outputFor({ json, csv, descriptors = false }: GradeOptions): Output {
  if (json) return jsonOutput(descriptors);
  return csv ? csvOutput(descriptors) : TABLE_OUTPUT;
}

function namedSpecification(store: Store | undefined, variety: string | undefined): StoredSpecification | null {
  const specification = variety !== undefined && store && specificationOfVariety(store, variety);
  if (specification || variety === undefined) return specification || null;
  throw new LycoError(
    'not-found',
    `The variety "${variety}" has no specification. Give it one on the Varieties screen.`,
  );
}

function namedCalibration(
  store: Store | undefined,
  camera: string | undefined,
): (size: Size) => StoredCalibration | null {
  if (camera === undefined) return () => null;
  if (store && currentCalibrations(store, camera).length) return (size) => requiredCalibration(store, camera, size);
  throw new LycoError(
    'bad-calibration',
    `Camera "${camera}" has no calibration. "lyco calibrate show" lists those that have.`,
  );
}

async function prepareRun(options: GradeOptions): Promise<Run> {
  const newLot =
    options.lot === undefined ? undefined : validate(newLotSchema, { code: options.lot, variety: options.variety });
  const networks = await (newLot ? openNetworks : openModel)(options.model, options.device);
  const store = newLot ? openStore(resolveDataDir(options.dataDir)) : existingStore(options.dataDir);
  const calibrationFor = namedCalibration(store, options.camera);
  const grader = new Grader(networks, await chooseForest(options.forest, store));
  const overlays =
    options.overlay === undefined ? undefined : await OverlayFolder.open(options.overlay, options.skinMap ?? false);
  const lot = newLot && store && { store, id: openLot(store, newLot).id };
  const specification = lot ? specificationOfLot(lot.store, lot.id) : namedSpecification(store, options.variety);
  const setupFor = (size: Size) => ({
    ...setupOf(options),
    ...underSpecification(specification),
    calibration: calibrationFor(size),
  });
  return { grader, setupFor, overlays, lot };
}

/** A photo that the lot already holds is no error, so that an interrupted run can simply be repeated. */
async function storeInLot(
  { grader, lot }: Run,
  { file, bytes, picture }: Photo,
  fruits: GradedFruit[],
  setup: StoredSetup,
): Promise<boolean | undefined> {
  if (!lot) return undefined;
  if (!fruits.length) return false;
  const capture = await grader.prepareCapture(picture, fruits, setup);
  try {
    await saveCapture(lot.store, { ...capture, lotId: lot.id, source: 'photo', sourceName: file, photo: bytes });
    return true;
  } catch (error) {
    if (error instanceof LycoError && error.code === 'already-saved') return false;
    throw error;
  }
}

async function gradePhoto(run: Run, photo: Photo): Promise<{ graded: GradedPhoto; setup: StoredSetup }> {
  const { file, picture } = photo;
  const setup = run.setupFor(picture);
  const fruits = await run.grader.grade(picture, setup);
  await run.overlays?.write(file, picture, fruits, setup);
  const stored = await storeInLot(run, photo, fruits, setup);
  return {
    setup,
    graded: {
      file,
      width: picture.width,
      height: picture.height,
      calibrationId: setup.calibration?.id,
      stored,
      fruits,
    },
  };
}

export async function grade(paths: string[], options: GradeOptions): Promise<void> {
  const files = await listPhotos(paths);
  const photos = readAhead(files);
  const run = await prepareRun(options);
  const output = outputFor(options);
  const totals = { fruit: 0, failed: 0, stored: 0, repeated: 0 };
  process.stdout.write(output.header);
  const progress = showProgress(files.length, 'photos');
  for (const { file, photo } of photos) {
    try {
      const { graded, setup } = await gradePhoto(run, await photo);
      totals.fruit += graded.fruits.length;
      if (graded.fruits.length) totals[graded.stored ? 'stored' : 'repeated']++;
      progress.step(output.photo(graded, setup));
    } catch (error) {
      totals.failed++;
      progress.step(output.error(file, failureOf(error)));
    }
  }
  progress.stop();

  const failures = totals.failed ? `; ${totals.failed} not graded` : '';
  console.error(
    `Fruit: ${totals.fruit}. Photos: ${files.length}${failures}. Device: ${describeDevice(run.grader.networks.device)}.`,
  );
  if (run.lot)
    console.error(`Photos stored in lot ${options.lot}: ${totals.stored}. Already there: ${totals.repeated}.`);
  for (const warning of run.lot ? storeWarnings(run.lot.store) : []) console.error(warning);
  if (!run.grader.forest.labelledFruit) console.error(UNTAUGHT_FOREST);
  process.exitCode = totals.failed ? 1 : 0;
}
