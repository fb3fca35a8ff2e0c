import { t } from 'i18next';
import { Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import { messageOf } from '@/contract/errors';
import type { Lot } from '@/contract/lots';
import { call } from '../../app/engine';
import { useEngine, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';
import './lots.css';

const SUGGESTIONS = 5;

/** The simulator has a current lot of its own, so that it can never add to a real one. */
export function useCurrentLot(simulated: boolean): Lot | undefined {
  const id = useSettings()[simulated ? 'simulatedLotId' : 'lotId'];
  return useEngine('lot', id ? { id } : null).data;
}

export function LotDialog({ simulated, onClose }: { simulated: boolean; onClose(): void }): ReactNode {
  const [code, setCode] = useState('');
  const [variety, setVariety] = useState('');
  const [problem, setProblem] = useState('');
  const recent = useEngine('lots', { search: code, simulated, limit: SUGGESTIONS }).data?.items ?? [];

  async function open(lot: Pick<Lot, 'code' | 'variety'>): Promise<void> {
    try {
      const { id } = await call('openLot', { code: lot.code, variety: lot.variety, simulated });
      await call('changeSettings', simulated ? { simulatedLotId: id } : { lotId: id });
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <Modal title={t(simulated ? 'chooser.openSimulated' : 'chooser.open')} onClose={onClose}>
      <Form
        className="stack lot-form"
        onSubmit={(event) => {
          event.preventDefault();
          void open({ code, variety });
        }}
      >
        <Field label={t('lots.code')} value={code} onChange={setCode} autoFocus />
        <Field label={t('chooser.varietyOptional')} value={variety} onChange={setVariety} />
        {problem && (
          <p className="caution" role="alert">
            {problem}
          </p>
        )}
        <Button primary type="submit">
          {t('chooser.openOrCreate')}
        </Button>
        {recent.length > 0 && <p className="muted small">{t('chooser.orContinue')}</p>}
        {recent.map((lot) => (
          <Button key={lot.id} className="lot-button" onPress={() => open(lot)}>
            <strong>{lot.code}</strong> <span className="muted">{lot.variety}</span>
          </Button>
        ))}
      </Form>
    </Modal>
  );
}

export function LotChooser({ simulated }: { simulated: boolean }): ReactNode {
  const lot = useCurrentLot(simulated);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="lot-button" onPress={() => setOpen(true)}>
        <Tag aria-hidden />
        <strong>{lot ? t('chooser.named', { code: lot.code }) : t('chooser.open')}</strong>
        {lot?.variety && <span className="muted">{lot.variety}</span>}
      </Button>
      {isOpen && <LotDialog simulated={simulated} onClose={() => setOpen(false)} />}
    </>
  );
}
