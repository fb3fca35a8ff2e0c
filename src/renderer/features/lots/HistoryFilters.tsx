import { t } from 'i18next';
import type { ReactNode } from 'react';
import { HISTORY_VERDICTS } from '@/contract/lot-history';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { Field } from '../../ui/Field';
import { changeView, type Filters, useHistoryView } from './history-view';

/** No name can be this, since names hold no control characters. */
const ALL = '\n';
const STATES = ['open', 'signed', 'doubtful'] as const;

function Filter<Id extends string>(props: {
  label: string;
  options: { id: Id; name: string }[];
  value: Id | undefined;
  onChange(id: Id | undefined): void;
}): ReactNode {
  const options = [{ id: ALL, name: t('history.all') }, ...props.options];
  const onChange = (id: string) => props.onChange(props.options.find((option) => option.id === id)?.id);
  return <Select label={props.label} options={options} value={props.value ?? ALL} onChange={onChange} />;
}

function Day({ label, value = '', onChange }: { label: string; value?: string; onChange(day?: string): void }) {
  return (
    <label className="button day">
      <span className="select-label">{label}</span>
      <input
        type="date"
        max="9999-12-31"
        value={value}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    </label>
  );
}

export function HistoryFilters({ simulated }: { simulated: boolean }): ReactNode {
  const { filters, order } = useHistoryView();
  const choices = useEngine('historyChoices', { simulated }).data;
  const filter = (changes: Filters) => changeView({ filters: { ...filters, ...changes }, offset: 0 });
  const byName = (field: 'variety' | 'grower' | 'operator', label: string) => (
    <Filter
      label={label}
      options={(choices?.[field] ?? []).map((name) => ({ id: name, name }))}
      value={filters[field]}
      onChange={(name) => filter({ [field]: name })}
    />
  );
  const { signed, doubtful } = filters;
  return (
    <search className="stack filters">
      <div className="row">
        <Field
          type="search"
          aria-label={t('lots.search')}
          placeholder={t('lots.search')}
          maxLength={100}
          value={filters.search ?? ''}
          onChange={(search) => filter({ search })}
        />
        <Day label={t('history.from')} value={filters.from} onChange={(from) => filter({ from })} />
        <Day label={t('history.to')} value={filters.to} onChange={(to) => filter({ to })} />
        <Select
          label={t('history.order')}
          options={(['exceptions', 'newest'] as const).map((id) => ({ id, name: t(`history.orders.${id}`) }))}
          value={order}
          onChange={(next) => changeView({ order: next, offset: 0 })}
        />
      </div>
      <div className="row">
        {byName('variety', t('lots.variety'))}
        {byName('grower', t('lots.grower'))}
        {byName('operator', t('people.operator'))}
        <Filter
          label={t('history.verdict')}
          options={HISTORY_VERDICTS.map((id) => ({
            id,
            name: t(id === 'none' ? 'history.noVerdict' : `lotVerdict.${id}`),
          }))}
          value={filters.verdict}
          onChange={(verdict) => filter({ verdict })}
        />
        <Filter
          label={t('history.state')}
          options={STATES.map((id) => ({ id, name: t(`history.states.${id}`) }))}
          value={doubtful ? 'doubtful' : signed === undefined ? undefined : signed ? 'signed' : 'open'}
          onChange={(state) =>
            filter({
              doubtful: state === 'doubtful' || undefined,
              signed: state === 'open' || state === 'signed' ? state === 'signed' : undefined,
            })
          }
        />
        {isFiltered(filters) && (
          <Button onPress={() => changeView({ filters: {}, offset: 0 })}>{t('history.clear')}</Button>
        )}
      </div>
    </search>
  );
}

export function isFiltered(filters: Filters): boolean {
  return Object.values(filters).some((value) => value !== undefined && value !== '');
}
