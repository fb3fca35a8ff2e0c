import { writeFile } from 'node:fs/promises';
import { type CalibrationSummary, stepSchema } from '@/contract/calibration';
import { LycoError, messageOf } from '@/contract/errors';
import { validate } from '@/contract/validate';
import { describeCalibration, describeCheck } from '@/contract/wording';
import { marksSvg, matSvg, type Paper } from '@/core/calibration/mat';
import { decodePicture } from '../engine/photos/decode';
import { readBytes } from '../engine/photos/photo-files';
import { calibrate } from '../engine/services/calibrating';
import { currentCalibrations, summarise } from '../engine/store/calibrations';
import { resolveDataDir } from '../engine/store/data-dir';
import { openStore } from '../engine/store/store';
import { examine } from '../engine/vision/examine';
import { openNetworks } from '../engine/vision/networks';
import { existingStore } from './station-data';

function print(summary: CalibrationSummary): void {
  const lines = [
    ...Object.values(describeCalibration(summary)),
    ...summary.checks.map((check) => `${check.checkedAt} ${describeCheck(check)}`),
  ];
  console.log(
    `${summary.camera}, ${summary.width} × ${summary.height}\n${lines.map((line) => `  ${line}`).join('\n')}`,
  );
}

/** Takes one step on each photo. `stepOn` gives it as the user typed it. */
export async function calibrateOn(
  files: string[],
  options: { camera: string; dataDir?: string },
  stepOn: (index: number) => object,
): Promise<void> {
  const steps = files.map((_, i) => validate(stepSchema, stepOn(i)));
  const [store, networks] = [openStore(resolveDataDir(options.dataDir)), await openNetworks('bench', 'cpu')];
  let summary: CalibrationSummary | undefined;
  for (const [i, file] of files.entries()) {
    try {
      const picture = await decodePicture(await readBytes(file));
      summary = await calibrate(store, options.camera, picture, (before) =>
        examine(networks, picture, before, steps[i]),
      );
    } catch (error) {
      throw error instanceof LycoError ? new LycoError(error.code, `${file}: ${error.message}`) : error;
    }
    if (steps[i].kind === 'check' && !summary.checks[0].passed) process.exitCode = 1;
  }
  if (summary) print(summary);
}

export function showCalibrations({ dataDir }: { dataDir?: string }): void {
  const store = existingStore(dataDir);
  const summaries = store ? currentCalibrations(store).map((calibration) => summarise(store, calibration)) : [];
  if (summaries.length) summaries.forEach(print);
  else console.log('No camera has been calibrated.');
}

export async function writeSheets({ paper }: { paper: Paper }): Promise<void> {
  const sheets = { [`lyco-mat-${paper}.svg`]: matSvg(paper), [`lyco-marks-${paper}.svg`]: marksSvg(paper) };
  for (const [name, svg] of Object.entries(sheets)) {
    await writeFile(name, svg).catch((error) =>
      Promise.reject(new LycoError('storage-failed', `Cannot write ${name}: ${messageOf(error)}.`)),
    );
  }
  console.log(`Wrote ${Object.keys(sheets).join(' and ')}. Print them from a browser, at actual size.`);
}
