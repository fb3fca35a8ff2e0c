import { writeFile } from 'node:fs/promises';
import { LycoError, messageOf } from '@/contract/errors';
import { serialiseForest, type TaughtForest } from '../../engine/shape/forest-file';
import { teachForest } from '../../engine/shape/teach-forest';
import { resolveDataDir } from '../../engine/store/data-dir';
import { adoptForest, saveForest } from '../../engine/store/forests';
import { openStore } from '../../engine/store/store';
import { chooseForest, existingStore } from '../station-data';
import { askQa } from '../upkeep/ask-qa';
import { type LabelledOptions, readLabelled } from './labelled';
import { classTable, percent, summaryTable } from './score-tables';

const FEATURES_SHOWN = 5;

function describeForest({ features, importances, labelledFruit, outOfBagAccuracy }: TaughtForest): string {
  const strongest = features
    .map((name, i) => ({ name, share: importances[i] }))
    .sort((a, b) => b.share - a.share)
    .slice(0, FEATURES_SHOWN)
    .map(({ name, share }) => `${name} ${percent(share)}`);
  return `Trained on ${labelledFruit} fruit. Out-of-bag accuracy ${percent(outOfBagAccuracy)}. Strongest features: ${strongest.join(', ')}.`;
}

export async function train(
  root: string | undefined,
  options: LabelledOptions & { out?: string; adopt?: boolean; qa?: string },
): Promise<void> {
  const store = existingStore(options.dataDir);
  if (options.adopt && store) await askQa(store, options.qa);
  const labelled = await readLabelled(root, options);

  const { forest, trial } = teachForest(labelled, await chooseForest(undefined, store));
  console.log(`${describeForest(forest)}\n\nOn held-out lots (McNemar p = ${trial.test.p.toPrecision(2)}):`);
  console.log(
    summaryTable([
      ['Current forest', trial.current],
      ['New forest', trial.candidate],
    ]),
  );
  console.log(classTable(trial.candidate));
  if (options.out) {
    await writeFile(options.out, serialiseForest(forest)).catch((error) => {
      throw new LycoError('storage-failed', `Cannot write the forest: ${messageOf(error)}.`);
    });
    console.log(`Written to ${options.out}. Grade with it by --forest.`);
  }
  if (options.adopt) {
    const station = store ?? openStore(resolveDataDir(options.dataDir));
    await adoptForest(station, saveForest(station, forest, trial));
    console.log('The station now grades with the new forest. The Teach screen can go back.');
  }
  if (!options.out && !options.adopt) console.log('Nothing was kept. Add --out FILE or --adopt to keep the forest.');
}
