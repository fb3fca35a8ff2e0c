import type { Degradation } from '@/contract/calls/models';
import { LycoError, messageOf } from '@/contract/errors';
import { scale } from '@/core/geometry/outline';
import type { Picture } from '@/core/picture/picture';
import { maskOfOutlines } from '@/core/segmentation/mask';
import type { Guess } from '@/core/segmentation/scoring/match';
import { Scorer } from '@/core/segmentation/scoring/scorer';
import { inClassesOf, namesUnder, photosShowing } from '../../engine/models/classes';
import { labelledPhoto, readCoco } from '../../engine/models/coco';
import { DEGRADE } from '../../engine/models/degrade';

import { readAhead } from '../../engine/photos/photo-files';
import { type Model, openModel } from '../../engine/vision/networks';
import { segment } from '../../engine/vision/segment';
import type { EngineOptions } from '../options';
import { showProgress } from '../progress';
import { scoreReport } from './score-report';

interface EvaluateOptions extends EngineOptions {
  json?: boolean;
  rename?: string[];
  showing?: string;
  degrade?: Degradation;
  score?: number;
}

async function guess(model: Model, picture: Picture, degrade?: Degradation): Promise<Guess[]> {
  const seen = degrade ? await DEGRADE[degrade](picture) : picture;
  return (await segment(model, seen)).map(({ outline: traced, score, className, classShares }) => {
    const outline = scale(traced, picture.width / seen.width, picture.height / seen.height);
    const label = className === undefined ? 0 : model.manifest.classes.indexOf(className);
    return { label, score, classShares, outline, mask: maskOfOutlines([outline], picture) };
  });
}

export async function evaluate(labels: string, options: EvaluateOptions): Promise<void> {
  const all = await readCoco(labels);
  const model = await openModel(options.model, options.device);
  const { name, classes, thresholds } = model.manifest;
  thresholds.score = options.score ?? thresholds.score;
  const chosen = options.showing === undefined ? all : photosShowing(options.showing, all);
  const photos = inClassesOf(classes, namesUnder(options.rename ?? [], all), chosen);
  const [scorer, progress] = [new Scorer(classes), showProgress(photos.length, 'photos')];
  let index = 0;
  try {
    for (const { file, photo } of readAhead(photos.map((each) => each.file))) {
      // Leaving out a photo would change the scores, so one that cannot be read ends the run.
      const { picture } = await photo.catch((error) => {
        throw new LycoError('unreadable-file', `${file}: ${messageOf(error)}`);
      });
      scorer.add(labelledPhoto(photos[index++], picture, classes), await guess(model, picture, options.degrade));
      progress.step();
    }
  } finally {
    progress.stop();
  }
  const scores = scorer.result();
  const used = { name, sha256: model.sha256, threshold: thresholds.score };
  if (options.json) console.log(JSON.stringify({ model: used, degrade: options.degrade ?? null, ...scores }));
  else process.stdout.write(`Model "${name}", at a score of ${used.threshold}\n\n${scoreReport(scores)}`);
}
