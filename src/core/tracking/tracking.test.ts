import { describe, expect, it } from 'vitest';
import type { Box } from '../geometry/box';
import { times } from '../numbers';
import { blankPicture } from '../picture/picture';
import { seededRandom } from '../random';
import { SceneWatch } from './scene-watch';
import { Tracker } from './tracker';

describe('the tracker', () => {
  it.each([
    [
      'follows two touching fruit as they move',
      [
        [0, 50],
        [70, 20],
      ],
      [2, 1],
    ],
    ['keeps a fruit through a dropped frame', [[0], [], [5]], [1]],
    ['gives a distant fruit a new id', [[0], [200]], [2]],
    ['forgets a fruit that has left', [[0], ...times(10, (): number[] => []), [0]], [2]],
  ])('%s', (_name, frames, expected) => {
    const tracker = new Tracker();
    const tracks = frames.map((lefts, i) =>
      tracker.update(
        lefts.map((x): Box => [x, 0, 50, 50]),
        i * 100,
      ),
    );
    expect(tracks.at(-1)?.map(({ id }) => id)).toEqual(expected);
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
    expect([0, 100, 400].map((ms) => watch.hasChanged(noisyFrame(100), ms))).toEqual([true, false, false]);
    expect(watch.isSettled(400)).toBe(true);
    expect(times(4, (step) => watch.hasChanged(noisyFrame(101 + step), 500))).toContain(true);
    expect(watch.isSettled(600)).toBe(false);
  });
});
