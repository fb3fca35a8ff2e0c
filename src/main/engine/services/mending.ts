import { LycoError } from '@/contract/errors';
import type { Author } from '@/contract/lot-history';
import type { StoredFruit } from '@/contract/lots';
import type { BenchAction, Mend, Tray } from '@/contract/mending';
import { judgedAgain } from '@/core/grading/given-stage';
import { judge } from '@/core/grading/grade';
import { nextAction, recordAction, setActionUndone } from '../store/bench-actions';
import { getCapture, moveCapture, setCaptureUndone } from '../store/captures';
import { fruitOfCapture, getFruit, lotOfFruit, saveCorrected } from '../store/fruit';
import { getLotHead } from '../store/lots';
import { readSettings } from '../store/settings';
import { setupOfFruit } from '../store/setups';
import { refuseSignedLot } from '../store/signed-lots';
import { specificationOfLot } from '../store/specifications';
import type { Store } from '../store/store';
import { capturesOfTray } from '../store/trays';

function operatorOf(store: Store): Author {
  return { by: readSettings(store).operator };
}

function applyMend(store: Store, fruitId: string, mend: Mend, author = operatorOf(store)): StoredFruit {
  const before = getFruit(store, fruitId);
  if (before.leftOut === 'replaced')
    throw new LycoError('bad-input', 'A better view has replaced this record. Mend that one.');
  const fruit = { ...before, ...mend };
  const removal = mend.leftOut ? 'remove' : 'restore';
  const change = {
    kind: mend.leftOut === before.leftOut ? 'defect' : removal,
    ...author,
  } as const;
  return saveCorrected(store, change, { ...fruit, conformity: judge(fruit, setupOfFruit(store, fruit).specification) });
}

/** Only the operator's own changes can be undone at the bench. */
export function mendFruit(store: Store, fruitId: string, changes: Partial<Mend>, author?: Author): StoredFruit {
  return store.db
    .transaction(() => {
      const { defect, leftOut } = getFruit(store, fruitId);
      const [before, after] = [
        { defect, leftOut },
        { defect, leftOut, ...changes },
      ];
      if (!author) recordAction(store, lotOfFruit(store, fruitId), { kind: 'mend', fruitId, before, after });
      return applyMend(store, fruitId, after, author);
    })
    .immediate();
}

/** The fruit that count, of a capture's tray. */
export function fruitOfTray(store: Store, captureId: string): StoredFruit[] {
  return capturesOfTray(store, captureId)
    .filter((id) => !getCapture(store, id).undoneAt)
    .flatMap((id) => fruitOfCapture(store, id))
    .filter(({ leftOut }) => !leftOut);
}

export function trayOf(store: Store, captureId: string): Tray {
  const { id: lotId, code: lotCode, simulated } = getLotHead(store, getCapture(store, captureId).lotId);
  return {
    captureId,
    lotId,
    lotCode,
    simulated,
    fruit: fruitOfTray(store, captureId).filter(({ cutOff }) => !cutOff).length,
  };
}

/** The fruit are judged again, under the specification of the lot that they join. */
function applyMove(store: Store, captureId: string, lotId: string, { by, reason } = operatorOf(store)): void {
  const [from, to] = [getLotHead(store, getCapture(store, captureId).lotId), getLotHead(store, lotId)];
  if (from.id === to.id) throw new LycoError('bad-input', `The tray is already in lot ${to.code}.`);
  for (const { id } of [from, to]) refuseSignedLot(store, id);
  const under = specificationOfLot(store, lotId);
  const change = {
    kind: 'move',
    by,
    reason: [`${from.code} → ${to.code}`, reason].filter(Boolean).join(': '),
  } as const;
  for (const id of capturesOfTray(store, captureId)) {
    moveCapture(store, id, lotId, under?.id ?? null);
    for (const fruit of fruitOfCapture(store, id)) {
      saveCorrected(store, change, judgedAgain(fruit, under?.specification));
    }
  }
}

export function moveTray(store: Store, captureId: string, to: string, author?: Author): Tray {
  const from = getCapture(store, captureId).lotId;
  const { lotId, simulatedLotId } = readSettings(store);
  store.db
    .transaction(() => {
      applyMove(store, captureId, to, author);
      // Undo works in the lot that is open, so the move is listed there.
      if (!author)
        recordAction(store, [lotId, simulatedLotId].includes(to) ? to : from, { kind: 'move', captureId, from, to });
    })
    .immediate();
  return trayOf(store, captureId);
}

function apply(store: Store, lotId: string, action: BenchAction, isUndo: boolean): boolean {
  const id = action.kind === 'mend' ? getFruit(store, action.fruitId).captureId : action.captureId;
  const capture = getCapture(store, id);
  if (action.kind === 'move') {
    if (capture.lotId !== (isUndo ? action.to : action.from)) return false;
    applyMove(store, id, isUndo ? action.from : action.to);
    return true;
  }
  if (capture.lotId !== lotId) return false;
  if (action.kind === 'mend') applyMend(store, action.fruitId, isUndo ? action.before : action.after);
  else if (!!capture.undoneAt === isUndo) return false;
  else setCaptureUndone(store, id, isUndo);
  return true;
}

/** Undoes or redoes one action. Those that were overtaken elsewhere, as by a move from another lot, are passed over. */
export function stepThroughActions(store: Store, lotId: string, step: 'undo' | 'redo'): BenchAction['kind'] {
  return store.db
    .transaction(() => {
      for (let next = nextAction(store, lotId, step); next; next = nextAction(store, lotId, step)) {
        setActionUndone(store, next.sequence, step === 'undo');
        if (apply(store, lotId, next.action, step === 'undo')) return next.action.kind;
      }
      throw new LycoError(
        'not-found',
        step === 'undo' ? 'There is nothing to undo in this lot.' : 'There is nothing to redo in this lot.',
      );
    })
    .immediate();
}
