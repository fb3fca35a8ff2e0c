import { statfsSync } from 'node:fs';
import type { Store } from '../store/store';

/** About a thousand trays. */
const LOW_SPACE_MB = 1000;
/** Clocks are corrected by less than this as a matter of course. */
const CLOCK_SLACK_MS = 5 * 60 * 1000;

export function freeMegabytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return Math.floor((bavail * bsize) / 1e6);
}

export function spaceWarning({ dataDir }: Store): string | undefined {
  const free = freeMegabytes(dataDir);
  return free < LOW_SPACE_MB
    ? `Only ${free} MB are free on the disk that holds the data. Free some space before it is full.`
    : undefined;
}

/** Judged by this station's own recent trays, so that it outlasts the first one saved with the wrong time. */
export function clockWarning({ db, now }: Store): string | undefined {
  const sql = 'SELECT max(taken_at) FROM (SELECT taken_at FROM captures ORDER BY sequence DESC LIMIT 100)';
  const latest = db.prepare<[], string | null>(sql).pluck().get();
  if (!latest || Date.parse(latest) - Date.parse(now()) < CLOCK_SLACK_MS) return undefined;
  const when = new Date(latest).toLocaleString('sv');
  return `The clock is behind a tray that was saved at ${when}. Trays keep their order, but their times may be wrong. Check the date and time.`;
}

/** What someone should see to, though grading can go on. */
export function storeWarnings(store: Store): string[] {
  return [spaceWarning(store), clockWarning(store)].filter((warning) => warning !== undefined);
}
