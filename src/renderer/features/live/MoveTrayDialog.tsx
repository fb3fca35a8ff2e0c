import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Author } from '@/contract/lot-history';
import type { TrayQuery } from '@/contract/mending';
import { call } from '../../app/engine';
import { notify } from '../../app/notices';
import { useEngine } from '../../app/queries';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { LotForm } from '../lots/LotChooser';

interface MoveProps {
  of: TrayQuery;
  author?: Author;
  onMoved?(): void;
  onClose(): void;
}

export function MoveTrayDialog({ of, author, onMoved, onClose }: MoveProps): ReactNode {
  async function move(captureId: string, lotId: string): Promise<void> {
    const { fruit, lotCode } = await call('moveTray', { captureId, lotId, author });
    notify('done', t('mend.moved', { count: fruit, code: lotCode }));
    onClose();
    onMoved?.();
  }
  return (
    <Modal title={t('mend.moveTray')} onClose={onClose}>
      <Loaded query={useEngine('tray', of)}>
        {(tray) =>
          tray ? (
            <>
              <p className="narrow-form">{t('mend.moveText', { count: tray.fruit, code: tray.lotCode })}</p>
              <LotForm
                simulated={tray.simulated}
                except={tray.lotId}
                action={t('mend.move')}
                onChosen={(id) => move(tray.captureId, id)}
              />
            </>
          ) : (
            <p>{t('mend.noTray')}</p>
          )
        }
      </Loaded>
    </Modal>
  );
}
