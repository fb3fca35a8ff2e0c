import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { LycoError } from '@/contract/errors';
import type { ReopeningStatement, Revision, RevisionStatement } from '@/contract/signing';
import { gatherReport } from '../reports/gather';
import { renderReport } from '../reports/render';
import { sha256Of } from '../sha256';
import { found } from '../store/database';
import { refuseChangedLot, stateOfLot } from '../store/lot-facts';
import { getLotHead } from '../store/lots';
import { refuseSignedLot } from '../store/signed-lots';
import type { Store } from '../store/store';
import { fingerprintOf, seal, stationKey } from './keys';
import { checkPhoto } from './photo-check';
import { photosNamedBy, type Records, tablesOfLot } from './records';
import { listRevisions, packContents, revisionRows } from './revisions';

async function intactPhotos(store: Store, hashes: string[]): Promise<string[]> {
  const intact: string[] = [];
  for (const sha256 of hashes) {
    const state = await checkPhoto(store, sha256);
    if (state === 'intact') intact.push(sha256);
    if (state === 'altered') {
      throw new LycoError('altered', `Photo ${sha256} has been altered, so the lot was not signed. Restore it first.`);
    }
  }
  return intact;
}

const lastRevision = (store: Store, lotId: string) => found(listRevisions(store, lotId).at(-1), 'revision');

export interface Signing {
  by: string;
  remark: string;
  /** That of the lot as the signer saw it. */
  state?: string;
}

export async function signLot(store: Store, lotId: string, { by, remark, state: seen }: Signing): Promise<Revision> {
  const { db } = store;
  const { code: lotCode } = getLotHead(store, lotId);
  refuseSignedLot(store, lotId);
  const state = seen ?? stateOfLot(store, lotId);
  refuseChangedLot(store, lotId, state);
  const tables = tablesOfLot(store, lotId);
  const data = await gatherReport(store, lotId);
  const { verdict, fruit } = data.record.summary;
  if (!fruit) throw new LycoError('no-fruit', 'This lot has no fruit yet.');

  const named = photosNamedBy(tables);
  const photos = await intactPhotos(store, named);
  const records = JSON.stringify({ format: 1, tables, photos } satisfies Records);
  const [key, before] = [stationKey(store), revisionRows(store, lotId).at(-1)];
  const head = {
    ...({ kind: 'lyco-revision', format: 1 } as const),
    ...{ revisionId: randomUUID(), at: store.now(), by, station: hostname(), lotId, lotCode, remark, verdict, fruit },
    number: (before?.number ?? 0) + 1,
    previous: before ? sha256Of(before.statement) : null,
    recordsSha256: sha256Of(records),
  };
  const signature = {
    ...head,
    fingerprint: fingerprintOf(key.publicKey),
    photos: photos.length,
    photosNotKept: named.length - photos.length,
  };
  const reports = { en: renderReport(data, 'en', signature), 'zh-TW': renderReport(data, 'zh-TW', signature) };
  const reportSha256 = { en: sha256Of(reports.en), 'zh-TW': sha256Of(reports['zh-TW']) };
  const sealed = seal(key, { ...head, reportSha256 } satisfies RevisionStatement);
  const body = await packContents({ records, reports });

  const save = db.transaction(() => {
    // The bench may have saved a tray while the photos were being read.
    refuseChangedLot(store, lotId, state);
    db.prepare(
      `INSERT INTO revisions (id, lot_id, number, statement, signature, public_key, body)
       VALUES (@revisionId, @lotId, @number, @statement, @signature, @publicKey, @body)`,
    ).run({ ...head, ...sealed, body });
    const keep = db.prepare('INSERT INTO revision_photos (revision_id, photo_sha256) VALUES (?, ?)');
    for (const sha256 of photos) keep.run(head.revisionId, sha256);
  });
  save.immediate();
  return lastRevision(store, lotId);
}

/** The revision stays as it is. Signing again makes the next one. */
export function reopenLot(store: Store, lotId: string, by: string, reason: string): Revision {
  const reopen = store.db.transaction(() => {
    const last = revisionRows(store, lotId).at(-1);
    if (!last || last.reopening)
      throw new LycoError('bad-input', `Lot ${getLotHead(store, lotId).code} is not signed.`);
    const statement: ReopeningStatement = {
      kind: 'lyco-reopening',
      format: 1,
      ...{ revisionId: last.id, at: store.now(), by, station: hostname(), reason },
    };
    store.db
      .prepare(
        `INSERT INTO reopenings (revision_id, statement, signature, public_key)
         VALUES (@id, @statement, @signature, @publicKey)`,
      )
      .run({ id: last.id, ...seal(stationKey(store), statement) });
  });
  reopen.immediate();
  return lastRevision(store, lotId);
}
