/** Runs `lyco evaluate` on the real bench photos, on spoilt copies of them, and on dense trays cut from them. */
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { DEGRADATIONS } from '@/contract/calls/models';
import { boxAround } from '@/core/geometry/box';
import { times } from '@/core/numbers';
import type { Scores } from '@/core/segmentation/scoring/scorer';
import { textTable } from '@/main/cli/text-table';
import { openNetworks } from '@/main/engine/vision/networks';
import { composeTray, placeInTray, realCutouts } from '../support/dense-tray';
import { lyco, scratchFolder } from '../support/lyco';
import { BENCH, NO_PHOTOS } from '../support/photos';

const FRUIT = 100;
const PITCHES_PX = [40, 45, 50, 60, 70, 85, 100, 120].flatMap((pitch) => [pitch, pitch, pitch]);

async function writeTrays(): Promise<string> {
  const [folder, cutouts] = [scratchFolder(), await realCutouts(await openNetworks('bench', 'cpu'))];
  const images = PITCHES_PX.map((pitchPx, id) => ({ id, file_name: `${pitchPx}px-${id}.jpg` }));
  for (const { id, file_name } of images) {
    await writeFile(path.join(folder, file_name), await composeTray(cutouts, FRUIT, PITCHES_PX[id], 100 + id));
  }
  const annotations = PITCHES_PX.flatMap((pitchPx, id) =>
    times(FRUIT, (i) => ({ image_id: id, category_id: 1, bbox: boxAround(placeInTray(i, FRUIT, pitchPx), pitchPx) })),
  );
  const categories = [{ id: 1, name: 'tomato' }];
  await writeFile(path.join(folder, 'labels.json'), JSON.stringify({ images, annotations, categories }));
  return folder;
}

function row(name: string, ...args: string[]): (string | number)[] {
  const { status, stdout, stderr } = lyco(['evaluate', '--json', ...args]);
  if (status) throw new Error(stderr);
  const { exactCounts, photos, matched, labelled, extra }: Scores = JSON.parse(stdout);
  return [name, `${exactCounts} of ${photos}`, `${matched} of ${labelled}`, extra];
}

if (BENCH) {
  const photos = BENCH;
  const rows = [
    row('Bench photos', photos),
    ...DEGRADATIONS.map((how) => row(`Bench photos, ${how}`, photos, '--degrade', how)),
    row('Dense trays', await writeTrays()),
  ];
  console.log(textTable([['Set', 'Exact count', 'Boxes matched', 'Unmatched finds'], ...rows]));
} else console.log(`Skipped: ${NO_PHOTOS}`);
