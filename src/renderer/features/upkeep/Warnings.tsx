import { t } from 'i18next';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { errorText } from '../../app/error-text';
import { notify } from '../../app/notices';
import { useEngine } from '../../app/queries';
import { Modal } from '../../ui/Modal';
import './warnings.css';

/** Each is announced once, whatever its figures become, and then stays behind the badge. */
const announced = new Set<string>();

function announce(warning: string): void {
  const kind = warning.replace(/\d+/g, '');
  if (!announced.has(kind)) notify('problem', warning);
  announced.add(kind);
}

/** A badge for the status strip, while the disk, the clock, the GPU or the PINs need someone's attention. */
export function Warnings(): ReactNode {
  const warnings = useEngine('warnings', undefined).data;
  const [isOpen, setOpen] = useState(false);
  useEffect(() => warnings?.forEach(announce), [warnings]);
  if (!warnings?.length) return null;
  return (
    <>
      <Button className="badge warnings" onPress={() => setOpen(true)}>
        <TriangleAlert aria-hidden size={14} /> {t('support.warnings')}
      </Button>
      {isOpen && (
        <Modal title={t('support.warnings')} onClose={() => setOpen(false)}>
          {warnings.map((warning) => (
            <p key={warning} className="caution narrow-form">
              {errorText(warning)}
            </p>
          ))}
        </Modal>
      )}
    </>
  );
}
