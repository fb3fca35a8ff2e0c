import { LycoError, messageOf } from '@/contract/errors';
import { FLAG_ADVICE } from '@/contract/wording';
import type { LabelledOutline } from '@/core/shape/teaching';
import { uprightOutline } from '@/core/shape/upright';
import { readAhead } from '../../engine/photos/photo-files';
import { stationLabels } from '../../engine/services/labels';
import { sha256Of } from '../../engine/sha256';
import { listLabelledPhotos } from '../../engine/shape/class-folders';
import { readForest } from '../../engine/shape/forest-file';
import { Grader } from '../../engine/vision/grader';
import { openNetworks } from '../../engine/vision/networks';
import { type BenchOptions, type EngineOptions, setupOf } from '../options';
import { showProgress } from '../progress';
import { existingStore } from '../station-data';

export type LabelledOptions = EngineOptions & BenchOptions;

async function outlinePhotos(root: string, options: LabelledOptions): Promise<LabelledOutline[]> {
  const photos = await listLabelledPhotos(root);
  const grader = new Grader(await openNetworks(options.model, options.device), await readForest());
  const labelled: LabelledOutline[] = [];
  const leftOut = new Map<string, number>();
  const leaveOut = (why: string) => leftOut.set(why, (leftOut.get(why) ?? 0) + 1);
  const progress = showProgress(photos.length, 'photos');
  let index = 0;
  for (const { file, photo } of readAhead(photos.map((each) => each.file))) {
    const { name, note, lot } = photos[index++];
    const { bytes, picture } = await photo.catch((error) => {
      progress.stop();
      throw new LycoError('bad-input', `${file}: ${messageOf(error)}`);
    });
    const fruits = await grader.grade(picture, setupOf(options));
    if (!fruits.length) leaveOut('No fruit found');
    for (const [i, { shape, outline, pose }] of fruits.entries()) {
      if (shape.reason) leaveOut(FLAG_ADVICE[shape.reason]);
      // Without a lot's folder, a photo is a lot of its own, so its fruit and its copies stay in one fold.
      else
        labelled.push({
          name: `${name}#${i + 1}`,
          note,
          lot: lot ?? sha256Of(bytes),
          blossomAngle: pose.blossomAngle,
          upright: uprightOutline(outline, pose.blossomAngle),
        });
    }
    progress.step();
  }
  progress.stop();
  for (const [why, count] of leftOut) console.error(`Left out: ${count} (${why})`);
  return labelled;
}

/** The fruit in a folder of classes or, with no folder, the station's own corrected fruit. */
export async function readLabelled(root: string | undefined, options: LabelledOptions): Promise<LabelledOutline[]> {
  const store = root === undefined ? existingStore(options.dataDir) : undefined;
  const labelled = root === undefined ? store && stationLabels(store) : await outlinePhotos(root, options);
  if (labelled?.length) return labelled;
  const message =
    root === undefined
      ? 'The station has no corrected fruit. Give notes on the Teach screen, or name a folder of labelled photos.'
      : `No fruit in ${root} has a blossom end that can be measured.`;
  throw new LycoError('too-few-examples', message);
}
