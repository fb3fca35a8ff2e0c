import { randomUUID } from 'node:crypto';
import type { CalibrationSummary, RecordedCheck, StoredCalibration } from '@/contract/calibration';
import { LycoError } from '@/contract/errors';
import type { BallCheck, Calibration } from '@/core/calibration/calibration';
import type { Size } from '@/core/picture/picture';
import { found } from './database';
import type { Store } from './store';

type Row = Pick<StoredCalibration, 'id' | 'camera' | 'createdAt'> & { body: string; failedCheck: number };

const ROWS = `SELECT id, camera, created_at AS createdAt, body, EXISTS (
    SELECT 1 FROM checks WHERE NOT passed AND sequence IN (
      SELECT max(sequence) FROM checks WHERE calibration_id = calibrations.id GROUP BY place)
  ) AS failedCheck FROM calibrations`;
const CHECKS_SHOWN = 6;

function ofRow({ body, ...row }: Row): StoredCalibration {
  return { ...JSON.parse(body), ...row, failedCheck: row.failedCheck === 1 };
}

/** Every step makes a new row, so a fruit's calibration never changes under it. */
export function saveCalibration(
  store: Store,
  camera: string,
  { width, height, gauge, matViews, flatField, marks, colour }: Calibration,
): StoredCalibration {
  const [id, body] = [randomUUID(), JSON.stringify({ width, height, gauge, matViews, flatField, marks, colour })];
  store.db
    .prepare('INSERT INTO calibrations (id, camera, width, height, created_at, body) VALUES (?, ?, ?, ?, ?, ?)')
    .run(id, camera, width, height, store.now(), body);
  return getCalibration(store, id);
}

export function getCalibration({ db }: Store, id: string): StoredCalibration {
  return ofRow(found(db.prepare<[string], Row>(`${ROWS} WHERE id = ?`).get(id), 'calibration'));
}

/** The newest for each camera and resolution, newest first. */
export function currentCalibrations({ db }: Store, camera: string | null = null): StoredCalibration[] {
  const newest =
    'SELECT max(sequence) FROM calibrations WHERE camera = coalesce(?, camera) AND NOT imported GROUP BY camera, width, height';
  return db
    .prepare<[string | null], Row>(`${ROWS} WHERE sequence IN (${newest}) ORDER BY sequence DESC`)
    .all(camera)
    .map(ofRow);
}

export function currentCalibration(store: Store, camera: string, size: Size): StoredCalibration | null {
  return (
    currentCalibrations(store, camera).find(({ width, height }) => width === size.width && height === size.height) ??
    null
  );
}

/** For a camera that the user named, where grading without its calibration would be a silent fault. */
export function requiredCalibration(store: Store, camera: string, size: Size): StoredCalibration {
  const calibration = currentCalibration(store, camera, size);
  if (calibration) return calibration;
  const sizes = currentCalibrations(store, camera).map(({ width, height }) => `${width} × ${height}`);
  const why = sizes.length
    ? `is calibrated for ${sizes.join(' and ')}, but this picture is ${size.width} × ${size.height}`
    : 'has no calibration';
  throw new LycoError('bad-calibration', `Camera "${camera}" ${why}.`);
}

export function recordCheck(
  store: Store,
  calibrationId: string,
  { place, trueMm, measuredMm, passed }: BallCheck,
): void {
  store.db
    .prepare(
      'INSERT INTO checks (calibration_id, checked_at, place, true_mm, measured_mm, passed) VALUES (?, ?, ?, ?, ?, ?)',
    )
    .run(calibrationId, store.now(), place, trueMm, measuredMm, Number(passed));
}

function checksOf({ db }: Store, calibrationId: string): RecordedCheck[] {
  const rows = db.prepare<[string, number], Omit<RecordedCheck, 'passed'> & { passed: number }>(
    `SELECT checked_at AS checkedAt, place, true_mm AS trueMm, measured_mm AS measuredMm, passed
     FROM checks WHERE calibration_id = ? ORDER BY sequence DESC LIMIT ?`,
  );
  return rows.all(calibrationId, CHECKS_SHOWN).map((row) => ({ ...row, passed: row.passed === 1 }));
}

function scaleOf({ gauge, matViews }: Calibration): CalibrationSummary['scale'] {
  if (!gauge) return null;
  if (gauge.kind === 'flat') return { by: 'scan', errorMm: null, coverage: 1, heightMm: null };
  const { plane, place } = gauge;
  return {
    by: matViews.length ? 'mat' : 'ruler',
    errorMm: plane.errorMm,
    coverage: Math.min(1, plane.knownReach),
    heightMm: place?.[2] ?? null,
  };
}

export function summarise(store: Store, calibration: StoredCalibration): CalibrationSummary {
  const { id, camera, createdAt, width, height, flatField, marks, colour } = calibration;
  return {
    ...{ id, camera, createdAt, width, height },
    scale: scaleOf(calibration),
    hasFlatField: !!flatField,
    marks: marks.length,
    colour: colour && { error: colour.error },
    checks: checksOf(store, id),
  };
}
