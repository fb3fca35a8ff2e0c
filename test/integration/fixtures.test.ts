/** What every released version wrote must open for ever. A failure here is mended in the product, never in a fixture. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { verifyLot } from '@/main/engine/signing/verify';
import { MIGRATIONS } from '@/main/engine/store/database';
import { findLot } from '@/main/engine/store/lots';
import { openStore } from '@/main/engine/store/store';
import { lyco, scratchFolder } from '../support/lyco';

const FIXTURES = path.resolve('test/fixtures');
const formats = readdirSync(FIXTURES).filter((name) => name.startsWith('format-'));
const rowsOf = (csv: string) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

it('has a fixture of the present format', () => expect(formats).toContain(`format-${MIGRATIONS.length}`));

describe.each(formats)('%s', (format) => {
  const inFixture = (name: string) => path.join(FIXTURES, format, name);
  const ways = {
    database(dataDir) {
      cpSync(inFixture('snapshots/only/lyco.db'), path.join(dataDir, 'lyco.db'));
      cpSync(inFixture('photos'), path.join(dataDir, 'photos'), { recursive: true });
    },
    backup: (dataDir) => expect(lyco(['backup', 'restore', inFixture('')], dataDir).stderr).toBe(''),
    archive: (dataDir) => expect(lyco(['import', 'archive', inFixture('lots.lyco')], dataDir).stderr).toBe(''),
  };

  it.each(Object.keys(ways))('opens as a %s, with the same fruit and its signatures whole', async (way) => {
    const dataDir = scratchFolder();
    ways[way](dataDir);
    const recorded = rowsOf(readFileSync(inFixture('fruit.csv'), 'utf8'));
    expect(recorded).toHaveLength(22);
    expect(rowsOf(lyco(['export', 'fruit', '-o', '-'], dataDir).stdout)).toMatchObject(recorded);
    const store = openStore(dataDir);
    const lot = findLot(store, '番茄-7', false);
    expect(lot.signedRevision).toBe(2);
    expect(await verifyLot(store, lot.id)).toMatchObject({ revisions: 2, photos: 1, problems: [] });
    expect(lyco(['import', 'archive', inFixture('lots.lyco')], dataDir).stdout).toBe(
      '番茄-7: Already here.\n00123: Already here.\n',
    );
    // A change to a migration that has been released would leave old stations with another schema than new ones.
    const schemaOf = ({ db }) => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
    expect(schemaOf(store)).toEqual(schemaOf(openStore(scratchFolder())));
  });
});
