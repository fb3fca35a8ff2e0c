import { t } from 'i18next';
import { FolderOpen, ImagePlus, Images } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DropZone, FileTrigger } from 'react-aria-components';
import { useCell } from '../../app/cell';
import { call } from '../../app/engine';
import { notify } from '../../app/notices';
import { act, useEngine, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { Placeholder } from '../../ui/States';
import { LotChooser, LotDialog, useCurrentLot } from '../lots/LotChooser';
import { BenchSetupControls } from '../settings/BenchSetupControls';
import { BatchReport } from './BatchReport';
import { chosenFiles, droppedFiles } from './collect-files';
import { batch, gradePhotos, isBusy, type NamedFile } from './photo-batch';
import './photos.css';

/** No camera's label is this, since labels are trimmed. */
const UNCALIBRATED = ' ';

function PhotoCamera(): ReactNode {
  const cameras = new Set(useEngine('calibrations', undefined).data?.map(({ camera }) => camera));
  const options = [
    { id: UNCALIBRATED, name: t('photos.noCalibration') },
    ...[...cameras].map((id) => ({ id, name: id })),
  ];
  const choose = (id: string) => act('changeSettings', { photoCamera: id === UNCALIBRATED ? null : id });
  return (
    <Select
      label={t('photos.calibration')}
      options={options}
      value={useSettings().photoCamera ?? UNCALIBRATED}
      onChange={choose}
    />
  );
}

export function PhotosScreen(): ReactNode {
  const lot = useCurrentLot(false);
  const current = useCell(batch);
  const busy = isBusy(current);
  const [awaitingLot, setAwaitingLot] = useState<NamedFile[]>();

  function take(files: NamedFile[]): void {
    if (!files.length) notify('problem', t('photos.noneFound'));
    else if (lot) void gradePhotos(lot.id, files);
    else setAwaitingLot(files);
  }

  async function resume(files: NamedFile[]): Promise<void> {
    setAwaitingLot(undefined);
    const { lotId } = await call('settings', undefined);
    if (lotId) await gradePhotos(lotId, files);
  }

  return (
    <div className="screen">
      <header className="row">
        <h1>{t('photos.title')}</h1>
        <fieldset className="row push setup" disabled={busy}>
          <LotChooser simulated={false} />
          <PhotoCamera />
          <BenchSetupControls />
        </fieldset>
      </header>
      <DropZone
        className="drop-zone"
        aria-label={t('photos.drop')}
        isDisabled={busy}
        onDrop={async ({ items }) => take(await droppedFiles(items))}
      >
        <Placeholder Icon={Images} title={t('photos.drop')} text={t('photos.dropText')}>
          <FileTrigger allowsMultiple onSelect={(list) => take(chosenFiles(list))}>
            <Button primary isDisabled={busy}>
              <ImagePlus aria-hidden /> {t('photos.chooseFiles')}
            </Button>
          </FileTrigger>
          <FileTrigger acceptDirectory onSelect={(list) => take(chosenFiles(list))}>
            <Button isDisabled={busy}>
              <FolderOpen aria-hidden /> {t('photos.chooseFolder')}
            </Button>
          </FileTrigger>
        </Placeholder>
      </DropZone>
      {current && <BatchReport batch={current} />}
      {awaitingLot && <LotDialog simulated={false} onClose={() => resume(awaitingLot)} />}
    </div>
  );
}
