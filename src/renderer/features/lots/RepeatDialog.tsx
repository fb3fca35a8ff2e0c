import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { RepeatFigures } from '@/contract/figures/Tables';
import type { RepeatResult } from '@/contract/lot-findings';
import { call, engineUrl } from '../../app/engine';

import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { NumberInput } from '../../ui/NumberInput';
import { type LotDialogProps, Problem, QaDialog } from './parts';

const SUGGESTIONS = 6;

function Pairs({ repeat }: { repeat: RepeatResult }): ReactNode {
  return (
    <>
      <h3 className="small">{t('agreement.pairs')}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="pairs" tabIndex={0} aria-label={t('agreement.pairs')}>
        {repeat.pairs.flat().map((id) => (
          <img key={id} src={engineUrl('thumbnail', { id })} loading="lazy" alt="" />
        ))}
      </section>
      <RepeatFigures repeat={repeat} />
    </>
  );
}

export function RepeatDialog({ record: { summary }, onClose }: LotDialogProps): ReactNode {
  const [search, setSearch] = useState('');
  const [otherLotId, setOtherLotId] = useState('');
  const [first, setFirst] = useState(1);
  const lots = useEngine('history', { search, simulated: summary.simulated, order: 'newest', limit: SUGGESTIONS + 1 });
  const others = lots.data?.items.filter(({ id }) => id !== summary.id).slice(0, SUGGESTIONS);
  const query = { lotId: summary.id, otherLotId, first };
  const { data, error, isPlaceholderData } = useEngine('previewRepeat', otherLotId ? query : null);
  return (
    <QaDialog
      isWide
      title={t('agreement.addRepeat')}
      action={t('agreement.keep')}
      isReady={!!data && !isPlaceholderData}
      onSubmit={() => call('addRepeat', query)}
      onClose={onClose}
    >
      <div className="row">
        <Field label={t('agreement.findLot')} maxLength={100} value={search} onChange={setSearch} autoFocus />
        <NumberInput label={t('agreement.first')} value={first} onChange={setFirst} />
      </div>
      <div className="row">
        {others?.map(({ id, code, fruit }) => (
          <Button key={id} className="lot-button" primary={id === otherLotId} onPress={() => setOtherLotId(id)}>
            <strong>{code}</strong> ({fruit})
          </Button>
        ))}
        {others?.length === 0 && <p className="muted">{t('lots.noMatch')}</p>}
      </div>
      <Problem error={error} />
      {data ? <Pairs repeat={data} /> : <p className="muted">{t('agreement.repeatText')}</p>}
    </QaDialog>
  );
}
