import { LycoError } from '@/contract/errors';
import { blossomEndFeatures } from '@/core/shape/features';
import { readBlossomEnd } from '@/core/shape/note-forest';
import { scoreNotes } from '@/core/shape/teaching';

import { chooseForest, existingStore } from '../station-data';
import { type LabelledOptions, readLabelled } from './labelled';
import { classTable, confusionTable, summaryTable } from './score-tables';

export async function evaluate(
  root: string | undefined,
  options: LabelledOptions & { forest?: string; json?: boolean },
): Promise<void> {
  const store = existingStore(options.dataDir);
  const forest = await chooseForest(options.forest, store);
  const labelled = await readLabelled(root, options);
  const unseen = labelled.filter(({ lot }) => !forest.lots.includes(lot));
  if (!unseen.length) {
    throw new LycoError('too-few-examples', 'This forest learnt from all of these fruit, so they cannot test it.');
  }
  if (unseen.length < labelled.length)
    console.error(`Left out: ${labelled.length - unseen.length} (The forest learnt from their lots)`);
  const scores = scoreNotes(
    unseen.map(({ note }) => note),
    unseen.map(({ upright }) => readBlossomEnd(forest, blossomEndFeatures(upright)).note),
  );
  const name = forest.labelledFruit ? `Taught on ${forest.labelledFruit} fruit` : 'Default, from drawn fruit';
  if (options.json) console.log(JSON.stringify(scores));
  else console.log([summaryTable([[name, scores]]), classTable(scores), confusionTable(scores)].join('\n'));
}
