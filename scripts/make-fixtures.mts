/**
 * Writes test/fixtures/format-N for the present database format: a data folder and a lot archive of drawn fruit, and
 * what they held. The folder of a format that has been released must never be written again.
 */
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { backUpOnce } from '@/main/engine/exchange/backup/back-up';
import { MIGRATIONS } from '@/main/engine/store/database';
import { fullLot } from '../test/support/full-lot';
import { scratchFolder } from '../test/support/lyco';
import { exportFile, newStation } from '../test/support/stocked';

const folder = path.join('test', 'fixtures', `format-${MIGRATIONS.length}`);
if (existsSync(folder) && !process.argv.includes('--replace')) {
  throw new Error(`${folder} exists. If that format has not been released, add --replace.`);
}
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

const store = newStation();
await fullLot(store);
cpSync((await exportFile(store, { kind: 'archive' })).file, path.join(folder, 'lots.lyco'));
writeFileSync(
  path.join(folder, 'fruit.csv'),
  readFileSync((await exportFile(store, { kind: 'fruit', type: 'csv' })).file),
);

// A backup holds the database as it is, so it serves as the fixture of both.
store.db.exec('VACUUM');
const { path: snapshot } = await backUpOnce(store, scratchFolder());
cpSync(snapshot, path.join(folder, 'snapshots', 'only'), { recursive: true });
cpSync(path.join(store.dataDir, 'photos'), path.join(folder, 'photos'), { recursive: true });
console.log(`Wrote ${folder}.`);
