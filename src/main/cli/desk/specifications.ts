import { readFile, stat } from 'node:fs/promises';
import { LycoError, messageOf } from '@/contract/errors';
import { specificationFacts } from '@/contract/figures/wording';
import { PRESETS, type StoredSpecification, specificationSchema, varietySchema } from '@/contract/specifications';
import { validate } from '@/contract/validate';
import { ASPECTS, type Specification } from '@/core/grading/specification';
import { renameVariety } from '../../engine/services/desk/rename-variety';
import { colourOfLot } from '../../engine/services/judging';
import { resolveDataDir } from '../../engine/store/data-dir';
import {
  currentSpecifications,
  saveSpecification,
  specificationOfVariety,
  versionsOfVariety,
} from '../../engine/store/specifications';
import { openStore, type Store } from '../../engine/store/store';
import { requiredStore } from '../exchange/common';
import { existingStore } from '../station-data';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';
import { type DeskOptions, factsText, lotIdOf, personWithPin, print, t, voice } from './desk';

const LARGEST_FILE = 100_000;

export function chosenSpecification(store: Store, variety: string, version?: number): StoredSpecification {
  const name = validate(varietySchema, variety);
  const stored = version
    ? versionsOfVariety(store, name).find((each) => each.version === version)
    : specificationOfVariety(store, name);
  if (stored) return stored;
  throw new LycoError('not-found', `Variety ${name} has no specification${version ? ` of version ${version}` : ''}.`);
}

export function list({ dataDir }: DeskOptions): void {
  const store = existingStore(dataDir);
  const rows = (store ? currentSpecifications(store) : []).map(({ variety, version, createdAt, specification }) => [
    ...[variety, specification.name, version, voice.time(createdAt)],
  ]);
  const table = rows.length ? textTable([['Variety', 'Specification', 'Version', 'Saved'], ...rows]) : '';
  process.stdout.write(
    `${table || `${t('varieties.none')}.\n`}Presets: ${PRESETS.map(({ name }) => name).join('; ')}.\n`,
  );
}

export function show(variety: string, options: DeskOptions & { specVersion?: number }): void {
  const stored = chosenSpecification(requiredStore(options), variety, options.specVersion);
  print(options, stored.specification, () => factsText(specificationFacts(t, stored)));
}

type SetOptions = DeskOptions &
  Partial<
    Record<'preset' | 'file' | 'name' | 'verified' | 'minMm' | 'maxMm' | 'mostUnmeasured' | 'ripens', string> &
      Record<'sizeClasses' | 'stages' | 'usda' | 'notes' | 'tolerances' | 'coloursFrom', string[]> & {
        sampleSize: number;
      }
  >;

async function readSpecification(file: string): Promise<Specification> {
  try {
    if ((await stat(file)).size > LARGEST_FILE) throw new Error('it is far too large');
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
    return validate(specificationSchema, JSON.parse(text));
  } catch (error) {
    throw new LycoError('unreadable-file', `${file} is no specification in UTF-8 JSON: ${messageOf(error)}`);
  }
}

function startingPoint(store: Store, variety: string, { preset, file }: SetOptions) {
  if (file) return readSpecification(file);
  const matching = PRESETS.filter(({ name }) => preset && name.toLowerCase().startsWith(preset.toLowerCase()));
  if (matching.length === 1) return matching[0];
  if (preset !== undefined) throw new LycoError('bad-input', `“${preset}” names no one preset. See “lyco spec list”.`);
  const asksNothing = { minDiameterMm: null, maxDiameterMm: null, sizeClasses: [], stages: [], usdaClasses: [] };
  return specificationOfVariety(store, variety)?.specification ?? { ...PRESETS[0], ...asksNothing, name: variety };
}

function numberOf(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  throw new LycoError('bad-input', `“${text}” is no number. Write one such as 63.5.`);
}

function pairOf(text: string): [string, number] {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new LycoError('bad-input', `Write “${text}” as NAME=NUMBER.`);
  return [text.slice(0, at).trim(), numberOf(text.slice(at + 1))];
}

function changesOf(store: Store, base: Specification, options: SetOptions): object {
  const limit = (text?: string) => (text === undefined ? undefined : text === 'none' ? null : numberOf(text));
  const listed = (words?: string[]) => words?.filter((word) => word !== 'any' && word !== 'none');
  const tolerances = (options.tolerances ?? []).map(pairOf);
  const stray = tolerances.find(([name]) => !ASPECTS.some((aspect) => aspect === name));
  if (stray) throw new LycoError('bad-input', `“${stray[0]}” has no tolerance. These do: ${ASPECTS.join(', ')}.`);
  const colours = options.coloursFrom?.map((code) => colourOfLot(store, lotIdOf(store, code, options)));
  if (colours && colours.length !== 2)
    throw new LycoError('bad-input', 'Give two lots: an unripe one, then a ripe one.');
  const changes = {
    name: options.name,
    verified: options.verified && options.verified === 'yes',
    minDiameterMm: limit(options.minMm),
    maxDiameterMm: limit(options.maxMm),
    sizeClasses: listed(options.sizeClasses)
      ?.map(pairOf)
      .map(([name, fromMm]) => ({ name, fromMm })),
    stages: listed(options.stages),
    usdaClasses: listed(options.usda),
    notes: listed(options.notes)?.map(numberOf),
    tolerances: { ...base.tolerances, ...Object.fromEntries(tolerances) },
    mostUnmeasured: limit(options.mostUnmeasured),
    sampleSize: options.sampleSize,
    ripensTo: options.ripens,
    ownColours: colours && { unripe: colours[0], ripe: colours[1] },
  };
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}

export async function set(given: string, options: SetOptions): Promise<void> {
  const [variety, store] = [validate(varietySchema, given), openStore(resolveDataDir(options.dataDir))];
  const base = await startingPoint(store, variety, options);
  const specification = validate(specificationSchema, { ...base, ...changesOf(store, base, options) });
  const current = specificationOfVariety(store, variety);
  if (JSON.stringify(current?.specification) === JSON.stringify(specification)) return console.log('Nothing changed.');
  await askQa(store, options.qa);
  const stored = saveSpecification(store, variety, specification);
  console.log(factsText(specificationFacts(t, stored)) + t('varieties.saveText'));
}

export async function rename(from: string, to: string, options: DeskOptions): Promise<void> {
  const [store, [old, name]] = [requiredStore(options), [from, to].map((each) => validate(varietySchema, each))];
  console.log(t('renaming.done', renameVariety(store, old, name, await personWithPin(store, options))));
}
