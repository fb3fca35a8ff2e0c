import type { ReportQuery } from '@/contract/signing';
import { printPdf } from '../host/host';
import { openRevision } from '../signing/revisions';
import { signedRevisionOf } from '../store/signed-lots';
import type { Store } from '../store/store';
import { withFonts } from './fonts';
import { gatherReport } from './gather';
import { renderReport } from './render';

/** A signed report is never written again: it is the text that was signed. */
export async function lotReport(store: Store, { id, revision, language, format }: ReportQuery): Promise<Buffer> {
  const number = revision ?? signedRevisionOf(store, id);
  const text = number
    ? (await openRevision(store, id, number)).reports[language]
    : renderReport(await gatherReport(store, id), language);
  const html = await withFonts(text);
  return format === 'pdf' ? printPdf(html) : Buffer.from(html);
}
