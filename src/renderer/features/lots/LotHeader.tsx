import { t } from 'i18next';
import { ChevronLeft, FileText, LockOpen, Pencil, RefreshCw, Signature, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LotRecord } from '@/contract/lot-findings';
import { LOT_NAMES } from '@/contract/lots';
import { call } from '../../app/engine';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { ExportMenu } from '../exchange/ExportMenu';
import { type LotDialogProps, QaDialog, StateBadges, VerdictBadge } from './parts';
import { RegradeDialog } from './RegradeDialog';
import { ReportDialog } from './ReportDialog';
import { ReopenDialog, SignDialog } from './SigningDialogs';

function DetailsDialog({ record: { summary }, onClose }: LotDialogProps): ReactNode {
  const [details, setDetails] = useState<Partial<Record<(typeof LOT_NAMES)[number], string>>>({});
  const [reason, setReason] = useState('');
  const save = () => call('setLotDetails', { lotId: summary.id, details, reason });
  return (
    <QaDialog title={t('lots.detailsTitle')} action={t('lots.save')} onSubmit={save} onClose={onClose}>
      {LOT_NAMES.map((field) => (
        <Field
          key={field}
          label={t(`lots.${field}`)}
          value={details[field] ?? summary[field]}
          onChange={(value) => setDetails({ ...details, [field]: value })}
          autoFocus={field === 'code'}
        />
      ))}
      <Field label={t('lots.reasonOptional')} value={reason} onChange={setReason} />
    </QaDialog>
  );
}

function DeleteDialog({ record: { summary }, onClose }: LotDialogProps): ReactNode {
  async function remove(): Promise<void> {
    await call('deleteEmptyLot', { lotId: summary.id });
    location.hash = '#lots';
  }
  return (
    <QaDialog
      title={t('chooser.named', { code: summary.code })}
      action={t('lots.delete')}
      onSubmit={remove}
      onClose={onClose}
    >
      <p>{t('lots.deleteText')}</p>
    </QaDialog>
  );
}

const DIALOGS = {
  delete: DeleteDialog,
  details: DetailsDialog,
  regrade: RegradeDialog,
  report: ReportDialog,
  sign: SignDialog,
  reopen: ReopenDialog,
};

export function LotHeader({ record }: { record: LotRecord }): ReactNode {
  const { summary } = record;
  const [opened, setOpened] = useState<keyof typeof DIALOGS>();
  const Dialog = opened && DIALOGS[opened];
  const [isSigned, hasFruit] = [summary.signedRevision !== null, summary.fruit > 0];
  const opener = (dialog: keyof typeof DIALOGS, icon: ReactNode, label: string) => (
    <Button primary={dialog === 'sign'} onPress={() => setOpened(dialog)}>
      {icon} {label}
    </Button>
  );
  return (
    <header className="row">
      <a className="button" href="#lots" aria-label={t('lots.back')}>
        <ChevronLeft aria-hidden />
      </a>
      <h1>{t('chooser.named', { code: summary.code })}</h1>
      {summary.simulated && <span className="badge">{t('lots.simulated')}</span>}
      <VerdictBadge lot={summary} />
      <StateBadges lot={summary} />
      <div className="row push">
        {!isSigned && opener('details', <Pencil aria-hidden />, t('lots.details'))}
        {!isSigned && hasFruit && opener('regrade', <RefreshCw aria-hidden />, t('regrade.title'))}
        {!isSigned && !hasFruit && opener('delete', <Trash2 aria-hidden />, t('lots.delete'))}
        <ExportMenu lotIds={[summary.id]} />
        {hasFruit && opener('report', <FileText aria-hidden />, t('lotReport.open'))}
        {isSigned && opener('reopen', <LockOpen aria-hidden />, t('signing.reopen'))}
        {!isSigned && hasFruit && opener('sign', <Signature aria-hidden />, t('signing.sign'))}
      </div>
      {Dialog && <Dialog record={record} onClose={() => setOpened(undefined)} />}
    </header>
  );
}
