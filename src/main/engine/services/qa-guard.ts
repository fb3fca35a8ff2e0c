import { LycoError } from '@/contract/errors';
import type { Credentials } from '@/contract/pins';
import { checkPin, pinState } from '../store/pins';
import { readSettings } from '../store/settings';
import type { Store } from '../store/store';

/** The page repeats its request at once, so this has only to cover an upload. */
const GRANT_MS = 30_000;

const grants = new WeakMap<Store, { name: string; untilMs: number }>();

/** A right PIN lets one guarded action through. */
export async function givePin(store: Store, credentials: Credentials): Promise<void> {
  grants.set(store, { name: await checkPin(store, credentials), untilMs: performance.now() + GRANT_MS });
}

/**
 * Call it once, before an action that is QA's alone changes anything. It gives the person whose PIN was entered
 * or, while nobody has a PIN, the QA person named in the settings.
 */
export function requireQa(store: Store): string | null {
  const grant = grants.get(store);
  grants.delete(store);
  if (!pinState(store).holders.length) return readSettings(store).qaPerson;
  if (grant && performance.now() < grant.untilMs) return grant.name;
  throw new LycoError('pin-needed', 'This needs the PIN of a QA person.');
}
