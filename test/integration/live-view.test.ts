import { expect, it } from 'vitest';
import type { LiveUpdate } from '@/contract/live';
import { resize } from '@/core/picture/crop';
import { seededRandom } from '@/core/random';
import { LiveView } from '@/main/engine/vision/live-view';
import { layTray, paintTray } from '@/simulator/tray';
import { openGrader } from '../support/real-fruit';

it('keeps each moving fruit’s track and label, and asks for nothing more once the bench is still and measured', async () => {
  const grader = await openGrader();
  const view = new LiveView(grader.networks);
  const fruits = layTray(seededRandom(1)).slice(0, 2);
  const updates: LiveUpdate[] = [];
  for (let step = 0; step < 30; step++) {
    const [nowMs, shift] = [1000 + 100 * step, 20 * Math.min(step, 20)];
    const full = paintTray(fruits.map((fruit) => ({ ...fruit, centre: [fruit.centre[0] + shift, fruit.centre[1]] })));
    const update = await view.see(resize(full, { width: 640, height: 360 }), nowMs);
    if (update.wantsFullFrame) {
      view.showGraded(
        await grader.grade(full, { convention: 'down', presentation: 'whole' }),
        full.width,
        view.scene,
        nowMs,
      );
    }
    updates.push(update);
  }
  const labels = updates.slice(1).map((update) =>
    update.fruits
      .map(({ trackId, measured }) => `${trackId} ${measured?.ripeness}`)
      .sort()
      .join(),
  );
  expect([...new Set(labels)]).toEqual([expect.stringMatching(/^1 [\w-]*ripe,2 [\w-]*ripe$/)]);
  expect(updates.slice(-5).some(({ wantsFullFrame }) => wantsFullFrame)).toBe(false);
});
