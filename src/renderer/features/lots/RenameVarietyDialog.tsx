import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../app/engine';
import { notify } from '../../app/notices';
import { Field } from '../../ui/Field';
import { changeView } from './history-view';
import { QaDialog } from './parts';

export function RenameVarietyDialog({ variety, onClose }: { variety: string; onClose(): void }): ReactNode {
  const [name, setName] = useState(variety);
  async function rename(): Promise<void> {
    notify('done', t('renaming.done', await call('renameVariety', { from: variety, to: name })));
    changeView({ variety: name.trim(), filters: {} });
  }
  return (
    <QaDialog
      title={t('renaming.title')}
      action={t('lots.save')}
      isReady={name !== variety}
      onSubmit={rename}
      onClose={onClose}
    >
      <Field label={t('renaming.name')} value={name} onChange={setName} autoFocus />
      <p className="muted small">{t('renaming.text')}</p>
    </QaDialog>
  );
}
