import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { traitLabel, VARIABLE_IDS, type VariableId, type Variables } from '@/contract/exports';
import { call } from '../../app/engine';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { useWork } from './use-work';
import { Problem } from './WorkState';

function nameOf(id: VariableId): string {
  return id === 'ripeness' || id === 'usdaClass' || id === 'note' ? t(`exports.columns.${id}`) : traitLabel(t, id);
}

function VariablesForm({ saved, onDone }: { saved: Variables; onDone(): void }): ReactNode {
  const [changes, setChanges] = useState<Partial<Variables>>({});
  const save = useWork(() => call('saveVariables', changes).then(onDone));
  const field = (id: VariableId, part: 'name' | 'dbId') => {
    const variable = changes[id] ?? saved[id];
    return (
      <Field
        aria-label={`${nameOf(id)}: ${t(`exports.variables.${part}`)}`}
        value={variable[part]}
        onChange={(text) => setChanges({ ...changes, [id]: { ...variable, [part]: text } })}
      />
    );
  };
  return (
    <div className="stack variables">
      <p className="muted">{t('exports.variables.text')}</p>
      <div className="scrolled">
        <table className="compact">
          <thead>
            <tr>
              <th>{t('exports.legend.trait')}</th>
              <th className="wide">{t('exports.variables.name')}</th>
              <th>{t('exports.variables.dbId')}</th>
            </tr>
          </thead>
          <tbody>
            {VARIABLE_IDS.map((id) => (
              <tr key={id}>
                <th scope="row">{nameOf(id)}</th>
                <td>{field(id, 'name')}</td>
                <td>{field(id, 'dbId')}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Problem error={save.error} />
      <div className="row">
        <Button primary className="push" onPress={() => save.mutate(undefined)}>
          {t('exports.variables.save')}
        </Button>
      </div>
    </div>
  );
}

export function VariablesButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const variables = useEngine('variables', isOpen ? undefined : null);
  return (
    <>
      <Button onPress={() => setOpen(true)}>{t('exports.variables.open')}</Button>
      {isOpen && (
        <Modal title={t('exports.variables.title')} onClose={() => setOpen(false)}>
          <Loaded query={variables}>{(saved) => <VariablesForm saved={saved} onDone={() => setOpen(false)} />}</Loaded>
        </Modal>
      )}
    </>
  );
}
