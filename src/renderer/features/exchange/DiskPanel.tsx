import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import {
  type DiskUse,
  describeBytes,
  describeRule,
  type ExpiryRule,
  expiryRuleSchema,
  type Frames,
} from '@/contract/backups';
import { sum } from '@/core/numbers';
import { call } from '../../app/engine';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Modal } from '../../ui/Modal';
import { NumberInput } from '../../ui/NumberInput';
import { Loaded } from '../../ui/States';
import { useWork } from './use-work';
import { Problem, Tick } from './WorkState';

const PARTS = ['database', 'photos', 'backups', 'free'] as const;
const FIRST_RULE: ExpiryRule = { days: 365, onlyBackedUp: true };

const inWords = ({ count, bytes }: Frames) => ({ n: count, size: describeBytes(bytes) });

function Usage({ bytes, ...counts }: DiskUse): ReactNode {
  const total = sum(Object.values(bytes));
  return (
    <>
      <div className="meter disk-meter" aria-hidden>
        {PARTS.map((part) => (
          <span key={part} className={`disk-${part}`} style={{ width: `${(100 * bytes[part]) / total}%` }} />
        ))}
      </div>
      <table className="compact">
        <tbody>
          {PARTS.map((part) => (
            <tr key={part}>
              <th scope="row">
                <span className={`swatch disk-${part}`} />
                {t(`disk.parts.${part}`)}
              </th>
              <td className="number">{describeBytes(bytes[part])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">{t('disk.frames', counts)}</p>
    </>
  );
}

/** A rule can be set only once what it would delete is on the screen. */
function RuleDialog(props: { first: ExpiryRule; onSet(rule: ExpiryRule): void; onClose(): void }): ReactNode {
  const [rule, setRule] = useState(props.first);
  const checked = expiryRuleSchema.safeParse(rule);
  const preview = useEngine('previewExpiry', checked.data ?? null);
  const frames = checked.success && !preview.isPlaceholderData ? preview.data : undefined;
  return (
    <Modal title={t('disk.expiry')} onClose={props.onClose}>
      <div className="stack narrow-form">
        <p className="muted">{t('disk.expiryText')}</p>
        <NumberInput label={t('disk.days')} value={rule.days} onChange={(days) => setRule({ ...rule, days })} />
        <Tick
          label={t('disk.onlyBackedUp')}
          value={rule.onlyBackedUp}
          onChange={(onlyBackedUp) => setRule({ ...rule, onlyBackedUp })}
        />
        <Problem error={checked.error?.issues[0].message ?? preview.error} />
        {checked.success && <p role="status">{frames ? t('disk.wouldGo', inWords(frames)) : t('app.loading')}</p>}
        <Button primary isDisabled={!frames} onPress={() => props.onSet(rule)}>
          {t('disk.apply')}
        </Button>
      </div>
    </Modal>
  );
}

function Expiry({ rule }: { rule: ExpiryRule | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const work = useWork((next: ExpiryRule | null) => call('setExpiryRule', { rule: next }));
  const set = (next: ExpiryRule | null) => {
    setOpen(false);
    work.mutate(next);
  };
  return (
    <>
      <p>{describeRule(rule, t)}</p>
      <p className="muted small">{t('disk.expiryText')}</p>
      <div className="row">
        <Button isDisabled={work.isPending} onPress={() => setOpen(true)}>
          {t('disk.change')}
        </Button>
        {rule && <Button onPress={() => set(null)}>{t('disk.stop')}</Button>}
      </div>
      <Problem error={work.error} />
      {work.data && rule && <p role="status">{t('disk.gone', inWords(work.data))}</p>}
      {isOpen && <RuleDialog first={rule ?? FIRST_RULE} onSet={set} onClose={() => setOpen(false)} />}
    </>
  );
}

export function DiskPanel(): ReactNode {
  return (
    <div className="stack">
      <section className="card stack">
        <h2>{t('disk.title')}</h2>
        <Loaded query={useEngine('diskUse', undefined)}>{(use) => <Usage {...use} />}</Loaded>
      </section>
      <section className="card stack">
        <h2>{t('disk.expiry')}</h2>
        <Loaded query={useEngine('expiryRule', undefined)}>{(rule) => <Expiry rule={rule} />}</Loaded>
      </section>
    </div>
  );
}
