import { shuffle } from 'd3-array';
import { LycoError } from '@/contract/errors';
import type { BlindFruit, Rescoring, Score } from '@/contract/lot-findings';
import { RIPENESS } from '@/core/colour/ripeness';
import { stagesOf } from '@/core/grading/grade';
import { NOTES } from '@/core/shape/notes';
import { agreementOf } from '@/core/statistics/agreement';

import { found } from '../../store/database';
import { getFruit, hasFruit } from '../../store/fruit';
import { measuredFruit } from '../../store/lot-facts';
import {
  getRescoring,
  insertRescoring,
  rescoringsOfLot,
  type StoredRescoring,
  saveScore,
} from '../../store/rescorings';
import { refuseSignedLot } from '../../store/signed-lots';
import { specificationOfLot } from '../../store/specifications';
import type { Store } from '../../store/store';

const FEWEST_RESCORED = 5;

const isFinished = ({ sample }: StoredRescoring) => sample.every(({ given }) => given);

/** Draws a random sample, or takes all of a smaller lot. The station's own calls are kept, never corrected ones. */
export function startRescoring(store: Store, lotId: string, count: number, by: string): string {
  refuseSignedLot(store, lotId);
  const spec = specificationOfLot(store, lotId)?.specification;
  const sample: (Score & { id: string })[] = [];
  for (const { id } of shuffle(measuredFruit(store, lotId))) {
    const fruit = getFruit(store, id);
    const station = { note: fruit.blossomEnd?.note ?? null, ripeness: stagesOf(fruit, spec).ripeness };
    if ((station.note || station.ripeness) && sample.push({ id, ...station }) === count) break;
  }
  if (sample.length >= FEWEST_RESCORED) return insertRescoring(store, lotId, by, sample);
  throw new LycoError(
    'too-few-examples',
    `A rescoring needs ${FEWEST_RESCORED} fruit with a note or a stage, and this lot has ${sample.length}.`,
  );
}

export function blindFruit(store: Store, rescoringId: string): BlindFruit[] {
  return getRescoring(store, rescoringId).sample.map(({ id, station, given }) => {
    if (!hasFruit(store, id)) {
      throw new LycoError('not-found', 'Part of this sample has moved to a lot that is not here. Draw a new sample.');
    }

    const asks = { note: !!station.note, ripeness: !!station.ripeness };
    return { id, asks, given };
  });
}

/** A score can be changed until the last one is given, which shows the station's calls. Gives whether it was. */
export function rescore(store: Store, id: string, scores: (Score & { fruitId: string })[]): boolean {
  const save = store.db.transaction(() => {
    const rescoring = getRescoring(store, id);
    refuseSignedLot(store, rescoring.lotId);
    if (isFinished(rescoring)) throw new LycoError('bad-input', 'This rescoring is finished, so its scores stand.');
    for (const { fruitId, ...score } of scores) {
      found(
        rescoring.sample.find((each) => each.id === fruitId),
        'fruit',
      );
      saveScore(store, id, fruitId, score);
    }
    return isFinished(getRescoring(store, id));
  });
  return save.immediate();
}

function agreementOn<Key extends keyof Score>({ sample }: StoredRescoring, key: Key, scale: readonly Score[Key][]) {
  const pairs = sample.flatMap(({ given, station }): [number, number][] =>
    given?.[key] && station[key] ? [[scale.indexOf(given[key]), scale.indexOf(station[key])]] : [],
  );
  return agreementOf(pairs, scale.length);
}

/** Unfinished ones too, so that nobody can drop a sample that is going badly. */
export function listRescorings(store: Store, lotId: string): Rescoring[] {
  return rescoringsOfLot(store, lotId).map((rescoring) => {
    const { id, madeAt, madeBy, sample } = rescoring;
    return {
      ...{ id, madeAt, madeBy },
      total: sample.length,
      scored: sample.filter(({ given }) => given).length,
      result: isFinished(rescoring)
        ? { note: agreementOn(rescoring, 'note', NOTES), ripeness: agreementOn(rescoring, 'ripeness', RIPENESS) }
        : null,
    };
  });
}
