import { t } from 'i18next';
import { ImageOff, ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Lines } from '@/contract/figures/Tables';
import type { LotRecord } from '@/contract/lot-findings';
import type { KeyStanding, Revision, Verification } from '@/contract/signing';
import { engineUrl } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Pager } from '../../ui/Pager';
import { Loaded, Placeholder } from '../../ui/States';
import { Problem, VerdictBadge } from './parts';
import { ReportDialog } from './ReportDialog';
import { TrustDialog } from './SigningDialogs';
import { useCostly } from './use-costly';

const MOST_PROBLEMS = 10;

function Verified({ verification }: { verification: Verification }): ReactNode {
  const { state, photos, problems, keys, changedSinceReopening: count } = verification;
  const [doubted, setDoubted] = useState<KeyStanding>();
  const Icon = state === 'intact' ? ShieldCheck : ShieldAlert;
  return (
    <div className={`stack verification ${state === 'intact' ? '' : 'caution'}`}>
      <output className="row">
        <Icon aria-hidden /> <strong>{t(`signing.state.${state}`, { photos })}</strong>
      </output>
      {problems.length > 0 && <Lines lines={problems.slice(0, MOST_PROBLEMS).map(errorText)} />}
      {problems.length > MOST_PROBLEMS && (
        <p>{t('signing.moreProblems', { count: problems.length - MOST_PROBLEMS })}</p>
      )}
      {count !== null && <p>{t('signing.changedSince', { count })}</p>}
      {keys.map((key) => (
        <p key={key.fingerprint} className="row small">
          {t(`signing.key.${key.standing}`, { ...key })}
          {key.standing === 'unknown' && <Button onPress={() => setDoubted(key)}>{t('signing.trust')}</Button>}
        </p>
      ))}
      {doubted && <TrustDialog of={doubted} onClose={() => setDoubted(undefined)} />}
    </div>
  );
}

function VerifyPanel({ record: { summary, revisions } }: { record: LotRecord }): ReactNode {
  const verification = useCostly('verifyLot', { lotId: summary.id }, revisions);
  if (verification.isPending) return <p className="muted">{t('signing.verifying')}</p>;
  if (verification.error) return <Problem error={verification.error} />;
  return verification.data && <Verified verification={verification.data} />;
}

function PhotosDialog({ revision: { lotId, number }, onClose }: { revision: Revision; onClose(): void }): ReactNode {
  const [index, setIndex] = useState(0);
  return (
    <Modal title={t('signing.revision', { number })} onClose={onClose}>
      <Loaded query={useCostly('revisionPhotos', { lotId, number })}>
        {(photos) => {
          if (!photos.length) return <Placeholder Icon={ImageOff} title={t('signing.noPhotos')} />;
          const { sha256, name, takenAt, isSecondSide } = photos[index];
          return (
            <div className="stack signed-photo">
              <img src={engineUrl('signed-photo', { sha256 })} alt={name} />
              <div className="row">
                {[name, formatTime(takenAt), isSecondSide && t('fruit.side.second')].filter(Boolean).join(' · ')}
                <Pager offset={index} size={1} total={photos.length} onChange={setIndex} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </Modal>
  );
}

function RevisionRow({ record, revision }: { record: LotRecord; revision: Revision }): ReactNode {
  const { number, by, at, remark, reopened } = revision;
  const [opened, setOpened] = useState<'report' | 'photos'>();
  const close = () => setOpened(undefined);
  return (
    <li className="row entry">
      <VerdictBadge lot={revision} />
      <div className="revision-text">
        <p>{t('signing.signedBy', { number, by, time: formatTime(at) })}</p>
        {remark && <p className="muted small">{t('lotReport.remark', { remark })}</p>}
        {reopened && (
          <p className="muted small">{t('signing.reopenedBy', { ...reopened, time: formatTime(reopened.at) })}</p>
        )}
      </div>
      <Button onPress={() => setOpened('report')}>{t('lotReport.open')}</Button>
      <Button onPress={() => setOpened('photos')}>{t('signing.photos')}</Button>
      {opened === 'report' && <ReportDialog record={record} revision={number} onClose={close} />}
      {opened === 'photos' && <PhotosDialog revision={revision} onClose={close} />}
    </li>
  );
}

export function Revisions({ record }: { record: LotRecord }): ReactNode {
  const { revisions, summary } = record;
  const wasSigned = revisions.length > 0 || summary.signedRevision !== null;
  return (
    <section className="card stack" aria-label={t('signing.revisions')}>
      <h2>{t('signing.revisions')}</h2>
      {wasSigned ? <VerifyPanel record={record} /> : <p className="muted">{t('signing.noRevisions')}</p>}
      {revisions.length > 0 && (
        <ul className="stack revisions">
          {revisions.toReversed().map((revision) => (
            <RevisionRow key={revision.revisionId} record={record} revision={revision} />
          ))}
        </ul>
      )}
    </section>
  );
}
