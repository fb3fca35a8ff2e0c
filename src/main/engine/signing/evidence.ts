import sharp from 'sharp';
import { LycoError } from '@/contract/errors';
import { LANGUAGES } from '@/contract/locales/languages';
import type { Store } from '../store/store';
import { keyObjectOf } from './keys';
import { type OpenedRevision, photosOfRevision } from './revisions';

/** A revision as plain files, byte for byte as they were signed, so that OpenSSL can check them without Lyco. */
export async function* evidenceFiles(
  store: Store,
  revision: OpenedRevision,
): AsyncGenerator<[name: string, bytes: string | Uint8Array]> {
  const { row, records, reports } = revision;
  yield ['statement.json', row.statement];
  yield ['statement.sig', Buffer.from(row.signature, 'base64')];
  yield ['station-key.pub.pem', keyObjectOf(row.publicKey).export({ type: 'spki', format: 'pem' })];
  yield ['records.json', records];
  for (const language of LANGUAGES) yield [`report.${language}.html`, reports[language]];
  for (const { sha256 } of photosOfRevision(revision)) {
    const photo = await store.photos.readIntact(sha256);
    if (!photo) throw new LycoError('altered', `Photo ${sha256} is missing or altered, so the evidence is not whole.`);
    yield [`${sha256}.${(await sharp(photo).metadata()).format}`, photo];
  }
}
