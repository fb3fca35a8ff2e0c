import { t } from 'i18next';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button';
import { Modal } from '../../ui/Modal';
import { ExportForm } from './ExportForm';

/** Null is every real lot. A function is for lots that must first be looked up, such as all that a search finds. */
export function ExportMenu({ lotIds }: { lotIds: string[] | null | (() => Promise<string[]>) }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button isDisabled={Array.isArray(lotIds) && !lotIds.length} onPress={() => setOpen(true)}>
        <Download aria-hidden /> {t('exports.open')}
      </Button>
      {isOpen && (
        <Modal title={t('exports.title')} onClose={() => setOpen(false)}>
          <ExportForm lots={async () => ({ lotIds: typeof lotIds === 'function' ? await lotIds() : lotIds })} />
        </Modal>
      )}
    </>
  );
}
