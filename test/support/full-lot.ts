import { mcNemar } from '@/core/learning/mcnemar';
import { scorePredictions } from '@/core/learning/metrics';
import { giveNote } from '@/main/engine/services/desk/corrections';
import { regrade } from '@/main/engine/services/desk/regrade';
import { addRepeat } from '@/main/engine/services/desk/repeats';
import { blindFruit, rescore, startRescoring } from '@/main/engine/services/desk/rescoring';
import { readForest } from '@/main/engine/shape/forest-file';
import { reopenLot, signLot } from '@/main/engine/signing/sign';
import { recordCheck, saveCalibration } from '@/main/engine/store/calibrations';
import { getCapture } from '@/main/engine/store/captures';
import { saveForest } from '@/main/engine/store/forests';
import { setLotDetails } from '@/main/engine/store/lots';
import { saveSpecification } from '@/main/engine/store/specifications';
import type { Store } from '@/main/engine/store/store';
import { addTray, newLot, SPECIFICATION } from './stocked';

const AUTHOR = { by: 'QA 1', reason: 'Checked against the photo' };

/** The default forest's first trees, under a trial of one fruit. */
async function smallForest(store: Store): Promise<string> {
  const { sha256: _, trees, ...forest } = await readForest();
  const scores = scorePredictions([0], [0], 5);
  const trial = { lots: 1, current: scores, candidate: scores, test: mcNemar([0], [0], [0]) };
  return saveForest(store, { ...forest, trees: trees.slice(0, 3) }, trial);
}

/** Lot 番茄-7, signed twice and with a row in every table that travels, and lot 00123, which repeats its fruit. */
export async function fullLot(store: Store): Promise<string> {
  saveSpecification(store, '小蜜', SPECIFICATION);
  const [lotId, otherLotId] = [newLot(store, '番茄-7', '小蜜'), newLot(store, '00123', '小蜜')];
  setLotDetails(store, lotId, { grower: 'Farm 1', plot: '3-4', externalIds: { plot_id: '1E5' } }, AUTHOR);
  const { width, height } = getCapture(store, (await addTray(store, otherLotId, { count: 10 })).id);
  const bare = { matViews: [], flatField: null, marks: [], colour: null };
  const calibration = saveCalibration(store, 'Scanner', {
    width,
    height,
    gauge: { kind: 'flat', mmPerPx: 0.4 },
    ...bare,
  });
  recordCheck(store, calibration.id, { place: 'centre', trueMm: 40, measuredMm: 40.1, passed: true });

  const { fruits } = await addTray(store, lotId, { calibrationId: calibration.id, mmPerPx: null });
  giveNote(store, fruits[0].id, 5, AUTHOR);
  const rescoring = startRescoring(store, lotId, 5, AUTHOR.by);
  const scores = blindFruit(store, rescoring).map(({ id }) => ({ fruitId: id, note: 3, ripeness: 'ripe' }) as const);
  rescore(store, rescoring, scores);
  addRepeat(store, { lotId, otherLotId, first: 1 }, AUTHOR.by);
  await signLot(store, lotId, { by: AUTHOR.by, remark: '' });

  reopenLot(store, lotId, AUTHOR.by, 'A new specification');
  const specificationId = saveSpecification(store, '小蜜', { ...SPECIFICATION, minDiameterMm: 45 }).id;
  await regrade(store, { lotId, specificationId, forest: await smallForest(store) }, AUTHOR);
  await signLot(store, lotId, { by: AUTHOR.by, remark: 'Graded again' });
  return lotId;
}
