import { t } from 'i18next';
import { FolderOpen, HardDriveDownload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Backup, BackupState, PhotoCheck } from '@/contract/backups';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { useWork } from './use-work';
import { Problem, useProgress, Working } from './WorkState';

type Outcome = { text: string; lostPhotos: number } | undefined;

const told = (text: string, { lostPhotos }: PhotoCheck): Outcome => ({ text, lostPhotos });

const backUp = () => call('backUp', undefined).then((result) => told(t('backups.done', { ...result }), result));
const chooseFolder = () => call('chooseBackupFolder', undefined).then((): Outcome => undefined);
const verify = ({ name }: Backup) =>
  call('verifyBackup', { name }).then((result) =>
    told(t('backups.verified', { n: result.photos - result.lostPhotos }), result),
  );
const restore = ({ name }: Backup) =>
  call('restoreBackup', { name }).then((result) => told(t('backups.restored', { ...result }), result));

interface ListProps {
  backups: Backup[];
  isBusy: boolean;
  start(job: () => Promise<Outcome>): void;
}

function BackupList({ backups, isBusy, start }: ListProps): ReactNode {
  const [asked, setAsked] = useState<Backup>();
  if (!backups.length) return <p className="muted">{`${t('backups.none')} ${t('backups.newMachine')}`}</p>;
  const confirm = (backup: Backup) => {
    setAsked(undefined);
    start(() => restore(backup));
  };
  return (
    <>
      <table className="backup-list">
        <thead>
          <tr>
            {(['made', 'where', 'computer'] as const).map((name) => (
              <th key={name}>{t(`backups.${name}`)}</th>
            ))}
            {(['lots', 'photos', 'actions'] as const).map((name) => (
              <th key={name} className="number">
                {t(`backups.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {backups.map((backup) => (
            <tr key={backup.name}>
              <td>{formatTime(backup.createdAt)}</td>
              <td>{t(`backups.places.${backup.place}`)}</td>
              <td>{backup.isOwn ? backup.computer : t('backups.otherStation', { computer: backup.computer })}</td>
              <td className="number">{backup.lots}</td>
              <td className="number">{backup.photos}</td>
              <td className="number">
                <Button isDisabled={isBusy} onPress={() => start(() => verify(backup))}>
                  {t('backups.verify')}
                </Button>{' '}
                <Button isDisabled={isBusy} onPress={() => setAsked(backup)}>
                  {t('backups.restore')}
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {asked && (
        <Modal
          title={t('backups.restoreTitle', { time: formatTime(asked.createdAt) })}
          onClose={() => setAsked(undefined)}
        >
          <p className="narrow-form">{t('backups.restoreText')}</p>
          <div className="row">
            <Button className="push" onPress={() => setAsked(undefined)}>
              {t('app.cancel')}
            </Button>
            <Button primary onPress={() => confirm(asked)}>
              {t('backups.restore')}
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}

function Backups({ folder, canChooseFolder, last, failure, backups }: BackupState): ReactNode {
  const work = useWork((job: () => Promise<Outcome>) => job());
  // The daily backup shows here too.
  const isRunning = useProgress('backup') !== null;
  const isBusy = work.isPending || isRunning;
  const lostPhotos = (work.data ?? last)?.lostPhotos;
  return (
    <>
      <p className="muted">{t('backups.text')}</p>
      {folder ? (
        <p className="folder">
          <span className="muted">{t('backups.folder')}</span> {folder}
        </p>
      ) : (
        <p className="caution">{t('backups.noFolder')}</p>
      )}
      {!canChooseFolder && <p className="muted small">{t('backups.inBrowser')}</p>}
      <div className="row">
        <Button primary isDisabled={isBusy} onPress={() => work.mutate(backUp)}>
          <HardDriveDownload aria-hidden /> {t('backups.now')}
        </Button>
        {canChooseFolder && (
          <Button isDisabled={isBusy} onPress={() => work.mutate(chooseFolder)}>
            <FolderOpen aria-hidden /> {t('backups.choose')}
          </Button>
        )}
        {last && <span className="muted">{t('backups.last', { time: formatTime(last.at) })}</span>}
      </div>
      {(isRunning || (work.isPending && work.variables !== chooseFolder)) && (
        <Working task="backup" label={t('backups.working')} />
      )}
      <Problem error={work.error ?? (failure && `${t('backups.failed')} ${errorText(failure)}`)} />
      {work.data && <p role="status">{work.data.text}</p>}
      {!!lostPhotos && <Problem error={t('backups.lostPhotos', { n: lostPhotos })} />}
      <BackupList backups={backups} isBusy={isBusy} start={work.mutate} />
    </>
  );
}

export function BackupPanel(): ReactNode {
  return (
    <section className="card stack">
      <h2>{t('backups.title')}</h2>
      <Loaded query={useEngine('backups', undefined)}>{(state) => <Backups {...state} />}</Loaded>
    </section>
  );
}

/** For the status strip, since nobody opens this screen to learn that backups have stopped. */
export function BackupAlarm(): ReactNode {
  const health = useEngine('backupHealth', undefined).data;
  if (!health || health === 'good') return null;
  return (
    <a href="#exchange/backup" className={health === 'failed' ? 'backup-alarm' : undefined}>
      {t(`backups.alarm.${health}`)}
    </a>
  );
}
