import { t } from 'i18next';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Modal as AriaModal, Dialog, Heading, ModalOverlay } from 'react-aria-components';
import { Button } from './Button';

export function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <AriaModal className="modal">
        <Dialog className="stack">
          <header className="row">
            <Heading slot="title">{title}</Heading>
            <Button className="push" aria-label={t('app.close')} onPress={onClose}>
              <X aria-hidden />
            </Button>
          </header>
          {children}
        </Dialog>
      </AriaModal>
    </ModalOverlay>
  );
}
