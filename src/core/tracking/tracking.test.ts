import { describe, expect, it } from 'vitest';
import type { Lab } from '../colour/lab';
import { times } from '../numbers';
import { blankPicture } from '../picture/picture';
import { seededRandom } from '../random';
import { cellsOf, SceneWatch } from './scene-watch';
import type { Sighting } from './sighting';
import { Tracker } from './tracker';

const FRAME = { width: 640, height: 360 };
const [RED, GREEN]: Lab[] = [
  [42, 50, 35],
  [60, -20, 40],
];
const at = (x: number, colour = RED, width = 50): Sighting => ({ box: [x, 100, width, 50], colour });
const nothing = (frames: number) => times(frames, (): Sighting[] => []);
const belt = (frame: number, lefts = [20, 120, 220, 320]) => lefts.map((x) => at(x + 20 * frame));

describe('the tracker', () => {
  it.each([
    [
      'follows two touching fruit as they move',
      [
        [at(10), at(60)],
        [at(80), at(30)],
      ],
      [2, 1],
    ],
    ['keeps a fruit through a dropped frame', [[at(10)], [], [at(15)]], [1]],
    ['gives a distant fruit a new id', [[at(10)], [at(200)]], [2]],
    ['forgets a fruit that has gone', [[at(10)], [at(10)], ...nothing(31), [at(10)]], [2]],
    [
      'tells a red and a green fruit apart after 2 s under a hand',
      [...times(3, () => [at(100), at(150, GREEN)]), ...nothing(20), [at(128), at(122, GREEN)]],
      [1, 2],
    ],
    [
      'follows a tray that jumps by more than a fruit',
      [belt(0), belt(0), belt(0).map(({ box }) => at(box[0] + 42))],
      [1, 2, 3, 4],
    ],
    [
      'carries a hidden fruit with the belt',
      [...times(3, (i) => belt(i)), ...times(8, (i) => belt(3 + i, [120, 220, 320])), belt(11)],
      [1, 2, 3, 4],
    ],
    [
      'is not held back by the sliver of a fruit that passes under an arm',
      [
        ...times(3, (i) => belt(i)),
        [at(80, RED, 30), ...belt(3, [120, 220, 320])],
        [at(100, RED, 10), ...belt(4, [120, 220, 320])],
        belt(5, [120, 220, 320]),
        belt(6),
      ],
      [1, 2, 3, 4],
    ],
  ])('%s', (_name, frames, expected) => {
    const tracker = new Tracker();
    const tracks = frames.map((seen, i) => {
      const now = tracker.update(seen, FRAME, i * 100);
      tracker.takeEnded(FRAME, () => false);
      return now;
    });
    expect(tracks.at(-1)?.map(({ id }) => id)).toEqual(expected);
  });

  it('holds no more tracks after an hour of fruit than are in view', () => {
    const tracker = new Tracker();
    let ended = 0;
    for (let frame = 0; frame < 36_000; frame++) {
      tracker.update(
        times(6, (i) => at(((20 * frame) % 100) + 100 * i)),
        FRAME,
        frame * 100,
      );
      ended += tracker.takeEnded(FRAME, () => false).length;
    }
    expect(tracker.tracks.length).toBeLessThan(8);
    expect(ended).toBe(36_000 / 5 - 1);
  });
});

describe('the scene watch', () => {
  const random = seededRandom(1);
  function noisyFrame(fruitLeft: number) {
    const frame = blankPicture(640, 360);
    frame.data = frame.data.map((_, at) => {
      const [x, y] = [(at >> 2) % 640, Math.floor((at >> 2) / 640)];
      return (x >= fruitLeft && x < fruitLeft + 20 && y > 100 && y < 120 ? 60 : 190) + 40 * (random() - 0.5);
    });
    return frame;
  }

  it('ignores sensor noise, settles, and notices one small fruit creeping', () => {
    const watch = new SceneWatch();
    expect([0, 100, 400].map((ms) => watch.hasChanged(cellsOf(noisyFrame(100)), ms))).toEqual([true, false, false]);
    expect(watch.isSettled(400)).toBe(true);
    expect(times(4, (step) => watch.hasChanged(cellsOf(noisyFrame(101 + step)), 500))).toContain(true);
    expect(watch.isSettled(600)).toBe(false);
  });
});
