import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { type Failure, LycoError } from '@/contract/errors';
import { engineUrl } from '../../app/engine';
import { useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { Modal } from '../../ui/Modal';
import { useWork } from '../exchange/use-work';
import { type LotDialogProps, Problem } from './parts';

const LANGUAGE_NAMES = [
  { id: 'en', name: 'English' },
  { id: 'zh-TW', name: '繁體中文' },
] as const;

/** Fetched first, so that a failure is shown and not saved as the file. */
async function download(url: string, name: string): Promise<void> {
  const response = await fetch(url).catch(() => Promise.reject(new LycoError('engine-offline', t('app.offline'))));
  if (!response.ok) {
    const { error }: { error: Failure } = await response.json();
    throw new LycoError(error.code, error.message);
  }
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function ReportDialog({
  record: { summary },
  onClose,
  revision,
}: LotDialogProps & { revision?: number }): ReactNode {
  const number = revision ?? summary.signedRevision;
  const [language, setLanguage] = useState(useSettings().language);
  const save = useWork(async (format: 'pdf' | 'html') => {
    const url = engineUrl('report', { id: summary.id, language, format, ...(number && { revision: `${number}` }) });
    await download(url, `${summary.code}-${number ? `r${number}` : 'draft'}-${language}.${format}`);
    onClose();
  });
  return (
    <Modal title={t('lotReport.title')} onClose={onClose}>
      <div className="stack qa-dialog">
        <p>{number ? t('lotReport.signedText', { number }) : t('lotReport.draftText')}</p>
        <Segments label={t('lotReport.language')} options={LANGUAGE_NAMES} value={language} onChange={setLanguage} />
        <Problem error={save.error} />
        <div className="row">
          {(['pdf', 'html'] as const).map((format) => (
            <Button
              key={format}
              primary={format === 'pdf'}
              className={save.isPending ? 'busy' : ''}
              onPress={() => save.isPending || save.mutate(format)}
            >
              {t(`lotReport.${format}`)}
            </Button>
          ))}
          <output className="muted">{save.isPending && t('lotReport.writing')}</output>
        </div>
      </div>
    </Modal>
  );
}
