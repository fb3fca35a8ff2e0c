import { expect, type Page } from '@playwright/test';
import { PRESETS } from '@/contract/specifications';
import { times } from '@/core/numbers';
import { seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { connect } from '../support/calls';
import { label } from '../support/label';
import { film } from '../support/shift/camera';
import { Cast, shifted } from '../support/shift/moves';
import { drawnSprite, type Placed, spriteOf } from '../support/shift/sprites';
import { cups } from '../support/shift/tray-script';
import { expectAccessible, scan, showPicture, touch } from './bench';
import { choose, fakeCamera, fruitCount, go, press, screenshot, test } from './station';

const random = seededRandom(11);
const crate = times(12, (i) => drawnSprite(random, i ? 0.95 : 0.1));
const png = (things: Placed[]) =>
  imageOf(film(things, 1, 0).picture)
    .png()
    .toBuffer();
const show = (page: Page, things: Placed[]) => showPicture(page, film(things, 1, 0).picture);
const lotButton = (page: Page) => page.locator('.lot-panel .lot-button');
const guidance = (page: Page) => page.locator('.guidance');

async function prepare(page: Page): Promise<void> {
  const { api: engine } = await connect(page.url());
  const byColour = { minDiameterMm: null, maxDiameterMm: null, sizeClasses: [], usdaClasses: [], sampleSize: 40 };
  await engine.saveSpecification({
    variety: 'Pearl',
    specification: { ...PRESETS[0], ...byColour, name: 'Ripe only', stages: ['ripe'] },
  });
  await engine.changeSettings({ convention: 'down' });
}

/** Records the pitch of each note that the page plays. */
async function listen(page: Page): Promise<() => Promise<number[]>> {
  await page.evaluate(() => {
    const heard: number[] = [];
    Object.assign(window, { heard });
    OscillatorNode.prototype.start = function () {
      heard.push(this.frequency.value);
    };
    OscillatorNode.prototype.stop = () => {};
  });
  return () => page.evaluate(() => [...new Set((window as unknown as { heard: number[] }).heard.splice(0))]);
}

test('an operator scans crates, lays out fruit and mends mistakes, and each fruit is counted once', async ({
  open,
}) => {
  const cast = await Cast.of(random, []);
  const tray = cups(cast, crate).map((fruit, i) => ({ ...fruit, sprite: crate[(i + 7) % 12] }));
  const { page } = await open({ args: await fakeCamera(await png([])) });
  await prepare(page);
  const heard = await listen(page);
  await press(page, 'Use a webcam');
  await press(page, 'Operator');
  await page.getByLabel('Name').fill('Operator 1');
  await press(page, 'Add this name');
  await expect(guidance(page)).toContainText('Scan a crate');
  await scan(page, 'A-001');
  await expect(lotButton(page)).toContainText('A-001');
  await screenshot(page, 'operator-variety');
  await press(page, 'Pearl');
  await expect(page.getByRole('status', { name: 'Verdict' })).toHaveText('Measure at least 40 more');
  expect(await heard()).toEqual([660, 990]);

  const careless = [{ ...tray[0], x: 20 }, { ...tray[1], turn: Math.PI }, ...tray.slice(2, 9)];
  await show(page, [...careless, cast.hand(1000, 600)]);
  await expect(guidance(page)).toContainText('Hand in view');
  await show(page, careless);
  await expect(guidance(page)).toContainText('Attend to 2 ringed fruit8 fruit saved · 1 rejected · 1 cut off');
  expect(await heard()).toEqual([660]);
  await screenshot(page, 'operator-attention');
  await show(page, shifted(tray, 25, 8));
  await expect(guidance(page)).toContainText('All counted. Next tray.4 fruit saved · 1 measured again');
  await expect(fruitCount(page)).toHaveText('12');
  expect(await heard()).toEqual([1320]);
  await expectAccessible(page);

  await touch(page, tray[2].x, tray[2].y);
  await expect(page.getByRole('button', { name: 'Crack' })).toBeVisible();
  await screenshot(page, 'operator-mend');
  await expectAccessible(page);
  await page.keyboard.press('1');
  await expect(page.getByRole('region', { name: 'Ripe only' })).toContainText('Accepted10Rejected2');
  await page.keyboard.press('d');
  await press(page, 'Not a fruit');
  await expect(fruitCount(page)).toHaveText('11');
  await screenshot(page, 'operator-mended');
  await press(page, 'Undo');
  await expect(fruitCount(page)).toHaveText('12');

  await page.keyboard.press('m');
  await expect(page.getByText('This tray’s 12 fruit are in lot A-001')).toBeVisible();
  await screenshot(page, 'operator-move');
  await scan(page, 'A-002');
  await expect(fruitCount(page)).toHaveText('0');
  await show(page, [{ sprite: await spriteOf(await label('A-002'), 260), x: 640, y: 360, size: 260, turn: 0.1 }]);
  await expect(lotButton(page)).toContainText('A-002');
  await expect(fruitCount(page)).toHaveText('12');

  await showPicture(page, { ...film([], 1, 0).picture, data: new Uint8Array(1280 * 720 * 4).fill(9) });
  await expect(page.getByRole('alert')).toContainText('Too dark');
});

test('a scan never acts as a shortcut or presses the focused button', async ({ open }) => {
  const { page } = await open({ args: await fakeCamera(await png([])) });
  await press(page, 'Use a webcam');
  await page.getByRole('button', { name: 'Move tray' }).focus();
  for (const [code, under] of [
    ['ml 00123', undefined],
    ['Lot-m1E5', 'caps lock'],
    ['tdA-7', 'input method'],
  ] as const) {
    await scan(page, code, under);
    await expect(lotButton(page).locator('strong')).toHaveText(`Lot ${code}`);
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await page.keyboard.press('Enter');
  await expect(page.getByText('No tray has been captured yet')).toBeVisible();
});

test('a pedal is learnt, a scale is connected, and a lone fruit is stored with its weight', async ({ open }) => {
  const cast = await Cast.of(random, []);
  const { page } = await open({ args: await fakeCamera(await png([cast.fruit(crate, 640, 360)])) });
  await page.evaluate(() => {
    const port = {
      getInfo: () => ({ usbVendorId: 1027, usbProductId: 24577 }),
      close: async () => {},
      async open() {
        const reply = (asked: Uint8Array) =>
          new TextDecoder().decode(asked) === 'Q\r\n' ? 'ST,+00088.20  g\r\n' : 'EC,E01\r\n';
        const transform: TransformerTransformCallback<Uint8Array, Uint8Array> = (asked, out) =>
          out.enqueue(new TextEncoder().encode(reply(asked)));
        const { readable, writable } = new TransformStream({ transform });
        Object.assign(port, { readable, writable });
      },
    };
    Object.defineProperty(navigator, 'serial', {
      value: { requestPort: async () => port, getPorts: async () => [port] },
    });
  });
  await go(page, 'Settings');
  await press(page, 'Learn the pedal’s key');
  await page.keyboard.press('b');
  await expect(page.getByText('The pedal sends B.')).toBeVisible();
  await press(page, 'Connect a scale');
  await expect(page.getByText('Scale not understood')).toBeVisible();
  await choose(page, 'Make', 'A&D');
  await expect(page.getByText('88.20 g')).toBeVisible();
  await screenshot(page, 'settings-hardware');
  await expectAccessible(page);

  await go(page, 'Live');
  await press(page, 'Use a webcam');
  await press(page, 'Pedal only');
  await scan(page, 'W-1');
  await expect(guidance(page)).toContainText('Ready to capture');
  await page.keyboard.press('b');
  await expect(guidance(page)).toContainText('1 fruit saved · 88.20 g');
  await screenshot(page, 'operator-weighed');
});

test('a video file stands in for the camera, and is counted to its last picture', async ({ open }) => {
  const cast = await Cast.of(random, []);
  const { page } = await open();
  const webm = await page.evaluate(
    async (base64) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
      const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
      const recorder = new MediaRecorder(canvas.captureStream(), {
        mimeType: 'video/webm;codecs=vp8',
        videoBitsPerSecond: 8e6,
      });
      const recorded = new Promise<BlobEvent>((resolve) => recorder.addEventListener('dataavailable', resolve));
      recorder.start();
      for (let frame = 0; frame < 10; frame++) {
        canvas.getContext('2d')?.drawImage(picture, 0, 0);
        await new Promise((resume) => setTimeout(resume, 100));
      }
      recorder.stop();
      return [...new Uint8Array(await (await recorded).data.arrayBuffer())];
    },
    (await png(cups(cast, crate))).toString('base64'),
  );
  async function play(name: string, buffer: Buffer, pick: () => Promise<void>): Promise<void> {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), pick()]);
    await chooser.setFiles({ name, buffer, mimeType: 'video/webm' });
  }
  await scan(page, 'V-1');
  await play('notes.webm', Buffer.from('not a video'), () => press(page, 'Play a video file'));
  await expect(page.getByText('This file cannot be played')).toBeVisible();
  await press(page, 'Camera');
  await play('番茄.webm', Buffer.from(webm), () => page.getByRole('option', { name: 'Play a video file' }).click());
  await expect(fruitCount(page)).toHaveText('12');
});
