import { Fragment, type ReactNode } from 'react';
import { RIPENESS } from '@/core/colour/ripeness';
import { NOTES } from '@/core/shape/notes';
import type { RepeatResult, Rescoring } from '../lot-findings';
import type { LogEntry } from '../lot-history';
import { type Rows, repeatLines, repeatRows, rescoringRows } from './agreement-rows';
import { useVoice } from './voice';
import { changeText, type Fact } from './wording';

export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <Fragment key={name + value}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="remarks">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** The first cell of each row names it, and is unique. */
export function TextTable({ rows: [header, ...rows], className }: { rows: Rows; className?: string }): ReactNode {
  return (
    <table className={className}>
      <thead>
        <tr>
          {header.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {header.slice(1).map((column, i) => (
              <td key={column}>{cells[i]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Confusion({ names, counts }: { names: string[]; counts?: number[][] }): ReactNode {
  const { t } = useVoice();
  if (!counts) return null;
  const rows = counts.map((row, i) => [names[i], ...row.map((count) => (count ? String(count) : '·'))]);
  return <TextTable className="compact confusion" rows={[[t('agreement.axes'), ...names], ...rows]} />;
}

export function RescoringResult({ rescoring }: { rescoring: Rescoring }): ReactNode {
  const { t, time } = useVoice();
  const { madeBy, madeAt, result, scored, total } = rescoring;
  return (
    <div className="stack together">
      <p>
        {t(result ? 'agreement.scored' : 'agreement.unfinished', { by: madeBy, time: time(madeAt), scored, total })}
      </p>
      {result && (
        <>
          <TextTable className="compact" rows={rescoringRows(t, result)} />
          <div className="confusions">
            <Confusion names={NOTES.map(String)} counts={result.note?.confusion} />
            <Confusion names={RIPENESS.map((stage) => t(`ripeness.${stage}`))} counts={result.ripeness?.confusion} />
          </div>
        </>
      )}
    </div>
  );
}

export function RepeatFigures({ repeat }: { repeat: RepeatResult }): ReactNode {
  const { t } = useVoice();
  return (
    <div className="stack together">
      <p>{repeatLines(t, repeat).join(' ')}</p>
      <TextTable className="compact" rows={repeatRows(t, repeat)} />
    </div>
  );
}

export function LogTable(props: { entries: LogEntry[]; showFruit?(fruit: { id: string; label: string }): ReactNode }) {
  const { t, time } = useVoice();
  const { entries, showFruit = ({ label }) => label } = props;
  return (
    <table className="compact lot-log">
      <thead>
        <tr>
          {(['when', 'who', 'what', 'fruit', 'change', 'why'] as const).map((column) => (
            <th key={column}>{t(`lotLog.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map(({ id, at, by, kind, fruit, changes, reason }) => (
          <tr key={id}>
            <td>{time(at)}</td>
            <td>{by ?? '–'}</td>
            <td>{t(`lotLog.kind.${kind}`, { defaultValue: kind })}</td>
            <td>{fruit && showFruit(fruit)}</td>
            <td>{changes.map((change) => changeText(t, change)).join('\n')}</td>
            <td>{reason ?? '–'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
