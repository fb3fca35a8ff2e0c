import type { LibraryModel } from '@/contract/calls/models';
import { LycoError } from '@/contract/errors';
import { BUILT_IN, ModelLibrary } from '../../engine/models/library';
import { resolveDataDir } from '../../engine/store/data-dir';
import { readModel } from '../../engine/vision/manifest';
import { checkForBench } from '../../engine/vision/networks';
import { existingStore } from '../station-data';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';

interface Options {
  dataDir?: string;
  qa?: string;
}

const libraryOf = ({ dataDir }: Options) => new ModelLibrary(resolveDataDir(dataDir));
const shortHash = ({ sha256 }: LibraryModel) => sha256.slice(0, 12);

export async function listModels(options: Options): Promise<void> {
  const library = libraryOf(options);
  const last = library.changes().at(-1);
  const since = last ? ` since ${last.at}${last.by ? `, chosen by ${last.by}` : ''}` : '';
  const rows = (await library.list()).map((model) => [
    ...[model.name, shortHash(model), model.licence],
    model.id === (last?.id ?? null) ? `in use${since}` : '',
  ]);
  process.stdout.write(textTable([['Model', 'SHA-256', 'Licence', 'State'], ...rows]));
}

export async function importModel(folder: string, options: Options): Promise<void> {
  const model = await libraryOf(options).add(await readModel(folder), checkForBench);
  console.log(`Model "${model.name}" is checked and imported. "lyco model use ${shortHash(model)}" puts it into use.`);
}

function named(name: string, models: LibraryModel[]): LibraryModel {
  const byName = models.filter((model) => (name === BUILT_IN ? !model.id : model.name === name));
  const matches = byName.length ? byName : models.filter(({ sha256 }) => name.length >= 4 && sha256.startsWith(name));
  if (matches.length === 1) return matches[0];
  if (!matches.length) throw new LycoError('not-found', `The station has no model "${name}". See "lyco model list".`);
  throw new LycoError(
    'bad-input',
    `Several models are called "${name}". Give one of ${matches.map(shortHash).join(', ')}.`,
  );
}

export async function useModel(name: string, options: Options): Promise<void> {
  const [library, store] = [libraryOf(options), existingStore(options.dataDir)];
  const { id } = named(name, await library.list());
  const model = await library.choose(id, store ? await askQa(store, options.qa) : (options.qa ?? null), checkForBench);
  console.log(`Model "${model.name}" is in use. Fruit already stored keep their outlines.`);
}
