import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import { REPEATED_TRAITS, type Repeat, type RepeatQuery, type RepeatResult } from '@/contract/lot-findings';
import type { Author } from '@/contract/lot-history';
import type { Capture } from '@/contract/lots';
import type { TraitId, TraitValues } from '@/core/grading/traits';
import { NOTES, noteOfScore } from '@/core/shape/notes';
import { agreementOf } from '@/core/statistics/agreement';
import { FEWEST_REPEATED, repeatabilityOf } from '@/core/statistics/repeatability';
import { getCalibration } from '../../store/calibrations';
import { capturesOfLot } from '../../store/captures';
import { found } from '../../store/database';
import { recordLotEvent } from '../../store/lot-events';
import { type MeasuredFruit, measuredFruit } from '../../store/lot-facts';
import { getLotHead } from '../../store/lots';
import { refuseSignedLot } from '../../store/signed-lots';
import type { Store } from '../../store/store';

type Reading = TraitValues & { id: string };

/** The stored form. */
interface Readings extends Pick<RepeatResult, 'otherCode' | 'cameras'> {
  pairs: [Reading, Reading][];
}

function resultOf({ otherCode, cameras, pairs }: Readings): RepeatResult {
  const valuesOf = (trait: TraitId) =>
    pairs.flatMap(([{ [trait]: first }, { [trait]: second }]): [number, number][] =>
      first === undefined || second === undefined ? [] : [[first, second]],
    );
  const classOf = (score: number) => NOTES.indexOf(noteOfScore(score));
  return {
    ...{ otherCode, cameras },
    pairs: pairs.map(([first, second]) => [first.id, second.id]),
    traits: REPEATED_TRAITS.flatMap((trait) => {
      const figures = repeatabilityOf(valuesOf(trait));
      return figures ? [{ trait, ...figures }] : [];
    }),
    note: agreementOf(
      valuesOf('blossomScore').map(([first, second]) => [classOf(first), classOf(second)]),
      NOTES.length,
    ),
  };
}

function capturesWith(store: Store, lotId: string, fruit: MeasuredFruit[]): Capture[] {
  const ids = new Set(fruit.map(({ captureId }) => captureId));
  return capturesOfLot(store, lotId).filter(({ id }) => ids.has(id));
}

function camerasOf(store: Store, captures: Capture[]): string[] {
  const nameOf = ({ source, sourceName, calibrationId }: Capture) =>
    source !== 'photo' ? sourceName : calibrationId ? getCalibration(store, calibrationId).camera : [];
  return [...new Set(captures.flatMap(nameOf))];
}

/** Fruit are paired by their order alone. Pairing them by likeness would flatter the very figure that is sought. */
function readingsOf(store: Store, { lotId, otherLotId, first }: RepeatQuery): Readings {
  const [lot, other] = [getLotHead(store, lotId), getLotHead(store, otherLotId)];
  if (lot.id === other.id) throw new LycoError('bad-input', 'Place the fruit again into a lot of their own.');
  if (lot.simulated !== other.simulated) throw new LycoError('mixed-lot', 'One lot is simulated and the other real.');
  const again = measuredFruit(store, other.id, REPEATED_TRAITS);
  const before = measuredFruit(store, lot.id, REPEATED_TRAITS).slice(first - 1, first - 1 + again.length);
  if (again.length < FEWEST_REPEATED) {
    throw new LycoError(
      'too-few-examples',
      `Repeatability needs ${FEWEST_REPEATED} fruit, and lot ${other.code} has ${again.length}.`,
    );
  }
  if (before.length < again.length) {
    throw new LycoError(
      'bad-input',
      `Lot ${other.code} has ${again.length} fruit, but lot ${lot.code} has only ${before.length} from fruit ${first} on.`,
    );
  }
  if (before.some(({ presentation }, i) => presentation !== again[i].presentation)) {
    throw new LycoError('bad-input', 'A whole fruit and a cut one are not the same placement.');
  }
  const captures = [capturesWith(store, lot.id, before), capturesWith(store, other.id, again)];
  const photos = new Set(captures[0].map(({ photoSha256 }) => photoSha256));
  if (captures[1].some(({ photoSha256 }) => photos.has(photoSha256))) {
    throw new LycoError('bad-input', 'Both lots hold the same photo. Pick the fruit up and place them again.');
  }
  const reading = ({ id, traits }: MeasuredFruit): Reading => ({ id, ...traits });
  return {
    otherCode: other.code,
    cameras: [camerasOf(store, captures[0]), camerasOf(store, captures[1])],
    pairs: before.map((fruit, i) => [reading(fruit), reading(again[i])]),
  };
}

export function previewRepeat(store: Store, query: RepeatQuery): RepeatResult {
  return resultOf(readingsOf(store, query));
}

export function repeatBetween({ db }: Store, query: RepeatQuery): string | undefined {
  const sql = 'SELECT id FROM standing_repeats WHERE lot_id = @lotId AND other_lot_id = @otherLotId';
  return db.prepare<[object], string>(sql).pluck().get(query);
}

export function addRepeat(store: Store, query: RepeatQuery, by: string): string {
  const { db } = store;
  const [id, readings] = [randomUUID(), readingsOf(store, query)];
  refuseSignedLot(store, query.lotId);
  if (repeatBetween(store, query)) {
    throw new LycoError('already-saved', `Lot ${readings.otherCode} is already on record as a repeat of this one.`);
  }
  db.prepare('INSERT INTO repeats (id, lot_id, other_lot_id, made_at, made_by, body) VALUES (?, ?, ?, ?, ?, ?)').run(
    ...[id, query.lotId, query.otherLotId, store.now(), by, JSON.stringify(readings)],
  );
  return id;
}

/** It leaves the report, and stays in the lot's history. */
export function withdrawRepeat(store: Store, repeatId: string, author: Author): string {
  const lotOf = store.db.prepare<[string], string>('SELECT lot_id FROM standing_repeats WHERE id = ?').pluck();
  const lotId = found(lotOf.get(repeatId), 'repeat');
  refuseSignedLot(store, lotId);
  recordLotEvent(store, lotId, author, { kind: 'withdraw-repeat', repeatId });
  return repeatId;
}

export function listRepeats({ db }: Store, lotId: string): Repeat[] {
  const rows = db.prepare<[string], Pick<Repeat, 'id' | 'madeAt' | 'madeBy'> & { body: string }>(
    'SELECT id, made_at AS madeAt, made_by AS madeBy, body FROM standing_repeats WHERE lot_id = ? ORDER BY made_at',
  );
  return rows.all(lotId).map(({ body, ...row }) => ({ ...row, ...resultOf(JSON.parse(body)) }));
}
