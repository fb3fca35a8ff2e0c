import { EXCHANGE_CHORES } from '../exchange/chores';
import { logged } from '../upkeep/log';
import type { Station } from './station';

const EVERY_MS = 60 * 60 * 1000;

/** Runs the chores now and then hourly, one at a time. Each decides for itself whether it is due. */
export async function doChores(station: Station): Promise<void> {
  for (const chore of EXCHANGE_CHORES) {
    await chore(station).catch((error) => logged(chore.name || 'chore', error));
  }
  setTimeout(() => doChores(station), EVERY_MS).unref();
}
