import { existsSync } from 'node:fs';
import { type LoadedForest, readForest } from '../engine/shape/forest-file';
import { databaseFile, resolveDataDir } from '../engine/store/data-dir';
import { loadForest } from '../engine/store/forests';
import { openStore, type Store } from '../engine/store/store';

/** The station's store if it has one. A command that only reads must not make one. */
export function existingStore(dataDir?: string): Store | undefined {
  const folder = resolveDataDir(dataDir);
  return existsSync(databaseFile(folder)) ? openStore(folder) : undefined;
}

/** Without a choice, the forest that the station's screen uses, so that the two agree. */
export function chooseForest(choice: string | undefined, store: Store | undefined): Promise<LoadedForest> {
  if (choice) return choice === 'default' ? readForest() : readForest(choice);
  return store ? loadForest(store) : readForest();
}
