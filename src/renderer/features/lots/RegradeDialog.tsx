import { t } from 'i18next';
import { ArrowRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { TextTable } from '@/contract/figures/Tables';
import { changeText } from '@/contract/figures/wording';
import type { RegradePreview } from '@/contract/lot-findings';
import { call, engineUrl } from '../../app/engine';
import { notify } from '../../app/notices';
import { useEngine } from '../../app/queries';
import { Select } from '../../ui/Choices';
import { Field } from '../../ui/Field';
import { formatTime } from '../../ui/format';
import { Loaded } from '../../ui/States';
import { type LotDialogProps, QaDialog, VerdictBadge } from './parts';

import { useCostly } from './use-costly';

const KEEP = 'keep';
const EXAMPLES_SHOWN = 6;

function Preview({ preview: { verdict, fruit, changed, changes, examples } }: { preview: RegradePreview }): ReactNode {
  const rows = changes.map((change) => [changeText(t, change), String(change.count)]);
  return (
    <div className="stack">
      <p className="row">
        {t('regrade.verdict')} <VerdictBadge lot={{ verdict: verdict[0], fruit }} />{' '}
        <ArrowRight aria-hidden size={18} />
        <VerdictBadge lot={{ verdict: verdict[1], fruit }} /> {t('regrade.changed', { count: changed, fruit })}
      </p>
      {changed > 0 && <TextTable className="compact" rows={[[t('lotLog.change'), t('lots.fruitCount')], ...rows]} />}
      <div className="examples">
        {examples.slice(0, EXAMPLES_SHOWN).map(({ id, label, changes: own }) => (
          <figure key={id}>
            <img src={engineUrl('thumbnail', { id })} alt="" />
            <figcaption>
              <b>{label}</b> {changeText(t, own[0])}
            </figcaption>
          </figure>
        ))}
      </div>
    </div>
  );
}

export function RegradeDialog({
  record: { summary, specification, newerSpecification, state },
  onClose,
}: LotDialogProps) {
  const [specificationId, setSpecificationId] = useState(newerSpecification?.id ?? KEEP);
  const [forest, setForest] = useState(KEEP);
  const [reason, setReason] = useState('');
  const own = useEngine('specificationVersions', { variety: summary.variety }).data ?? [];
  const current = useEngine('specifications', undefined).data ?? [];
  const forests = useEngine('teaching', undefined).data?.forests ?? [];

  const keep = { id: KEEP, name: t('regrade.keep') };
  const specifications = [...own, ...current.filter(({ id }) => !own.some((each) => each.id === id))]
    .filter(({ id }) => id !== specification?.id)
    .map(({ id, variety, version, specification: { name } }) => ({
      id,
      name: `${variety} · ${t('varieties.version', { version })} · ${name}`,
    }));
  const taught = forests.map(({ sha256, labelledFruit: count, createdAt }) => ({
    id: sha256,
    name: t('teach.forestName', { count, time: formatTime(createdAt) }),
  }));
  const chosen = (id: string) => (id === KEEP ? undefined : id);
  const query = { lotId: summary.id, specificationId: chosen(specificationId), forest: chosen(forest) };
  const isChosen = !!(query.specificationId || query.forest);
  const preview = useCostly('previewRegrade', isChosen ? query : null, state);
  const seen = preview.data;

  async function apply(): Promise<void> {
    await call('regrade', { query, state: seen?.state ?? '', reason });
    notify('done', t('regrade.done'));
  }
  return (
    <QaDialog
      isWide
      title={t('regrade.title')}
      action={t('regrade.apply')}
      isReady={!!seen}
      onSubmit={apply}
      onClose={onClose}
    >
      <div className="row">
        <Select
          label={t('varieties.specification')}
          options={[keep, ...specifications]}
          value={specificationId}
          onChange={setSpecificationId}
        />
        <Select
          label={t('regrade.forest')}
          options={[keep, { id: 'default', name: t('teach.defaultForest') }, ...taught]}
          value={forest}
          onChange={setForest}
        />
      </div>
      {preview.isPending ? (
        <p className="state">{t(isChosen ? 'regrade.working' : 'regrade.choose')}</p>
      ) : (
        <Loaded query={preview}>{(data) => <Preview preview={data} />}</Loaded>
      )}
      <Field label={t('lots.reason')} value={reason} onChange={setReason} />
      <p className="muted small">{t('regrade.text')}</p>
    </QaDialog>
  );
}
