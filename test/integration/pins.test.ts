import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { givePin, requireQa } from '@/main/engine/services/qa-guard';
import { checkPin, pinState, resetPins, savePin } from '@/main/engine/store/pins';
import { openStore } from '@/main/engine/store/store';
import { connect } from '../support/calls';
import { scratchFolder, serveStation } from '../support/lyco';

const FIRST = { name: 'QA 1', pin: '24681357' };
const SECOND = { name: 'QA 2', pin: '97531864' };
const WRONG = { ...FIRST, pin: '0000' };

async function storeWithClock() {
  const clock = { ms: Date.UTC(2030, 0, 1) };
  const store = openStore(scratchFolder(), () => new Date(clock.ms).toISOString());
  await savePin(store, FIRST, null);
  return { store, clock };
}

it('a right PIN lets one action through, in its holder’s name', async () => {
  const { store } = await storeWithClock();
  expect(() => requireQa(store)).toThrow('needs the PIN');
  await givePin(store, { ...FIRST, name: 'qa 1' });
  expect(requireQa(store)).toBe('QA 1');
  expect(() => requireQa(store)).toThrow('needs the PIN');
});

it('five wrong PINs, even at once, bring a wait that doubles, outlasts a restart and is no longer for a clock set back', async () => {
  const { store, clock } = await storeWithClock();
  const answers = await Promise.all(
    Array.from({ length: 9 }, () => checkPin(store, WRONG).catch((error) => error.message)),
  );
  expect(answers.filter((answer) => answer.startsWith('That is not'))).toHaveLength(5);
  await expect(checkPin(openStore(store.dataDir, store.now), FIRST)).rejects.toThrow('Try again in 30 seconds');
  clock.ms += 30_000;
  await expect(checkPin(store, WRONG)).rejects.toThrow('That is not the PIN of QA 1.');
  clock.ms -= 1e10;
  await expect(checkPin(store, FIRST)).rejects.toThrow('Try again in 60 seconds');
  clock.ms += 60_000;
  expect(await checkPin(store, FIRST)).toBe('QA 1');
});

it('a reset takes a day, a right PIN cancels it, and it stays on record', async () => {
  const { store, clock } = await storeWithClock();
  resetPins(store);
  await checkPin(store, FIRST);
  clock.ms += 864e5;
  expect(resetPins(store).holders).toEqual(['QA 1']);
  clock.ms += 864e5 - 1;
  expect(resetPins(store).holders).toEqual(['QA 1']);
  clock.ms += 1;
  expect(resetPins(store).holders).toEqual([]);
  expect(pinState(store).events.map(({ kind }) => kind)).toEqual([
    'reset',
    'reset-asked',
    'reset-cancelled',
    'reset-asked',
    'set',
  ]);
});

it('a new QA name is no way round the PIN, and no file holds a PIN or the address’s secret', async () => {
  const dataDir = scratchFolder();
  const { url, kill } = await serveStation(dataDir);
  onTestFinished(kill);
  const { api } = await connect(url);
  await api.setPin(FIRST);
  await api.addPerson({ name: SECOND.name, role: 'qa' });
  await api.changeSettings({ qaPerson: SECOND.name });
  for (const attempt of [
    () => api.setPin(SECOND),
    () => api.setPin(WRONG),
    () => api.removePin(FIRST),
    () => api.adoptForest({ sha256: null }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'pin-needed' });
  }
  await expect(api.givePin(SECOND)).rejects.toThrow('QA 2 has no PIN');
  await api.givePin({ ...FIRST, pin: '２４６８１３５７' });
  expect((await api.setPin(SECOND)).events[0]).toMatchObject({ kind: 'set', name: 'QA 2', madeBy: 'QA 1' });

  const secret = new URL(url).pathname.replaceAll('/', '');
  await fetch(`${url}photo?lotId=${secret}`, { method: 'POST', body: secret });
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const all = files.map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1')).join();
  expect(['pin-needed', FIRST.pin, SECOND.pin, secret].map((text) => all.includes(text))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it('the command line reads PINs from its input, and guards adopting a forest', () => {
  const dataDir = scratchFolder();
  const run = (args: string[], ...lines: string[]) => {
    const { stdout, stderr } = spawnSync(process.execPath, ['out/main/lyco.js', ...args, '--data-dir', dataDir], {
      input: lines.join('\r\n'),
      encoding: 'utf8',
    });
    return stdout + stderr;
  };
  expect(run(['pin', 'set', 'QA 1'], FIRST.pin, FIRST.pin)).toContain('Have a PIN: QA 1.');
  expect(run(['shape', 'train', '--adopt'])).toContain('The PIN of QA 1 is needed');
  expect(run(['pin', 'set', 'QA 2'], WRONG.pin, SECOND.pin, SECOND.pin)).toContain('That is not the PIN of QA 1');
  expect(run(['pin', 'set', 'QA 2'], FIRST.pin, SECOND.pin, SECOND.pin)).toContain('Have a PIN: QA 1, QA 2.');
  expect(run(['pin', 'remove', 'QA 1'], SECOND.pin)).toContain('Say whose with --qa NAME');
  expect(run(['pin', 'remove', 'QA 1', '--qa', 'QA 2'], SECOND.pin)).toContain('Have a PIN: QA 2.');
});
