// For tests that cannot import the engine. Usage: node scripts/run-source.mjs THIS FOLDER LOTS
import { buildLargeStore } from './large-store';

const [dataDir, lots] = process.argv.slice(2);
(await buildLargeStore(dataDir, Number(lots))).db.close();
