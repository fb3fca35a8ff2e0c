/** Whole shifts through the real networks. LYCO_SHIFT_FRUIT and LYCO_SHIFT_SEED make them longer, or other ones. */
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '@/core/random';
import { segment } from '@/main/engine/vision/segment';
import { realCutouts } from '../support/dense-tray';
import { BENCH, benchFile, benchLabels } from '../support/photos';
import { openGrader } from '../support/real-fruit';
import { HEIGHT } from '../support/shift/camera';
import { flowShift, parade } from '../support/shift/flow-script';
import { Cast, type Script } from '../support/shift/moves';
import { frameDropper, openShift } from '../support/shift/run-shift';
import { type Placed, spriteOf } from '../support/shift/sprites';
import { trayShift } from '../support/shift/tray-script';

const FRUIT = Number(process.env.LYCO_SHIFT_FRUIT ?? 100);
const SEED = Number(process.env.LYCO_SHIFT_SEED ?? 1);
const SCRIPTS = { tray: trayShift, flow: flowShift };
const MODES = ['tray', 'flow'] as const;

async function expectCountedOnce(mode: 'tray' | 'flow', cast: Cast, script: Script, what: string): Promise<void> {
  const shift = await openShift(mode);
  await shift.play(script, frameDropper(cast.random));
  const { fruit, missed, extra } = await shift.audit();
  console.log(
    `${what}, ${mode} mode: of ${fruit} fruit, ${missed.length} missed and ${extra.length} counted twice or false`,
  );
  expect(fruit).toBe(cast.count);
  expect(missed.length + extra.length).toBeLessThanOrEqual(fruit / 500);
}

describe('with hands, nudges and dropped frames', { timeout: 300_000 + 1000 * FRUIT }, () => {
  it.each(MODES)('%s mode counts each drawn fruit once', async (mode) => {
    const cast = await Cast.of(seededRandom(SEED));
    await expectCountedOnce(mode, cast, SCRIPTS[mode](cast, FRUIT), 'Drawn fruit');
  });

  it.skipIf(!BENCH).each(MODES)('%s mode counts each fruit cut from a real photo once', async (mode) => {
    const cutouts = await realCutouts((await openGrader()).networks);
    const cast = await Cast.of(seededRandom(SEED), [await Promise.all(cutouts.map((each) => spriteOf(each, 150)))]);
    await expectCountedOnce(mode, cast, SCRIPTS[mode](cast, FRUIT / 3), 'Real cut-outs');
  });

  it.skipIf(!BENCH)('flow mode counts the fruit of whole real photos that cross the frame', async () => {
    const cast = await Cast.of(seededRandom(SEED), []);
    const single = benchLabels().filter(
      ({ fruit_count, source }) => fruit_count === 1 && !['ramzdhani', 'pmalfa'].includes(source),
    );
    const stride = Math.ceil(single.length / (FRUIT / 8));
    const { networks } = await openGrader();
    const photos: Placed[] = [];
    for (const { file_name } of single.filter((_, i) => (i + SEED) % stride === 0)) {
      const sprite = await spriteOf(await sharp(benchFile(file_name)).png({ compressionLevel: 0 }).toBuffer(), 480);
      // Where its one fruit lies is needed only to tell which photo a record is of.
      const [{ box }] = await segment(networks, sprite);
      const [dx, dy] = [box[0] + (box[2] - sprite.width) / 2, box[1] + (box[3] - sprite.height) / 2];
      photos.push({ sprite, x: 0, y: HEIGHT / 2, size: 480, turn: 0, fruit: [cast.newFruit(dx / 480, dy / 480)] });
    }
    await expectCountedOnce('flow', cast, parade(photos, 0.8), 'Real photos');
  });
});
