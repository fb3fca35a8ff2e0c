import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Presentation } from '@/core/pose/pose';
import { seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { layTray, paintTray } from '@/simulator/tray';

/** A simulated tray of twelve as a JPEG, with the truth about its fruit in reading order. */
export async function drawnTray(seed: number, presentation: Presentation = 'whole') {
  const fruits = layTray(seededRandom(seed), presentation);
  return { fruits, jpeg: await imageOf(paintTray(fruits)).jpeg({ quality: 92 }).toBuffer() };
}

export async function writeDrawnTray(folder: string, name: string, seed: number, presentation?: Presentation) {
  const file = path.join(folder, name);
  const tray = await drawnTray(seed, presentation);
  await writeFile(file, tray.jpeg);
  return { ...tray, file };
}
