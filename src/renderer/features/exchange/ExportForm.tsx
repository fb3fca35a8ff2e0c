import { t } from 'i18next';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';
import { BREEDING_EXPORTS, type ExportKind, type ExportRequest, remarksOf, TABLE_TYPES } from '@/contract/exports';
import { PRESENTATIONS } from '@/core/pose/pose';
import { Cell, useCell } from '../../app/cell';
import { call, engineUrl } from '../../app/engine';
import { currentLanguage } from '../../app/language';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { useWork } from './use-work';
import { VariablesButton } from './VariablesDialog';
import { Problem, Tick, Working } from './WorkState';

const KINDS: ExportKind[] = [
  'fruit',
  'lots',
  'archive',
  'breedbase',
  'brapi',
  'coco',
  'field-book',
  'field-book-table',
  'field-book-traits',
];

type Choices = Pick<ExportRequest, 'kind' | 'type' | 'descriptors' | 'presentation'>;
/** Kept from lot to lot, since a person exports the same way again and again. */
const chosen = new Cell<Choices>({ kind: 'fruit', type: 'xlsx', descriptors: false, presentation: 'whole' });

function KindOptions({ choices, change }: { choices: Choices; change(changes: Partial<Choices>): void }): ReactNode {
  const { kind } = choices;
  const isBreeding = BREEDING_EXPORTS.some((each) => each === kind);
  return (
    <>
      {(kind === 'fruit' || kind === 'lots') && (
        <Segments
          label={t('exports.type')}
          options={TABLE_TYPES.map((id) => ({ id, name: t(`exports.types.${id}`) }))}
          value={choices.type}
          onChange={(type) => change({ type })}
        />
      )}
      {kind === 'fruit' && (
        <Tick
          label={t('exports.descriptors')}
          value={choices.descriptors}
          onChange={(descriptors) => change({ descriptors })}
        />
      )}
      {isBreeding && kind !== 'field-book-traits' && (
        <Segments
          label={t('presentation.label')}
          options={PRESENTATIONS.map((id) => ({ id, name: t(`presentation.${id}`) }))}
          value={choices.presentation}
          onChange={(presentation) => change({ presentation })}
        />
      )}
      {isBreeding && kind !== 'field-book-table' && <VariablesButton />}
    </>
  );
}

/** `lots` may have to ask the engine, so it is called only when the file is wanted. */
export function ExportForm({
  lots,
}: {
  lots(): Promise<Pick<ExportRequest, 'lotIds'> & { since?: string }>;
}): ReactNode {
  const choices = useCell(chosen);
  const [task, setTask] = useState<string | null>(null);
  const save = useWork(async () => {
    const { id, fileName } = await call('prepareExport', {
      ...choices,
      ...(await lots()),
      language: currentLanguage(),
    });
    setTask(id);
    Object.assign(document.createElement('a'), { href: engineUrl('export', { id }), download: fileName }).click();
    return call('exportOutcome', { id });
  });
  const change = (changes: Partial<Choices>) => {
    chosen.set({ ...choices, ...changes });
    if (!save.isPending) save.reset();
  };
  return (
    <div className="stack export-form">
      <RadioGroup
        className="export-kinds"
        aria-label={t('exports.what')}
        value={choices.kind}
        onChange={(kind) => change({ kind: kind as ExportKind })}
      >
        {KINDS.map((kind) => (
          <Radio key={kind} value={kind} className="export-kind">
            <strong>{t(`exports.kinds.${kind}`)}</strong>
            <span className="small">{t(`exports.about.${kind}`)}</span>
          </Radio>
        ))}
      </RadioGroup>
      <div className="row">
        <KindOptions choices={choices} change={change} />
        <Button primary className="push" onPress={() => save.isPending || save.mutate(undefined)}>
          <Download aria-hidden /> {t('exports.save')}
        </Button>
      </div>
      {save.isPending && <Working task={task} label={t('exports.working')} />}
      <Problem error={save.error} />
      {save.data && (
        <div className="stack" role="status">
          <p>
            {t('exports.saved')} {save.data.lots > 0 && t('exports.written', save.data)}
          </p>
          {remarksOf(save.data, t).length > 0 && (
            <ul className="caution export-remarks">
              {remarksOf(save.data, t).map((remark) => (
                <li key={remark}>{remark}</li>
              ))}
            </ul>
          )}
        </div>
      )}
    </div>
  );
}
