import { t } from 'i18next';
import { Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from 'react-aria-components';
import type { Lot } from '@/contract/lots';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { useEngine, useSettings } from '../../app/queries';
import { useScans } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';
import { makeCurrent } from './open-lot';
import './lots.css';

const SUGGESTIONS = 5;

/** The simulator has a current lot of its own, so that it can never add to a real one. */
export function useCurrentLot(simulated: boolean): Lot | undefined {
  const id = useSettings()[simulated ? 'simulatedLotId' : 'lotId'];
  return useEngine('lot', id ? { id } : null).data;
}

/** Varieties that have a specification, each one press away. */
export function VarietyButtons({
  varieties,
  onChoose,
}: {
  varieties: string[];
  onChoose(variety: string): void;
}): ReactNode {
  if (!varieties.length) return null;
  return (
    <div className="row">
      {varieties.slice(0, SUGGESTIONS).map((variety) => (
        <Button key={variety} onPress={() => onChoose(variety)}>
          {variety}
        </Button>
      ))}
    </div>
  );
}

interface LotFormProps {
  simulated: boolean;
  action: string;
  /** A lot that is not offered. */
  except?: string;
  onChosen(lotId: string): Promise<void>;
}

/** Chooses a lot, or makes one: by a typed code, a scan, or one press on a recent lot. */
export function LotForm({ simulated, action, except, onChosen }: LotFormProps): ReactNode {
  const [code, setCode] = useState('');
  const [variety, setVariety] = useState('');
  const [problem, setProblem] = useState('');
  const current = useCurrentLot(simulated);
  const found = useEngine('lots', { search: code, simulated, limit: SUGGESTIONS }).data?.items ?? [];
  const recent = [...(current && !code ? [current] : []), ...found.filter(({ id }) => code || id !== current?.id)];
  const offered = recent.filter(({ id, signedRevision }) => id !== except && signedRevision === null);
  const varieties = useEngine('specifications', undefined).data?.map((each) => each.variety) ?? [];

  async function choose(lot: Pick<Lot, 'code' | 'variety'>): Promise<void> {
    try {
      await onChosen((await call('openLot', { code: lot.code, variety: lot.variety, simulated })).id);
    } catch (error) {
      setProblem(errorText(error));
    }
  }
  useScans((scanned) => {
    setCode(scanned);
    void choose({ code: scanned, variety });
  });

  return (
    <Form
      className="stack narrow-form"
      onSubmit={(event) => {
        event.preventDefault();
        void choose({ code, variety });
      }}
    >
      <div data-takes-scans>
        <Field label={t('lots.code')} value={code} onChange={setCode} autoFocus />
      </div>
      <Field label={t('chooser.varietyOptional')} value={variety} onChange={setVariety} />
      <VarietyButtons
        varieties={varieties.filter((each) => each.toLowerCase().includes(variety.toLowerCase()))}
        onChoose={setVariety}
      />
      {problem && (
        <p className="caution" role="alert">
          {problem}
        </p>
      )}
      <Button primary type="submit">
        {action}
      </Button>
      {offered.length > 0 && <p className="muted small">{t('chooser.orContinue')}</p>}
      {offered.map((lot) => (
        <Button key={lot.id} className="lot-button" onPress={() => choose(lot)}>
          <strong>{lot.code}</strong> <span className="muted">{lot.variety}</span>
        </Button>
      ))}
    </Form>
  );
}

export function LotDialog({ simulated, onClose }: { simulated: boolean; onClose(): void }): ReactNode {
  return (
    <Modal title={t(simulated ? 'chooser.openSimulated' : 'chooser.open')} onClose={onClose}>
      <LotForm
        simulated={simulated}
        action={t('chooser.openOrCreate')}
        onChosen={(id) => makeCurrent(id, simulated).then(onClose)}
      />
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
