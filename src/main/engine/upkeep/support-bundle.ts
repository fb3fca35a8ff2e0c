import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { ZipFile } from 'yazl';
import { messageOf } from '@/contract/errors';
import { currentCalibrations, summarise } from '../store/calibrations';
import { readSettings } from '../store/settings';
import type { Store } from '../store/store';
import type { Finding } from './findings';
import { logFolder } from './log';

function storeFacts(store: Store): object {
  const { db } = store;
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  return {
    format: db.pragma('user_version', { simple: true }),
    rows: Object.fromEntries(tables.map((name) => [name, db.prepare(`SELECT count(*) FROM "${name}"`).pluck().get()])),
    settings: { ...readSettings(store), operator: undefined, qaPerson: undefined },
    calibrations: currentCalibrations(store).map((calibration) => summarise(store, calibration)),
  };
}

/** A bundle is wanted most when the database does not open. */
function factsOrFault(open: () => Store | undefined): object | undefined {
  try {
    const store = open();
    return store && storeFacts(store);
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/** A zip of the logs and the state of the station. It holds no photo, no measurement of a fruit, no PIN and no key. */
export async function supportBundle(
  dataDir: string,
  findings: Finding[],
  open: () => Store | undefined,
): Promise<NodeJS.ReadableStream> {
  const zip = new ZipFile();
  const station = { madeAt: new Date().toISOString(), findings, database: factsOrFault(open) };
  zip.addBuffer(Buffer.from(JSON.stringify(station, null, 2)), 'station.json');
  const logs = await readdir(logFolder(dataDir)).catch(() => []);
  for (const name of logs.filter((each) => each.endsWith('.log'))) {
    zip.addBuffer(await readFile(path.join(logFolder(dataDir), name)), `logs/${name}`);
  }
  zip.end();
  return zip.outputStream;
}
