import type { BenchAction } from '@/contract/mending';
import type { Store } from './store';

const KEPT_FOR_A_LOT = 200;

/** A new action ends the chance to redo the undone ones. */
export function recordAction({ db }: Store, lotId: string, action: BenchAction): void {
  db.prepare(
    `DELETE FROM bench_actions WHERE lot_id = @lotId AND (undone OR sequence <=
       (SELECT sequence FROM bench_actions WHERE lot_id = @lotId AND NOT undone ORDER BY sequence DESC LIMIT 1 OFFSET ${KEPT_FOR_A_LOT}))`,
  ).run({ lotId });
  db.prepare('INSERT INTO bench_actions (lot_id, body) VALUES (?, ?)').run(lotId, JSON.stringify(action));
}

/** What undo or redo would act on next. */
export function nextAction({ db }: Store, lotId: string, step: 'undo' | 'redo') {
  const row = db
    .prepare<[string, number], { sequence: number; body: string }>(
      `SELECT sequence, body FROM bench_actions WHERE lot_id = ? AND undone = ? ORDER BY sequence ${step === 'undo' ? 'DESC' : 'ASC'}`,
    )
    .get(lotId, Number(step === 'redo'));
  return row && { sequence: row.sequence, action: JSON.parse(row.body) as BenchAction };
}

export function setActionUndone({ db }: Store, sequence: number, undone: boolean): void {
  db.prepare('UPDATE bench_actions SET undone = ? WHERE sequence = ?').run(Number(undone), sequence);
}
