// Times the history and a lot's page on a station with a million fruit, through the engine's own socket.
// It takes a folder for the store, and builds one of about 3 GB there if it holds none.
import { existsSync } from 'node:fs';
import type { EngineApi } from '@/contract/api';
import { textTable } from '@/main/cli/text-table';
import { databaseFile } from '@/main/engine/store/data-dir';
import { openStore } from '@/main/engine/store/store';
import { connect } from '../support/calls';
import { buildLargeStore, FULL_SIZE_EVERY } from '../support/large-store';
import { serveStation } from '../support/lyco';

const [dataDir = 'scratch/large-store'] = process.argv.slice(2);
const store = existsSync(databaseFile(dataDir)) ? openStore(dataDir) : await buildLargeStore(dataDir);
const RUNS = 30;
const ids = store.db
  .prepare<[number], string>('SELECT id FROM lots WHERE sequence % ? = 1')
  .pluck()
  .all(FULL_SIZE_EVERY);
const counts = store.db.prepare('SELECT count(*) AS lots, sum(fruit) AS fruit FROM lot_summaries').get();

const served = await serveStation(dataDir);
const { api: engine } = await connect(served.url);

/** Each run takes a lot that no run has opened before. */
let opened = 0;
const nextLot = () => ids[opened++ % ids.length];
const presentation = 'whole';
const history = (query: Parameters<EngineApi['history']>[0]) => () => engine.history(query);

/** Every call that the screen makes, in the order in which it can make them. */
async function lotPage(lotId: string): Promise<void> {
  await engine.lotRecord({ lotId });
  await Promise.all([
    engine.judgement({ lotId, presentation }),
    engine.distribution({ lotId, presentation, trait: 'diameterMm' }),
    engine.fruit({ lotId, presentation, orderBy: 'time', limit: 72 }),
  ]);
}

const CASES: Record<string, () => Promise<unknown>> = {
  'History as it opens, with its filters’ choices': () =>
    Promise.all([engine.history({}), engine.historyChoices({ simulated: false })]),
  'History, last page': history({ offset: 9950 }),
  'History, searched': history({ search: 'grower 17 plot' }),
  'History, by operator, days and verdict': history({
    ...{ operator: 'Operator 3', verdict: 'fail' },
    ...{ from: '2024-06-01', to: '2026-06-01' },
  }),
  'History, after a lot has changed': () => {
    store.db.prepare('DELETE FROM lot_summaries WHERE lot_id = ?').run(ids[0]);
    return engine.history({});
  },
  'A lot’s page': () => lotPage(nextLot()),
  'Its Shape tab': () => engine.lotShapes({ lotId: nextLot(), presentation }),
  'Eight lots compared': () => engine.compareLots({ ids: Array.from({ length: 8 }, nextLot), trait: 'diameterMm' }),
  'A variety over time': () => engine.varietyTrend({ variety: 'Variety 7', trait: 'diameterMm', limit: 1000 }),
};

const rows = [['Milliseconds', 'First', 'Median', 'Slowest']];
try {
  for (const [name, run] of Object.entries(CASES)) {
    const times: number[] = [];
    while (times.length < RUNS) {
      const start = performance.now();
      await run();
      times.push(performance.now() - start);
    }
    const sorted = times.toSorted((a, b) => a - b);
    rows.push([name, ...[times[0], sorted[RUNS / 2], sorted[RUNS - 1]].map((ms) => ms.toFixed(0))]);
  }
} finally {
  await served.kill();
}
console.log(`${JSON.stringify(counts)}\n${textTable(rows)}`);
