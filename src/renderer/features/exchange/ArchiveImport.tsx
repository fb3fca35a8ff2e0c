import { t } from 'i18next';
import { Archive } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import {
  type ArchiveChoices,
  type Conflict,
  describeArrival,
  describeConflict,
  isEditedTwice,
  type LotArrival,
} from '@/contract/archives';
import { refuseOversizedArchive } from '@/contract/limits';
import { Cell, useCell } from '../../app/cell';
import { call, upload } from '../../app/engine';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Pager } from '../../ui/Pager';
import { useWork } from './use-work';
import { Problem, Working } from './WorkState';

const PAGE = 50;

/** It outlives the screen, because settling a conflict often means visiting the lot first. */
const opened = new Cell<{ id: string; name: string; arrivals: LotArrival[] } | undefined>(undefined);

async function importFile(file: File): Promise<void> {
  opened.set(undefined);
  refuseOversizedArchive(file.size);
  const { id } = await upload<{ id: string }>('archive', {}, file);
  const arrivals = await call('importArchive', { id });
  opened.set({
    id,
    name: file.name,
    arrivals: arrivals.toSorted((a, b) => Number(!a.conflicts.length) - Number(!b.conflicts.length)),
  });
}

async function settle(choices: Partial<ArchiveChoices>): Promise<void> {
  const archive = opened.get();
  if (!archive) return;
  const [settled] = await call('importArchive', { id: archive.id, ...choices });
  opened.set({ ...archive, arrivals: archive.arrivals.map((each) => (each.lotId === settled.lotId ? settled : each)) });
}

function inLocalTime(conflict: Conflict): Conflict {
  const time = conflict.about?.time;
  return time ? { ...conflict, about: { ...conflict.about, time: formatTime(String(time)) } } : conflict;
}

function ArrivalRow({
  arrival,
  onSettle,
}: {
  arrival: LotArrival;
  onSettle(choices: Partial<ArchiveChoices>): void;
}): ReactNode {
  const { lotId, code, conflicts } = arrival;
  const [keepOurs, reopen] = [conflicts.every(isEditedTwice), conflicts.some(({ kind }) => kind === 'reopened')];
  const sentences = new Set(conflicts.map((conflict) => describeConflict(inLocalTime(conflict), t)));
  return (
    <tr className={conflicts.length ? 'in-conflict' : undefined}>
      <td>{conflicts.length ? code : <a href={`#lots/${lotId}`}>{code}</a>}</td>
      <td>
        {describeArrival(arrival, t)}
        {[...sentences].map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </td>
      <td className="number">
        {conflicts.length > 0 && (
          <Button onPress={() => onSettle({ lotId, keepOurs, reopen })}>
            {t(keepOurs ? 'archives.keepOurs' : reopen ? 'archives.reopen' : 'archives.again')}
          </Button>
        )}
      </td>
    </tr>
  );
}

export function ArchiveImport(): ReactNode {
  const archive = useCell(opened);
  const [offset, setOffset] = useState(0);
  const work = useWork((job: () => Promise<void>) => job());
  const choose = (files: FileList | null) => {
    const file = files?.[0];
    setOffset(0);
    if (file) work.mutate(() => importFile(file));
  };
  return (
    <section className="card stack">
      <header className="row">
        <h2>{t('archives.title')}</h2>
        <span className="muted push">{archive?.name}</span>
        <FileTrigger acceptedFileTypes={['.lyco']} onSelect={choose}>
          <Button isDisabled={work.isPending}>
            <Archive aria-hidden /> {t('archives.choose')}
          </Button>
        </FileTrigger>
      </header>
      {!archive && <p className="muted">{t('archives.text')}</p>}
      {work.isPending && <Working task="archive" label={t('archives.working')} />}
      <Problem error={work.error} />
      {archive && (
        <>
          <table aria-live="polite">
            <thead>
              <tr>
                <th>{t('exports.columns.lot')}</th>
                <th>{t('lists.result')}</th>
                <th className="number">{t('backups.actions')}</th>
              </tr>
            </thead>
            <tbody>
              {archive.arrivals.slice(offset, offset + PAGE).map((arrival) => (
                <ArrivalRow
                  key={arrival.lotId}
                  arrival={arrival}
                  onSettle={(choices) => work.mutate(() => settle(choices))}
                />
              ))}
            </tbody>
          </table>
          {archive.arrivals.length > PAGE && (
            <Pager offset={offset} size={PAGE} total={archive.arrivals.length} onChange={setOffset} />
          )}
        </>
      )}
    </section>
  );
}
