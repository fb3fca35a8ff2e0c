import type { Geometry, Observation } from '@/core/grading/fruit';
import type { TraitValues } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import { COUNTED_FRUIT } from './fruit';
import type { Store } from './store';

/** A counted fruit without its outline, which is most of the cost of reading one. */
export interface MeasuredFruit {
  id: string;
  captureId: string;
  presentation: Presentation;
  note: Note | null;
  traits: TraitValues;
  hasShape: boolean;
  /** The bench's marks or its check put its size or colour in doubt as it was measured. */
  hadAlarm: boolean;
}

type Row = Pick<MeasuredFruit, 'id' | 'captureId' | 'presentation' | 'note'> & {
  measurements: string;
  blossomScore: number | null;
};

/** In the order in which they were placed, without those cut off by the picture's edge. */
export function measuredFruit({ db }: Store, lotId: string): MeasuredFruit[] {
  const rows = db.prepare<[string], Row>(
    `SELECT fruit.id, capture_id AS captureId, presentation, coalesce(given_note, note) AS note, measurements,
       blossom_score AS blossomScore
     FROM ${COUNTED_FRUIT} WHERE lot_id = ? ORDER BY captures.sequence, position`,
  );
  return rows.all(lotId).flatMap(({ id, captureId, presentation, note, measurements, blossomScore }) => {
    const { size, colour, shape, cutOff, scaleAlarm, weighedG }: Observation & Geometry = JSON.parse(measurements);
    if (cutOff) return [];
    const own = { blossomScore: blossomScore ?? undefined, weighedG };
    const traits = Object.assign(own, size.value, colour.value, shape.value);
    const hadAlarm = !!scaleAlarm || colour.reason === 'light-changed';
    return [{ id, captureId, presentation, note, traits, hasShape: !!shape.value, hadAlarm }];
  });
}

/** Captures after which a size check failed, with none passing in that place of the picture since. */
export function capturesBeforeFailedCheck({ db }: Store, lotId: string): Set<string> {
  const sql = `WITH latest AS (
      SELECT calibration_id, max(checked_at) FILTER (WHERE NOT passed) AS failed_at,
        coalesce(max(checked_at) FILTER (WHERE passed), '') AS passed_at
      FROM checks WHERE calibration_id IN (SELECT calibration_id FROM captures WHERE lot_id = @lotId)
      GROUP BY calibration_id, place)
    SELECT id FROM captures JOIN latest USING (calibration_id)
    WHERE lot_id = @lotId AND taken_at > passed_at AND taken_at <= failed_at`;
  return new Set(db.prepare<[object], string>(sql).pluck().all({ lotId }));
}
