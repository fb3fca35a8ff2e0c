import { LycoError } from '@/contract/errors';
import { upkeep } from '@/contract/locales/en/upkeep';
import { credentialsSchema, newPinSchema, type PinState } from '@/contract/pins';
import { validate } from '@/contract/validate';
import { resolveDataDir } from '../../engine/store/data-dir';
import { checkPin, deletePin, pinState, resetPins, savePin } from '../../engine/store/pins';
import { openStore } from '../../engine/store/store';
import { textTable } from '../text-table';
import { askQa, askSecrets, pinHolder } from './ask-qa';

interface PinOptions {
  dataDir?: string;
  qa?: string;
}

const storeOf = ({ dataDir }: PinOptions) => openStore(resolveDataDir(dataDir));
const localTime = (time: string) => new Date(time).toLocaleString('sv');

function show({ holders, resetDueAt }: PinState): void {
  console.log(holders.length ? `Have a PIN: ${holders.join(', ')}.` : 'Nobody has a PIN, so nothing asks for one.');
  if (resetDueAt)
    console.log(`From ${localTime(resetDueAt)}, "lyco pin reset" removes every PIN. Any right PIN cancels that.`);
}

export function list(options: PinOptions): void {
  const state = pinState(storeOf(options));
  show(state);
  const rows = state.events.map(({ madeAt, kind, name, madeBy }) => [
    localTime(madeAt),
    upkeep.pin.event[kind],
    name ?? '',
    madeBy ?? '',
  ]);
  if (rows.length) console.log(`\n${textTable([['When', 'What', 'Whose', 'By'], ...rows])}`);
}

export async function set(name: string, options: PinOptions): Promise<void> {
  const store = storeOf(options);
  const holder = pinHolder(store, options.qa);
  const prompts = [...(holder ? [`The PIN of ${holder}`] : []), `The new PIN of ${name}`, 'The new PIN again'];
  const answers = await askSecrets(prompts);
  const by = holder && (await checkPin(store, validate(credentialsSchema, { name: holder, pin: answers.shift() })));
  const [first, second] = answers.map((pin) => validate(newPinSchema, { name, pin }));
  if (first.pin !== second.pin) throw new LycoError('bad-input', upkeep.pin.differ);
  await savePin(store, first, by ?? null);
  show(pinState(store));
}

export async function remove(name: string, options: PinOptions): Promise<void> {
  const store = storeOf(options);
  deletePin(store, name, await askQa(store, options.qa));
  show(pinState(store));
}

export function reset(options: PinOptions): void {
  show(resetPins(storeOf(options)));
}
