import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import { groupedFolds, stratifiedFolds } from '@/core/learning/folds';
import { seededRandom } from '@/core/random';
import { heldOutProbabilities, runContenders, type Specimen, specimensOf } from '@/core/shape/comparison';
import { TEACHING_SEED } from '@/core/shape/teaching';
import { type FeatureSet, featureSetOf, readPredictions } from '../../engine/exchange/network-files';
import { pcaPlot } from '../../engine/reports/pca-plot';
import { examplesOf } from '../../engine/shape/teach-forest';
import { comparisonTables } from './comparison-tables';
import { type LabelledOptions, readLabelled } from './labelled';

interface CompareOptions extends LabelledOptions {
  out: string;
  folds: number;
  split: 'lot' | 'stratified';
  augment: number;
  alignBaseline?: boolean;
  predictions?: string[];
}

function foldsOf(specimens: Specimen[], { split, folds }: CompareOptions): number[] {
  if (split === 'stratified')
    return stratifiedFolds(
      specimens.map(({ note }) => note),
      folds,
      seededRandom(TEACHING_SEED),
    );
  const lots = specimens.map(({ lot }) => lot);
  if (new Set(lots).size > 1) return groupedFolds(lots, folds);
  throw new LycoError('too-few-examples', 'All these fruit are of one lot. Add another, or use --split stratified.');
}

async function writeFiles(folder: string, features: FeatureSet, specimens: Specimen[], folds: number[]): Promise<void> {
  const notes = specimens.map(({ note }) => note);
  const files = {
    'features.json': JSON.stringify(features),
    'pca-descriptors.svg': pcaPlot(
      'The paper’s descriptors',
      specimens.map(({ paper }) => paper),
      notes,
    ),
    'pca-probabilities.svg': pcaPlot(
      'Held-out probabilities of the paper’s forest',
      heldOutProbabilities(specimens, folds),
      notes,
    ),
  };
  try {
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  } catch (error) {
    throw new LycoError('storage-failed', `Cannot write to ${folder}: ${messageOf(error)}.`);
  }
  console.log(`Written to ${folder}: ${Object.keys(files).join(', ')}.`);
}

export async function compare(root: string | undefined, options: CompareOptions): Promise<void> {
  const labelled = await readLabelled(root, options);
  const specimens = specimensOf(examplesOf(labelled), options.augment, options.alignBaseline ?? false);
  const folds = foldsOf(specimens, options);
  const features = featureSetOf(specimens, folds);
  const networks = await Promise.all((options.predictions ?? []).map((file) => readPredictions(file, features)));
  console.log(
    `${specimens.length} fruit in ${new Set(folds).size} ${options.split === 'lot' ? 'lot-grouped' : 'stratified'} folds.\n`,
  );
  console.log(
    comparisonTables(
      [...runContenders(specimens, folds), ...networks],
      specimens.map(({ note }) => note),
      folds,
    ),
  );
  await writeFiles(options.out, features, specimens, folds);
}
