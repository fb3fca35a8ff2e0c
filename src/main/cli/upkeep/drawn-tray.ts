import type { Picture } from '@/core/picture/picture';
import { seededRandom } from '@/core/random';
import { layTray, paintTray } from '@/simulator/tray';

/** Twelve simulated fruit, for checks on a computer that has no photos. */
export function drawnTray(seed: number): Picture {
  return paintTray(layTray(seededRandom(seed), 'whole'));
}
