import type { ReactNode } from 'react';
import { FruitMarks, windowOf } from '@/contract/figures/FruitMarks';
import { formatShare, formatTrait } from '@/contract/figures/format';
import { Histogram } from '@/contract/figures/Histogram';
import { MeanOutline, ShapePlot } from '@/contract/figures/ShapeFigures';
import { Lines } from '@/contract/figures/Tables';
import { aspectCells, aspectHeader } from '@/contract/figures/verdict-rows';
import { useVoice } from '@/contract/figures/voice';
import { cautionLines, conformityText, leftOutLines, offTypeText, spreadText } from '@/contract/figures/wording';
import type { LotRecord } from '@/contract/lot-findings';
import type { LotJudgement } from '@/contract/specifications';
import { RIPENESS_COLOURS } from '@/contract/wording';
import { RIPENESS } from '@/core/colour/ripeness';
import { sum } from '@/core/numbers';
import { NOTES } from '@/core/shape/notes';
import type { AspectResult } from '@/core/statistics/lot-conformity';
import type { Pictured, ReportPart } from './gather';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="together">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The interval as a bar, the share found as a dot, and the tolerance as a line. */
function IntervalBar({ result, top }: { result: AspectResult; top: number }): ReactNode {
  const { interval, off, measured, tolerance } = result;
  const x = (share: number) => `${(3 + (94 * share) / top).toFixed(1)}%`;
  return (
    <svg className="interval" aria-hidden="true">
      <line className="track" x1={x(0)} x2={x(top)} y1="50%" y2="50%" />
      {measured > 0 && <line className="span" x1={x(interval[0])} x2={x(interval[1])} y1="50%" y2="50%" />}
      {measured > 0 && <circle cx={x(off / measured)} cy="50%" r="3" />}
      <line className="limit" x1={x(tolerance / 100)} x2={x(tolerance / 100)} y1="0" y2="100%" />
    </svg>
  );
}

function Tolerances({ judgement: { aspects, verdicts } }: { judgement: LotJudgement }): ReactNode {
  const { t } = useVoice();
  const ends = aspects.flatMap(({ interval, tolerance, measured }) => [measured && interval[1], tolerance / 80]);
  const header = aspectHeader(t);
  const counts = (['accepted', 'rejected', 'not-measurable'] as const).map(
    (id) => `${t(`verdict.${id}`)} ${verdicts[id]}`,
  );
  return (
    <>
      <table className="tolerances">
        <thead>
          <tr>
            {header.map((name) => (
              <th key={name}>{name}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {aspects.map((result) => (
            <tr key={result.aspect}>
              {aspectCells(t, result).map((cell, i) => (
                <td key={header[i]}>{cell}</td>
              ))}
              <td>
                <IntervalBar result={result} top={Math.max(0.01, ...ends)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">
        {counts.join(' · ')}
        <br />
        {t('lotReport.intervalKey')} {t('conformity.notAGrade')}
      </p>
    </>
  );
}

function Shares({ title, shares }: { title: string; shares: [string, number, string?][] }): ReactNode {
  const total = sum(shares.map(([, count]) => count));
  if (!total) return null;
  return (
    <div>
      <h3>{title}</h3>
      {shares.map(([name, count, colour]) => (
        <div key={name} className="share">
          <span>{name}</span>
          <i style={{ width: formatShare(count / total, 1), background: colour }} />
          <span>{count}</span>
          <span className="muted">{formatShare(count / total)}</span>
        </div>
      ))}
    </div>
  );
}

function Distributions({ part, record }: { part: ReportPart; record: LotRecord }): ReactNode {
  const { t } = useVoice();
  const { ripeness, notes } = record.summary.tallies[part.presentation];
  const classes = part.judgement?.sizeClasses.filter(({ count }) => count) ?? [];
  return (
    <>
      <div className="thirds">
        <Shares
          title={t('lots.ripeness')}
          shares={RIPENESS.map((stage) => [t(`ripeness.${stage}`), ripeness[stage], RIPENESS_COLOURS[stage]])}
        />
        <Shares
          title={t('lots.blossomEnd')}
          shares={NOTES.map((note) => [`${note} ${t(`note.is${note}`)}`, notes[note]])}
        />
        <Shares
          title={t('conformity.sizeClasses')}
          shares={classes.map(({ name, count }) => [name ?? t('conformity.noClass'), count])}
        />
      </div>
      <div className="thirds">
        {part.spreads.map(({ trait, spread }) => (
          <div key={trait}>
            <h3>{t(`trait.${trait}`)}</h3>
            {spread && <Histogram trait={trait} spread={spread} label={t(`trait.${trait}`)} />}
            <p className="muted small">{spread ? spreadText(t, trait, spread) : t('findings.notMeasured')}</p>
          </div>
        ))}
      </div>
    </>
  );
}

function Photos(props: { title: string; all: Pictured[]; caption(each: Pictured, index: number): string }): ReactNode {
  if (!props.all.length) return null;
  return (
    <Section title={props.title}>
      <div className="photos">
        {props.all.map((each, index) => {
          const [x, y, side] = windowOf(each.fruit);
          return (
            <figure key={each.fruit.id}>
              <svg viewBox={`${x} ${y} ${side} ${side}`} role="img" aria-label={each.label}>
                <image href={each.thumbnail} x={x} y={y} width={side} height={side} />
                <FruitMarks fruit={each.fruit} />
              </svg>
              <figcaption>
                <b>{each.label}</b> {props.caption(each, index)}
              </figcaption>
            </figure>
          );
        })}
      </div>
    </Section>
  );
}

export function PartSections({
  part,
  record,
  isAlone,
}: {
  part: ReportPart;
  record: LotRecord;
  isAlone: boolean;
}): ReactNode {
  const { t } = useVoice();
  const { presentation, judgement, shapes } = part;
  const titled = (title: string) =>
    isAlone ? title : t('findings.named', { name: t(`presentation.${presentation}`), value: title });
  const [leftOut, cautions] = [leftOutLines(t, record, presentation), cautionLines(t, record, presentation)];
  const callsOf = ({ fruit: { ripeness, givenNote, blossomEnd, size } }: Pictured) => {
    const note = givenNote ?? blossomEnd?.note;
    const diameter = size.value && formatTrait('diameterMm', size.value.diameterMm).replace(' ', '\u00a0');
    return [ripeness && t(`ripeness.${ripeness}`), note && t('fruit.note', { note }), diameter]
      .filter(Boolean)
      .join(' · ');
  };
  return (
    <>
      {judgement && (
        <Section title={titled(t('lots.conformity'))}>
          <Tolerances judgement={judgement} />
        </Section>
      )}
      <Section title={titled(t('lotReport.distributions'))}>
        <Distributions part={part} record={record} />
      </Section>
      <Section title={titled(t('findings.leftOut'))}>
        <Lines lines={[...(leftOut.length ? leftOut : [t('findings.nothingLeftOut')]), ...cautions]} />
      </Section>
      {shapes.spread && (
        <Section title={titled(t('findings.tab.shape'))}>
          <div className="shapes">
            <MeanOutline shapes={shapes} />
            <ShapePlot shapes={shapes} />
          </div>
        </Section>
      )}
      <Photos
        title={titled(t('lotReport.offTypes', { shown: part.offTypes.length, count: shapes.likelyOffTypes }))}
        all={part.offTypes}
        caption={(_, index) => offTypeText(t, shapes.offTypes[index])}
      />
      <Photos
        title={titled(
          t('lotReport.rejected', { shown: part.rejected.length, count: judgement?.verdicts.rejected ?? 0 }),
        )}
        all={part.rejected}
        caption={(each) => `${each.fruit.conformity && conformityText(t, each.fruit.conformity)}\n${callsOf(each)}`}
      />
      <Photos title={titled(t('lotReport.sample'))} all={part.sample} caption={callsOf} />
    </>
  );
}
