import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { Credentials, PinEvent, PinState } from '@/contract/pins';
import { addPerson } from './people';
import type { Store } from './store';

const SCRYPT_COST = 2 ** 15;
const FREE_TRIES = 5;
const FIRST_WAIT_S = 30;
const LONGEST_WAIT_S = 3600;
/** Long enough for QA to see that a reset was asked for, and to stop it. */
const RESET_DELAY_MS = 24 * 3600 * 1000;
const EVENTS_SHOWN = 10;

interface PinRow {
  name: string;
  hash: string;
  wrongTries: number;
  lastWrongAt: string | null;
}

function keyOf(pin: string, salt: string, cost: number): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(pin, salt, 32, { cost, maxmem: 256 * 8 * cost }, (error, key) => (error ? reject(error) : resolve(key))),
  );
}

function record({ db, now }: Store, kind: PinEvent['kind'], name: string | null, madeBy: string | null): void {
  db.prepare('INSERT INTO pin_events (kind, name, made_by, made_at) VALUES (?, ?, ?, ?)').run(
    kind,
    name,
    madeBy,
    now(),
  );
}

export function pinState({ db }: Store): PinState {
  const holders = db.prepare<[], string>('SELECT name FROM pins ORDER BY name').pluck().all();
  const sql = 'SELECT kind, name, made_by AS madeBy, made_at AS madeAt FROM pin_events ORDER BY sequence DESC LIMIT ?';
  const events = db.prepare<[number], PinEvent>(sql).all(EVENTS_SHOWN);
  const askedAt = events[0]?.kind === 'reset-asked' && Date.parse(events[0].madeAt);
  return { holders, resetDueAt: askedAt ? new Date(askedAt + RESET_DELAY_MS).toISOString() : null, events };
}

export async function savePin(store: Store, { name, pin }: Credentials, by: string | null): Promise<void> {
  const salt = randomBytes(16).toString('hex');
  const hash = `scrypt:${SCRYPT_COST}:${salt}:${(await keyOf(pin, salt, SCRYPT_COST)).toString('hex')}`;
  store.db.transaction(() => {
    const person = addPerson(store, { name, role: 'qa' });
    store.db.prepare('INSERT OR REPLACE INTO pins (name, hash) VALUES (?, ?)').run(person.name, hash);
    record(store, 'set', person.name, by);
  })();
}

function pinOf({ db }: Store, name: string): PinRow {
  const sql = 'SELECT name, hash, wrong_tries AS wrongTries, last_wrong_at AS lastWrongAt FROM pins WHERE name = ?';
  const row = db.prepare<[string], PinRow>(sql).get(name);
  if (!row) throw new LycoError('wrong-pin', `${name} has no PIN. A QA person who has one can set it in Settings.`);
  return row;
}

export function deletePin(store: Store, name: string, by: string | null): void {
  const known = pinOf(store, name).name;
  store.db.transaction(() => {
    store.db.prepare('DELETE FROM pins WHERE name = ?').run(known);
    record(store, 'removed', known, by);
  })();
}

function secondsToWait({ wrongTries, lastWrongAt }: PinRow, now: string): number {
  if (wrongTries < FREE_TRIES || !lastWrongAt) return 0;
  const wait = Math.min(LONGEST_WAIT_S, FIRST_WAIT_S * 2 ** (wrongTries - FREE_TRIES));
  return Math.max(0, Math.ceil(wait - (Date.parse(now) - Date.parse(lastWrongAt)) / 1000));
}

/** A try counts as wrong until it proves right, so that neither many at once nor a killed process gets free ones. */
function countTry(store: Store, name: string): PinRow {
  const { db } = store;
  const now = store.now();
  // A clock that was set back would otherwise add its error to the wait.
  db.prepare('UPDATE pins SET last_wrong_at = @now WHERE last_wrong_at > @now').run({ now });
  const count = db.transaction(() => {
    const row = pinOf(store, name);
    const wait = secondsToWait(row, now);
    if (wait) throw new LycoError('wrong-pin', `Too many wrong PINs. Try again in ${wait} seconds.`);
    db.prepare('UPDATE pins SET wrong_tries = wrong_tries + 1, last_wrong_at = ? WHERE name = ?').run(now, name);
    return row;
  });
  return count.immediate();
}

/** Gives the person's name as it is stored. A right PIN shows that no reset is needed, and so cancels one. */
export async function checkPin(store: Store, credentials: Credentials): Promise<string> {
  const { name, hash } = countTry(store, credentials.name);
  const [, cost, salt, key] = hash.split(':');
  if (!timingSafeEqual(await keyOf(credentials.pin, salt, Number(cost)), Buffer.from(key, 'hex'))) {
    throw new LycoError('wrong-pin', `That is not the PIN of ${name}.`);
  }
  store.db.prepare('UPDATE pins SET wrong_tries = 0, last_wrong_at = NULL WHERE name = ?').run(name);
  if (pinState(store).resetDueAt) record(store, 'reset-cancelled', null, name);
  return name;
}

/** For when every PIN is forgotten. The first call asks for the reset, and one made a day later removes every PIN. */
export function resetPins(store: Store): PinState {
  store.db
    .transaction(() => {
      const { holders, resetDueAt } = pinState(store);
      if (holders.length && !resetDueAt) record(store, 'reset-asked', null, null);
      if (!resetDueAt || store.now() < resetDueAt) return;
      store.db.exec('DELETE FROM pins');
      record(store, 'reset', null, null);
    })
    .immediate();
  return pinState(store);
}
