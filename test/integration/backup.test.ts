import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { backUp, setBackupFolder } from '@/main/engine/exchange/backup/back-up';
import { restoreBackup, verifyBackup } from '@/main/engine/exchange/backup/restore';
import { readBackupSettings } from '@/main/engine/exchange/backup/settings';
import { knownBackups, newestBackup, photosBeside } from '@/main/engine/exchange/backup/snapshots';
import { backUpIfDue } from '@/main/engine/exchange/chores';
import { diskUse } from '@/main/engine/exchange/disk-use';
import { expireFrames, previewExpiry } from '@/main/engine/exchange/expiry';
import { writePreference } from '@/main/engine/exchange/preferences';
import { Meter } from '@/main/engine/exchange/progress';
import { sweepScratch } from '@/main/engine/exchange/scratch';
import { reopenLot, signLot } from '@/main/engine/signing/sign';
import { verifyLot } from '@/main/engine/signing/verify';
import { getCapture } from '@/main/engine/store/captures';
import { savePin } from '@/main/engine/store/pins';
import { openStore } from '@/main/engine/store/store';
import { contentsOf } from '../support/contents';
import { lyco, scratchFolder } from '../support/lyco';
import { addTray, newLot, newStation } from '../support/stocked';

const DAY_MS = 24 * 3600_000;

async function station({ withFolder = true } = {}) {
  const clock = { ms: Date.now() };
  const store = newStation(() => new Date(clock.ms).toISOString());
  const [lotId, drive] = [newLot(store, '番茄-7'), scratchFolder()];
  const photoOf = async (lot = lotId, given = {}) =>
    getCapture(store, (await addTray(store, lot, { count: 2, ...given })).id).photoSha256;
  if (withFolder) await setBackupFolder(store.dataDir, drive);
  return { store, lotId, drive, clock, photoOf, photos: [await photoOf(), await photoOf()] };
}

const spoil = (file, at = 200) => writeFileSync(file, readFileSync(file).fill(7, at, at + 3000));

describe('backup', () => {
  it('then restore on a new machine gives identical records, photos and models', async () => {
    const { store, lotId, drive } = await station();
    await signLot(store, lotId, { by: 'QA 1', remark: '' });
    await savePin(store, { name: 'QA 1', pin: '2468' }, null);
    mkdirSync(path.join(store.dataDir, 'models', 'abc'), { recursive: true });
    writeFileSync(path.join(store.dataDir, 'models', 'abc', 'finder.onnx'), 'weights');
    expect(lyco(['backup'], store.dataDir).stdout).toContain('Photos: 2, of which 2 were copied now');

    const dataDir = path.join(scratchFolder(), 'new machine');
    expect(lyco(['backup', 'restore', drive], dataDir)).toMatchObject({ status: 0, stderr: '' });
    const restored = openStore(dataDir);
    expect(contentsOf(restored)).toEqual(contentsOf(store));
    expect(readFileSync(path.join(dataDir, 'models', 'abc', 'finder.onnx'), 'utf8')).toBe('weights');
    expect((await verifyLot(restored, lotId)).state).toBe('intact');
    expect(statSync(path.join(dataDir, 'lyco.db')).mode & 0o077).toBe(0);
    expect(readdirSync(drive, { recursive: true }).filter((name) => name.includes('key'))).toEqual([]);
    // Now that the station has a PIN, going back needs it.
    expect(lyco(['backup', 'restore', drive], dataDir).stderr).toContain('The PIN of QA 1 is needed');
  });

  it('copies only new photos, and holds one moment while trays are saved', async () => {
    const { store, lotId, photoOf } = await station();
    await backUp(store);
    await photoOf();
    const bench = openStore(store.dataDir);
    let saving: Promise<unknown> | undefined;
    const second = await backUp(store, () => {
      saving ??= addTray(bench, lotId);
    });
    await saving;
    expect(second).toMatchObject({ photos: 3, copiedPhotos: 1, lostPhotos: 0 });
    expect(await verifyBackup(second.path)).toEqual({ photos: 3, lostPhotos: 0 });
  });

  it('finds a damaged photo, and within 32 days mends it on either side', async () => {
    const { store, clock, photos } = await station();
    const [first, whole] = [await backUp(store), contentsOf(store).photos];
    spoil(photosBeside(first.path).fileOf(photos[0]));
    spoil(store.photos.fileOf(photos[1]));
    expect(lyco(['backup', 'verify'], store.dataDir)).toMatchObject({
      status: 1,
      stderr: 'Photos that are missing or damaged: 1.\n',
    });
    for (const sha256 of photos) {
      clock.ms = (32 * 700 + Number.parseInt(sha256.slice(0, 2), 16)) * DAY_MS;
      await backUp(store);
    }
    expect(await verifyBackup(first.path)).toMatchObject({ lostPhotos: 0 });
    expect(contentsOf(store).photos).toEqual(whole);
  });

  it('keeps the newest 7 and one a month, and never another station’s or the newest under a wrong clock', async () => {
    const [{ store, drive, clock }, other] = [await station(), await station({ withFolder: false })];
    await setBackupFolder(other.store.dataDir, drive);
    await backUp(other.store);
    const days = ['01-05', '01-20', '02-01', '03-01', '03-02', '03-03', '03-04', '03-05', '03-06', '03-07'];
    for (const day of [...days.map((each) => `2027-${each}`), '2001-01-01']) {
      clock.ms = Date.parse(day);
      await backUp(store);
    }
    const kept = await knownBackups(store.dataDir);
    expect(
      kept
        .filter(({ isOwn }) => isOwn)
        .map(({ createdAt }) => createdAt.slice(5, 10))
        .reverse(),
    ).toEqual(['01-01', '01-20', '02-01', ...days.slice(4)]);
    expect(kept.filter(({ isOwn }) => !isOwn)).toHaveLength(1);
    expect(await newestBackup(store.dataDir)).toMatch(/-11$/);
    await expect(newestBackup(scratchFolder(), drive)).rejects.toThrow('several stations');
  });

  it('runs by itself once a day, and into the data folder while the drive is away', async () => {
    const { store, drive, clock } = await station();
    const places = async () => (await knownBackups(store.dataDir)).map(({ place }) => place).sort();
    renameSync(drive, `${drive} away`);
    mkdirSync(drive);
    for (const _ of [1, 2]) await expect(backUpIfDue(store)).rejects.toThrow('Plug its drive in');
    expect([await places(), readdirSync(drive)]).toEqual([['local'], []]);
    renameSync(`${drive} away`, drive);
    for (const _ of [1, 2]) await backUpIfDue(store);
    expect([await places(), readBackupSettings(store.dataDir).failure]).toEqual([['chosen', 'local'], null]);
    clock.ms -= 3 * DAY_MS;
    await backUpIfDue(store);
    expect(await places()).toHaveLength(3);
  });

  it('leaves nothing when cancelled, and refuses a folder inside the data folder', async () => {
    const { store, drive } = await station();
    const meter = new Meter();
    meter.cancel();
    await expect(backUp(store, meter.report)).rejects.toMatchObject({ code: 'cancelled' });
    expect(readdirSync(path.join(drive, 'Lyco backup', 'snapshots'))).toEqual([]);
    await expect(setBackupFolder(store.dataDir, path.join(store.dataDir, 'photos'))).rejects.toThrow(
      'would be lost with it',
    );
  });

  it('does not take a damaged database for a good one, and goes back from it without a PIN', async () => {
    const { store } = await station();
    await savePin(store, { name: 'QA 1', pin: '2468' }, null);
    const good = await backUp(store);
    const page = store.db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'captures'").pluck().get();
    store.db.close();
    spoil(path.join(store.dataDir, 'lyco.db'), (page - 1) * 4096);
    expect(lyco(['backup'], store.dataDir).status).toBe(1);
    expect((await knownBackups(store.dataDir)).map((each) => each.path)).toEqual([good.path]);
    expect(lyco(['backup', 'restore'], store.dataDir).status).toBe(0);
    expect(openStore(store.dataDir).db.pragma('integrity_check', { simple: true })).toBe('ok');
  });
});

describe('restore', () => {
  it('under a running station keeps what it replaces, so that it can be undone', async () => {
    const { store, photoOf } = await station();
    const [backup, before] = [await backUp(store), contentsOf(store)];
    await photoOf();
    const after = contentsOf(store);
    const { replaced } = await restoreBackup(store.dataDir, backup.path);
    expect(contentsOf(store).rows).toEqual(before.rows);
    await restoreBackup(store.dataDir, replaced);
    expect(contentsOf(store)).toEqual(after);
  });

  it('is the way on from a database that does not open, with no folder ever chosen', async () => {
    const { store } = await station({ withFolder: false });
    await backUp(store);
    const before = contentsOf(store);
    store.db.close();
    writeFileSync(path.join(store.dataDir, 'lyco.db'), 'not a database, but kept');
    await expect(restoreBackup(store.dataDir, await newestBackup(store.dataDir), undefined, true)).rejects.toThrow(
      'while Lyco runs',
    );
    const { stdout } = lyco(['backup', 'restore'], store.dataDir);
    expect(readFileSync(path.join(/is in (.*)\./.exec(stdout)[1], 'lyco.db'), 'utf8')).toBe('not a database, but kept');
    expect(contentsOf(openStore(store.dataDir))).toEqual(before);
  });

  it('refuses an altered backup, or one that names a file outside it, and changes nothing', async () => {
    const { store, photoOf } = await station();
    const [altered, escaping] = [await backUp(store), await backUp(store)];
    await photoOf();
    const before = contentsOf(store);
    spoil(path.join(altered.path, 'lyco.db'), 9000);
    const manifest = path.join(escaping.path, 'backup.json');
    writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"files": {}', '"files": {"models/../../x": ""}'));
    await expect(restoreBackup(store.dataDir, altered.path)).rejects.toThrow('lyco.db is damaged or missing');
    await expect(restoreBackup(store.dataDir, escaping.path)).rejects.toThrow('backup.json is damaged or missing');
    expect(contentsOf(store)).toEqual(before);
  });
});

describe('expiry', () => {
  it('is off until set, then takes only old frames that no signed or recent tray needs', async () => {
    const { store, lotId, clock, photos, photoOf } = await station({ withFolder: false });
    const [signed, reopened] = [newLot(store, 'signed'), newLot(store, 'reopened')];
    const evidence = [await photoOf(signed), await photoOf(reopened)];
    for (const id of [signed, reopened]) await signLot(store, id, { by: 'QA 1', remark: '' });
    reopenLot(store, reopened, 'QA 1', 'More fruit');
    evidence.push(await photoOf(reopened));
    clock.ms += 31 * DAY_MS;
    const recent = [
      await photoOf(lotId),
      await photoOf(newLot(store, 'again'), { photo: await store.photos.read(photos[0]) }),
    ];
    const [before, bytes] = [contentsOf(store), statSync(store.photos.fileOf(photos[1])).size];
    expect(await expireFrames(store)).toEqual({ count: 0, bytes: 0 });

    const rule = { days: 30, onlyBackedUp: false };
    expect(previewExpiry(store, rule)).toEqual({ count: 1, bytes });
    writePreference(store, 'expiry', rule);
    expect(await expireFrames(store)).toEqual({ count: 1, bytes });
    const { rows, photos: left } = contentsOf(store);
    expect(left).toEqual([...evidence, ...recent].sort());
    expect({ ...rows, settings: 0, expired_photos: 0 }).toEqual({ ...before.rows, settings: 0, expired_photos: 0 });
    expect(diskUse(store)).toMatchObject({ photos: 5, expiredPhotos: 1 });
    expect(await backUp(store)).toMatchObject({ photos: 5, lostPhotos: 0 });
  });

  it('by default waits until the backup folder holds the frame intact', async () => {
    const { store, clock, photos } = await station();
    writePreference(store, 'expiry', { days: 30, onlyBackedUp: true });
    clock.ms += 31 * DAY_MS;
    expect((await expireFrames(store)).count).toBe(0);
    spoil(photosBeside((await backUp(store)).path).fileOf(photos[0]));
    await expireFrames(store);
    expect(contentsOf(store).photos).toEqual([photos[0]]);
  });

  it('needs the PIN to be set, but not to be previewed', async () => {
    const { store } = await station();
    await savePin(store, { name: 'QA 1', pin: '2468' }, null);
    expect(lyco(['disk', 'expire', '--after', '30'], store.dataDir).stderr).toContain('The PIN of QA 1 is needed');
    expect(lyco(['disk', 'expire', '--after', '30', '--preview'], store.dataDir).stdout).toContain(
      'would be deleted now: 0',
    );
    expect(lyco(['disk'], store.dataDir).stdout).toContain('No frame expires');
  });

  it('sweeps a part-written photo only once it is old', async () => {
    const { store, photos } = await station();
    const [old, fresh] = photos.map((sha256) => `${store.photos.fileOf(sha256)}.1.partial`);
    for (const file of [old, fresh]) writeFileSync(file, '');
    for (const file of [old, store.photos.fileOf(photos[0])]) utimesSync(file, 0, 0);
    await sweepScratch(store.dataDir);
    expect([old, fresh, store.photos.fileOf(photos[0])].map(existsSync)).toEqual([false, true, true]);
  });
});
