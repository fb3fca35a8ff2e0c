import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import figureStyles from '@/contract/figures/figures.css?raw';
import { Facts, LogTable, RepeatFigures, RescoringResult } from '@/contract/figures/Tables';
import { lotVerdictText } from '@/contract/figures/verdict-rows';
import { useVoice, VoiceContext } from '@/contract/figures/voice';
import { type Fact, lotFacts, provenanceFacts, specificationFacts } from '@/contract/figures/wording';
import { translatorFor } from '@/contract/locales/i18n';
import type { Language } from '@/contract/locales/languages';
import type { RevisionStatement } from '@/contract/signing';
import { version } from '../../../../package.json';
import { zonedTime } from '../zoned-time';
import type { ReportData } from './gather';
import { PartSections, Section } from './PartSections';
import reportStyles from './report.css?raw';

export interface Signature extends Omit<RevisionStatement, 'reportSha256'> {
  fingerprint: string;
  photos: number;
  photosNotKept: number;
}

/** Without a signature, a report is a draft. */
interface ReportProps {
  data: ReportData;
  signature?: Signature;
}

const MOST_LOGGED = 60;

function Head({ data: { record, madeAt }, signature }: ReportProps): ReactNode {
  const voice = useVoice();
  const { t, time } = voice;
  const { summary, specification: under } = record;
  return (
    <>
      <header>
        <div>
          <p className="muted">{t('lotReport.title')}</p>
          <h1>{summary.code}</h1>
          <Facts facts={lotFacts(voice, summary)} />
        </div>
        <div className={`verdict ${summary.verdict}`}>
          <strong>{lotVerdictText(t, summary)}</strong>
          {under && <p>{under.specification.name}</p>}
          <p className="small">
            {signature
              ? t('signing.signedBy', { number: signature.number, by: signature.by, time: time(signature.at) })
              : t('lotReport.draft', { time: time(madeAt) })}
          </p>
        </div>
      </header>
      {signature?.remark && <p className="notice">{t('lotReport.remark', { remark: signature.remark })}</p>}
      {summary.simulated && <p className="notice">{t('lotReport.simulated')}</p>}
      {summary.doubtful > 0 && <p className="notice">{t('findings.doubtful', { count: summary.doubtful })}</p>}
      {under?.specification.verified === false && <p className="notice">{t('lotReport.unverified')}</p>}
    </>
  );
}

function SignatureSection({ signature }: { signature: Signature }): ReactNode {
  const { t, time } = useVoice();
  const { number, by, at, station, fingerprint, recordsSha256, photos, photosNotKept, revisionId } = signature;
  const facts: Fact[] = [
    [t('signing.signed'), t('signing.signedBy', { number, by, time: time(at) })],
    [t('lotReport.revisionId'), revisionId],
    [t('lotReport.key'), `${station}, Ed25519 ${fingerprint}`],
    [t('lotReport.records'), `SHA-256 ${recordsSha256}`],
    [t('signing.photos'), t(photosNotKept ? 'lotReport.somePhotos' : 'lotReport.allPhotos', { photos, photosNotKept })],
  ];
  return (
    <Section title={t('lotReport.signature')}>
      <Facts facts={facts} />
      <p className="muted small">{t('lotReport.howToVerify')}</p>
    </Section>
  );
}

function Body({ data, signature }: ReportProps): ReactNode {
  const voice = useVoice();
  const { t } = voice;
  const { record, parts, log } = data;
  const { specification: under, rescorings, repeats } = record;
  return (
    <main>
      <Head data={data} signature={signature} />
      {parts.map((part) => (
        <PartSections key={part.presentation} part={part} record={record} isAlone={parts.length === 1} />
      ))}
      <Section title={t('agreement.rescoring')}>
        {rescorings.map((rescoring) => (
          <RescoringResult key={rescoring.id} rescoring={rescoring} />
        ))}
        <p className="muted small">{t(rescorings.length ? 'agreement.kappaKey' : 'agreement.noRescoring')}</p>
      </Section>
      <Section title={t('agreement.repeatability')}>
        {repeats.map((repeat) => (
          <RepeatFigures key={repeat.id} repeat={repeat} />
        ))}
        <p className="muted small">{t(repeats.length ? 'agreement.repeatKey' : 'agreement.noRepeat')}</p>
      </Section>
      <section>
        <h2>{t('lotLog.title')}</h2>
        {log.length ? (
          <LogTable entries={log.slice(0, MOST_LOGGED)} />
        ) : (
          <p className="muted small">{t('lotLog.none')}</p>
        )}
        {log.length > MOST_LOGGED && (
          <p className="muted small">{t('lotReport.moreLogged', { count: log.length - MOST_LOGGED })}</p>
        )}
      </section>
      {under && (
        <Section title={t('varieties.specification')}>
          <Facts facts={specificationFacts(t, under)} />
        </Section>
      )}
      <Section title={t('findings.provenance')}>
        <Facts facts={[...provenanceFacts(voice, record.provenance), [t('lotReport.writtenBy'), `Lyco ${version}`]]} />
      </Section>
      {signature && <SignatureSection signature={signature} />}
    </main>
  );
}

/** Any text as a CSS string that can end neither itself nor its style sheet. */
const cssString = (text: string) => `"${text.replace(/["\\<>&]/g, (sign) => `\\${sign.charCodeAt(0).toString(16)} `)}"`;

/** One page of HTML that needs nothing else, apart from the fonts that `withFonts` adds. React escapes users' text. */
export function renderReport(data: ReportData, language: Language, signature?: Signature): string {
  const t = translatorFor(language);
  const standing = signature ? t('signing.revision', { number: signature.number }) : t('lotReport.draftShort');
  const title = `${t('lotReport.title')} ${data.record.summary.code} · ${standing}`;
  const footer = `@page { @bottom-left { content: ${cssString(title)}; } }`;
  const html = renderToStaticMarkup(
    <html lang={language}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <meta
          httpEquiv="Content-Security-Policy"
          content="default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
        />
        <title>{title}</title>
        <style>{[figureStyles, reportStyles, footer].join('\n')}</style>
      </head>
      <body>
        <VoiceContext value={{ t, time: zonedTime }}>
          <Body data={data} signature={signature} />
        </VoiceContext>
      </body>
    </html>,
  );
  return `<!doctype html>\n${html}\n`;
}
