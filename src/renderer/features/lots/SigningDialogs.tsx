import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Facts } from '@/contract/figures/Tables';
import { useVoice } from '@/contract/figures/voice';
import { lotFacts } from '@/contract/figures/wording';
import type { KeyStanding } from '@/contract/signing';
import { call } from '../../app/engine';
import { notify } from '../../app/notices';
import { Field } from '../../ui/Field';
import { type LotDialogProps, QaDialog, VerdictBadge } from './parts';

export function SignDialog({ record, onClose }: LotDialogProps): ReactNode {
  // The lot as it was when the dialog opened. If the bench adds to it meanwhile, the engine refuses, and
  // the dialog then shows the lot as it is.
  const [{ summary, state, revisions }, setSeen] = useState(record);
  const [remark, setRemark] = useState('');
  async function sign(): Promise<void> {
    setSeen(record);
    const { number } = await call('signLot', { lotId: summary.id, state, remark });
    notify('done', t('signing.done', { number }));
  }
  const [title, action] = [
    t('signing.signTitle', { code: summary.code }),
    t('signing.signAs', { number: revisions.length + 1 }),
  ];
  return (
    <QaDialog title={title} action={action} onSubmit={sign} onClose={onClose}>
      <p>
        <VerdictBadge lot={summary} />
      </p>
      <Facts facts={lotFacts(useVoice(), summary)} />
      {summary.verdict === 'undecided' && <p className="caution">{t('signing.undecided')}</p>}
      {summary.doubtful > 0 && <p className="caution">{t('findings.doubtful', { count: summary.doubtful })}</p>}
      <Field label={t('signing.remark')} value={remark} onChange={setRemark} />
      <p className="muted small">{t('signing.signText')}</p>
    </QaDialog>
  );
}

interface ReasonDialogProps {
  title: string;
  text?: string;
  onSubmit(reason: string): Promise<unknown>;
  onClose(): void;
}

export function ReasonDialog({ title, text, onSubmit, onClose }: ReasonDialogProps): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <QaDialog title={title} action={title} onSubmit={() => onSubmit(reason)} onClose={onClose}>
      {text && <p>{text}</p>}
      <Field label={t('lots.reason')} value={reason} onChange={setReason} autoFocus />
    </QaDialog>
  );
}

export function ReopenDialog({ record: { summary, revisions }, onClose }: LotDialogProps): ReactNode {
  return (
    <ReasonDialog
      title={t('signing.reopen')}
      text={t('signing.reopenText', { number: revisions.length })}
      onSubmit={(reason) => call('reopenLot', { lotId: summary.id, reason })}
      onClose={onClose}
    />
  );
}

export function TrustDialog({ of: { fingerprint, name: claimed }, onClose }: { of: KeyStanding; onClose(): void }) {
  const [name, setName] = useState(claimed);
  const trust = () => call('trustKey', { fingerprint, name });
  return (
    <QaDialog title={t('signing.trust')} action={t('signing.trust')} onSubmit={trust} onClose={onClose}>
      <p>{t('signing.trustText')}</p>
      <strong>{fingerprint}</strong>
      <Field label={t('signing.stationName')} value={name} onChange={setName} />
    </QaDialog>
  );
}
