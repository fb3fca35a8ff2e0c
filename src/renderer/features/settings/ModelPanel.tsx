import { t } from 'i18next';
import { FolderInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { type HeldOut, type LibraryModel, MANIFEST_FILE, type ModelsState } from '@/contract/calls/models';
import { messageOf } from '@/contract/errors';
import { upload } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { notify } from '../../app/notices';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatShare, formatTime } from '../../ui/format';
import { Loaded } from '../../ui/States';

const nameOf = ({ id, name }: Pick<LibraryModel, 'id' | 'name'>) => (id ? name : t('models.builtIn'));

/** Sends only the manifest and the graphs, and not the checkpoint that may lie beside them. */
async function importFolder(chosen: File[]): Promise<void> {
  const files = chosen.filter(
    ({ name, webkitRelativePath: path }) =>
      path.split('/').length === 2 && (name === MANIFEST_FILE || name.endsWith('.onnx')),
  );
  if (!files.some(({ name }) => name === MANIFEST_FILE)) return notify('problem', t('models.noManifest'));
  const query = {
    folder: files[0].webkitRelativePath.split('/')[0],
    names: files.map(({ name }) => name).join('/'),
    sizes: files.map(({ size }) => size).join('/'),
  };
  await upload<LibraryModel>('model', query, new Blob(files)).then(
    (model) => notify('done', t('models.imported', { name: nameOf(model) })),
    (error) => notify('problem', messageOf(error)),
  );
}

function HeldOutScores({ photos, before, after }: HeldOut): ReactNode {
  const counts = { photos, before: formatShare(before.exactCount), after: formatShare(after.exactCount) };
  const points = (share: number) => (100 * share).toFixed(1);
  return (
    <>
      <div>{t('models.exactCount', counts)}</div>
      {before.maskAp !== null && after.maskAp !== null && (
        <div>{t('models.maskAp', { before: points(before.maskAp), after: points(after.maskAp) })}</div>
      )}
    </>
  );
}

function ModelRow({ model, state }: { model: LibraryModel; state: ModelsState }): ReactNode {
  const [name, wasUsed] = [nameOf(model), !model.id || state.changes.some(({ id }) => id === model.id)];
  const isRunning = model.sha256 === state.runningSha256;

  async function choose(): Promise<void> {
    if (await act('useModel', { id: model.id })) notify('done', t('models.nowInUse', { name }));
  }

  return (
    <tr>
      <th scope="row">
        {name} <span className="muted small">{model.sha256.slice(0, 12)}</span>
      </th>
      <td>{model.licence}</td>
      <td>{model.heldOut ? <HeldOutScores {...model.heldOut} /> : model.id ? t('models.notMeasured') : '–'}</td>
      <td>
        {isRunning && !state.problem ? (
          <strong>{t('models.inUse')}</strong>
        ) : (
          <Button
            aria-label={t(wasUsed ? 'models.goBackNamed' : 'models.useNamed', { name })}
            isDisabled={state.isFixed}
            onPress={choose}
          >
            {t(wasUsed ? 'models.goBack' : 'models.use')}
          </Button>
        )}
      </td>
    </tr>
  );
}

function ModelTable(state: ModelsState): ReactNode {
  const last = state.changes.at(-1);
  const chosen = last && { name: nameOf(last), time: formatTime(last.at), by: last.by ?? '' };
  return (
    <>
      {state.problem && (
        <p className="caution" role="alert">
          {t('models.fellBack')} {errorText(state.problem)}
        </p>
      )}
      {state.isFixed && <p className="caution">{t('models.fixed')}</p>}
      <table>
        <thead>
          <tr>
            {(['name', 'licence', 'heldOut', 'state'] as const).map((column) => (
              <th key={column} scope="col">
                {t(`models.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {state.models.map((model) => (
            <ModelRow key={model.id} model={model} state={state} />
          ))}
        </tbody>
      </table>
      {chosen && <p className="muted small">{t(chosen.by ? 'models.chosenBy' : 'models.chosen', chosen)}</p>}
    </>
  );
}

export function ModelPanel(): ReactNode {
  const [isImporting, setImporting] = useState(false);

  async function take(list: FileList | null): Promise<void> {
    setImporting(true);
    await importFolder([...(list ?? [])]);
    setImporting(false);
  }

  return (
    <section className="card stack" aria-label={t('models.title')}>
      <h2>{t('models.title')}</h2>
      <p className="muted">{t('models.text')}</p>
      <Loaded query={useEngine('models', undefined)}>{(state) => <ModelTable {...state} />}</Loaded>
      <div className="row">
        <FileTrigger acceptDirectory onSelect={take}>
          <Button isDisabled={isImporting}>
            <FolderInput aria-hidden />
            {t(isImporting ? 'models.importing' : 'models.import')}
          </Button>
        </FileTrigger>
      </div>
    </section>
  );
}
