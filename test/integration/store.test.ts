import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodePhoto } from '@/main/engine/photos/decode';
import { giveNote } from '@/main/engine/services/desk/corrections';
import { stationLabels } from '@/main/engine/services/labels';
import { getCapture, type NewCapture, saveCapture, setCaptureUndone } from '@/main/engine/store/captures';
import { fruitOfCapture, listFruit } from '@/main/engine/store/fruit';
import { getLot, openLot } from '@/main/engine/store/lots';
import { openStore } from '@/main/engine/store/store';
import { drawnTray } from '../support/drawn';
import { scratchFolder } from '../support/lyco';
import { openGrader } from '../support/real-fruit';

const grader = await openGrader();

async function gradedTray(seed: number, presentation: 'whole' | 'cut') {
  const { jpeg } = await drawnTray(seed, presentation);
  const [picture, setup] = [await decodePhoto(jpeg), { convention: 'down', presentation, mmPerPx: 0.4 } as const];
  const capture = await grader.prepareCapture(picture, await grader.grade(picture, setup), setup);
  return { ...capture, photo: jpeg, source: 'photo', sourceName: 'tray.jpg' } as const;
}

const [whole, cut] = [await gradedTray(1, 'whole'), await gradedTray(10, 'cut')];

function newLot(simulated = false) {
  const store = openStore(scratchFolder());
  const lotId = openLot(store, { code: "7'; DROP TABLE lots; --", variety: '', simulated }).id;
  const save = (capture: Omit<NewCapture, 'lotId'>) => saveCapture(store, { ...capture, lotId });
  return { store, lotId, save, count: () => getLot(store, lotId).tallies.whole.fruit };
}

describe('the store', () => {
  it('uses WAL, full sync and strict tables', () => {
    const { db } = newLot().store;
    expect(['journal_mode', 'synchronous', 'user_version'].map((name) => db.pragma(name, { simple: true }))).toEqual([
      'wal',
      2,
      4,
    ]);
    expect(
      db
        .prepare("SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite%'")
        .all(),
    ).toEqual([]);
  });

  it('gives back a capture, its photo and its fruit after reopening', async () => {
    const { store, save } = newLot();
    const id = await save(whole);
    store.db.close();
    const reopened = openStore(store.dataDir);
    expect((await reopened.photos.read(getCapture(reopened, id).photoSha256)).equals(whole.photo)).toBe(true);
    const fruits = fruitOfCapture(reopened, id);
    expect(fruits).toHaveLength(12);
    for (const [i, stored] of fruits.entries()) {
      const { ripeness, blossomEnd, outline, size } = whole.fruits[i].fruit;
      expect(stored).toMatchObject({ ripeness, blossomEnd, position: i + 1 });
      expect(stored.outline[100][1]).toBeCloseTo(outline[100][1], 2);
      expect(stored.size.value?.diameterMm).toBeCloseTo(size.value?.diameterMm ?? 0, 4);
    }
  });

  it('keeps whole and cut fruit apart, and sorts by any trait', async () => {
    const { store, lotId, save } = newLot();
    await save(whole);
    await save(cut);
    expect(getLot(store, lotId).tallies).toMatchObject({ whole: { fruit: 12 }, cut: { fruit: 12 } });
    const query = {
      lotId,
      orderBy: 'diameterMm',
      presentation: 'cut',
      descending: true,
      withNoteOnly: false,
      offset: 0,
      limit: 99,
    } as const;
    const diameters = listFruit(store, query).items.map(({ size }) => size.value?.diameterMm ?? 0);
    expect(diameters).toHaveLength(12);
    expect(diameters).toEqual(diameters.toSorted((a, b) => b - a));
  });

  it('never mixes simulated and real fruit', async () => {
    await expect(newLot(true).save(whole)).rejects.toMatchObject({ code: 'mixed-lot' });
    await expect(newLot().save({ ...whole, source: 'simulator' })).rejects.toMatchObject({ code: 'mixed-lot' });
  });

  it('saves a capture whole or not at all', async () => {
    const { store, save } = newLot();
    const spoilt = { ...whole.fruits[0], fruit: { ...whole.fruits[0].fruit, score: Number.NaN } };
    await expect(save({ ...whole, fruits: [...whole.fruits, spoilt] })).rejects.toMatchObject({
      code: 'storage-failed',
    });
    expect(
      store.db.prepare('SELECT (SELECT count(*) FROM captures) + (SELECT count(*) FROM fruit)').pluck().get(),
    ).toBe(0);
  });

  it('does not restore an undone photo that has been added again', async () => {
    const { store, save, count } = newLot();
    const first = await save(whole);
    setCaptureUndone(store, first, true);
    expect(count()).toBe(0);
    await save(whole);
    expect(() => setCaptureUndone(store, first, false)).toThrow('already in the lot');
    expect(count()).toBe(12);
  });

  it('counts a person’s note, keeps the machine’s, and does not teach from a hidden dimple', async () => {
    const { store, lotId, save } = newLot();
    const [pointed] = fruitOfCapture(store, await save(whole)).filter(({ blossomEnd }) => blossomEnd?.note === 5);
    expect(giveNote(store, pointed.id, 1)).toMatchObject({ givenNote: 1, blossomEnd: pointed.blossomEnd });
    expect([getLot(store, lotId).tallies.whole.notes[1], stationLabels(store).length]).toEqual([1, 0]);
    giveNote(store, pointed.id, 4);
    expect(stationLabels(store).map(({ note }) => note)).toEqual([4]);
    expect(store.db.prepare("SELECT before ->> 'givenNote' FROM corrections").pluck().all()).toEqual([null, 1]);
  });

  it('refuses a newer or damaged database by name', () => {
    const { store } = newLot();
    store.db.pragma('user_version = 99');
    expect(() => openStore(store.dataDir)).toThrow(/lyco\.db was written by a newer Lyco/);
    const folder = scratchFolder();
    writeFileSync(path.join(folder, 'lyco.db'), 'not a database '.repeat(99));
    expect(() => openStore(folder)).toThrow(/lyco\.db\. The database is damaged/);
  });
});
