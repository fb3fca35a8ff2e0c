import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { Facts, LogTable } from '@/contract/figures/Tables';
import { useVoice } from '@/contract/figures/voice';
import { provenanceFacts, specificationFacts } from '@/contract/figures/wording';
import type { LotRecord } from '@/contract/lot-findings';
import { useEngine } from '../../app/queries';
import { Pager } from '../../ui/Pager';
import { Loaded } from '../../ui/States';
import { Revisions } from './Revisions';

const PAGE = 20;

function Log({ lotId, onOpen }: { lotId: string; onOpen(fruitId: string): void }): ReactNode {
  const [offset, setOffset] = useState(0);
  const log = useEngine('lotLog', { lotId, offset, limit: PAGE });
  const showFruit = ({ id, label }: { id: string; label: string }) => (
    <Button className="fruit-link" aria-label={t('fruit.title', { label })} onPress={() => onOpen(id)}>
      {label}
    </Button>
  );
  return (
    <section className="card stack" aria-label={t('lotLog.title')}>
      <header className="row">
        <h2>{t('lotLog.title')}</h2>
        <Pager offset={offset} size={PAGE} total={log.data?.total ?? 0} onChange={setOffset} />
      </header>
      <Loaded query={log}>
        {({ items }) =>
          items.length ? (
            <LogTable entries={items} showFruit={showFruit} />
          ) : (
            <p className="muted">{t('lotLog.none')}</p>
          )
        }
      </Loaded>
    </section>
  );
}

export function RecordTab({ record, onOpen }: { record: LotRecord; onOpen(fruitId: string): void }): ReactNode {
  const { specification, provenance, summary } = record;
  return (
    <>
      <Revisions record={record} />
      <Log lotId={summary.id} onOpen={onOpen} />
      <div className="halves small">
        <section className="card stack">
          <h2>{t('varieties.specification')}</h2>
          {specification ? (
            <Facts facts={specificationFacts(t, specification)} />
          ) : (
            <p className="muted">{t('history.noSpecification')}</p>
          )}
        </section>
        <section className="card stack">
          <h2>{t('findings.provenance')}</h2>
          <Facts facts={provenanceFacts(useVoice(), provenance)} />
        </section>
      </div>
    </>
  );
}
