import { randomUUID } from 'node:crypto';
import type { Author, LotChange } from '@/contract/lot-history';
import type { Store } from './store';

export function recordLotEvent(
  store: Store,
  lotId: string,
  { by, reason }: Author,
  { kind, ...body }: LotChange,
): void {
  store.db
    .prepare('INSERT INTO lot_events (id, lot_id, kind, made_at, made_by, reason, body) VALUES (?, ?, ?, ?, ?, ?, ?)')
    .run(randomUUID(), lotId, kind, store.now(), by, reason || null, JSON.stringify(body));
}
