import { messageOf } from '@/contract/errors';
import { EXCHANGE_CHORES } from '../exchange/chores';
import type { Station } from './station';

const EVERY_MS = 60 * 60 * 1000;

/** Runs the chores now and then hourly, one at a time. Each decides for itself whether it is due. */
export async function doChores(station: Station): Promise<void> {
  for (const chore of EXCHANGE_CHORES) {
    await chore(station).catch((error) => console.error(`${chore.name} failed: ${messageOf(error)}`));
  }
  setTimeout(() => doChores(station), EVERY_MS).unref();
}
