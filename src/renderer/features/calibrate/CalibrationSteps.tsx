import { t } from 'i18next';
import { Circle, CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type CalibrationSummary, measuresSize, type StepOrCheck } from '@/contract/calibration';
import { describeCalibration, describeCheck } from '@/contract/wording';
import { CARD_EDITIONS, type CardEdition } from '@/core/calibration/colour-fit';
import { marksSvg, matSvg, type Paper } from '@/core/calibration/mat';
import type { Point } from '@/core/geometry/outline';
import { errorText } from '../../app/error-text';
import { act, useSettings } from '../../app/queries';
import { applyLocks, CONTROL_NAMES, currentLockValues, lockedControls } from '../../capture/camera-locks';
import type { Camera } from '../../capture/cameras';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { formatTime } from '../../ui/format';
import { NumberInput } from '../../ui/NumberInput';
import { dailyCheckOf, useCalibration } from './use-calibration';

export interface StepActions {
  take(step: StepOrCheck): void;
  /** Asks for points in the picture first. */
  pick(count: number, stepFrom: (points: Point[]) => StepOrCheck): void;
}

type StepProps = { actions: StepActions; calibration?: CalibrationSummary };
type StepName = 'lock' | 'scale' | 'height' | 'bench' | 'colour' | 'check';

function download(name: string, svg: string): void {
  const href = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

function Sheets({ name, draw }: { name: 'mat' | 'marks'; draw(paper: Paper): string }): ReactNode {
  return (
    <div className="row">
      {(['a4', 'letter'] as const).map((paper) => (
        <Button key={paper} onPress={() => download(`lyco-${name}-${paper}.svg`, draw(paper))}>
          {t(`calibrate.sheet.${name}`, { paper: t(`calibrate.paper.${paper}`) })}
        </Button>
      ))}
    </div>
  );
}

function LockStep({ camera, track }: { camera: Camera; track?: MediaStreamTrack }): ReactNode {
  const { cameraLocks } = useSettings();
  async function lock(playing: MediaStreamTrack): Promise<void> {
    const values = currentLockValues(playing);
    await applyLocks(playing, values);
    await act('changeSettings', { cameraLocks: { ...cameraLocks, [camera.label]: values } });
  }
  return (
    <Button primary onPress={() => track && lock(track)}>
      {t('calibrate.lockNow')}
    </Button>
  );
}

function ScaleStep({ actions, calibration }: StepProps): ReactNode {
  const [barMm, setBarMm] = useState(Number.NaN);
  const [mm, setMm] = useState(100);
  return (
    <>
      <Sheets name="mat" draw={matSvg} />
      <div className="row">
        <NumberInput label={t('calibrate.bar')} value={barMm} onChange={setBarMm} />
        <Button primary onPress={() => actions.take({ kind: 'mat', barMm, add: false })}>
          {t('calibrate.findMat')}
        </Button>
        {calibration?.scale?.by === 'mat' && (
          <Button onPress={() => actions.take({ kind: 'mat', barMm, add: true })}>{t('calibrate.addMat')}</Button>
        )}
      </div>
      <div className="row">
        <NumberInput label={t('calibrate.rulerLength')} value={mm} onChange={setMm} />
        <Button onPress={() => actions.pick(2, ([from, to]) => ({ kind: 'ruler', from, to, mm }))}>
          {t('calibrate.clickRuler')}
        </Button>
      </div>
    </>
  );
}

function MillimetreStep({ kind, actions }: { kind: 'height' | 'ball' | 'check'; actions: StepActions }): ReactNode {
  const [mm, setMm] = useState(kind === 'height' ? Number.NaN : 40);
  return (
    <div className="row">
      <NumberInput
        label={t(kind === 'height' ? 'calibrate.heightMm' : 'calibrate.ballMm')}
        value={mm}
        onChange={setMm}
      />
      <Button primary={kind !== 'ball'} onPress={() => actions.take({ kind, mm })}>
        {t(`calibrate.take.${kind}`)}
      </Button>
    </div>
  );
}

function ColourStep({ actions }: StepProps): ReactNode {
  const [edition, setEdition] = useState<CardEdition>('after-2014');
  const editions = CARD_EDITIONS.map((id) => ({ id, name: t(`calibrate.edition.${id}`) }));
  return (
    <div className="row">
      <Select label={t('calibrate.cardMade')} options={editions} value={edition} onChange={setEdition} />
      <Button primary onPress={() => actions.take({ kind: 'card', edition })}>
        {t('calibrate.findCard')}
      </Button>
      <Button onPress={() => actions.pick(4, (corners) => ({ kind: 'card', edition, corners }))}>
        {t('calibrate.clickCorners')}
      </Button>
      <Button onPress={() => actions.pick(1, ([at]) => ({ kind: 'grey', at }))}>{t('calibrate.clickGrey')}</Button>
    </div>
  );
}

export function CalibrationSteps({
  camera,
  track,
  actions,
}: {
  camera: Camera;
  track?: MediaStreamTrack;
  actions: StepActions;
}): ReactNode {
  const calibration = useCalibration();
  const hasTriedLocks = camera.label in useSettings().cameraLocks;
  const [opened, setOpened] = useState<StepName>();
  const locked = track ? lockedControls(track) : [];
  const done: Record<StepName, boolean> = {
    lock: hasTriedLocks,
    scale: (calibration?.scale?.coverage ?? 0) >= 0.9,
    height: !!calibration && measuresSize(calibration),
    bench: !!calibration?.hasFlatField,
    colour: !!calibration?.colour,
    check: !!calibration && dailyCheckOf(calibration) === 'passed',
  };
  const results: Partial<Record<StepName, string>> = {
    ...Object.fromEntries(
      Object.entries(calibration ? describeCalibration(calibration) : {}).map(([step, text]) => [
        step,
        errorText(text),
      ]),
    ),
    lock: CONTROL_NAMES.map((name) =>
      t(locked.includes(name) ? 'calibrate.locked' : 'calibrate.notLocked', {
        control: t(`calibrate.control.${name}`),
      }),
    ).join(' '),
    check: calibration?.checks
      .slice(0, 2)
      .map((check) => `${errorText(describeCheck(check))} (${formatTime(check.checkedAt)})`)
      .join(' '),
  };
  const controls: Record<StepName, ReactNode> = {
    lock: <LockStep camera={camera} track={track} />,
    scale: <ScaleStep actions={actions} calibration={calibration} />,
    height: (
      <>
        <MillimetreStep kind="height" actions={actions} />
        <MillimetreStep kind="ball" actions={actions} />
        <Button onPress={() => actions.take({ kind: 'tilt' })}>{t('calibrate.take.tilt')}</Button>
      </>
    ),
    bench: (
      <>
        <Sheets name="marks" draw={marksSvg} />
        <Button primary onPress={() => actions.take({ kind: 'bench' })}>
          {t('calibrate.take.bench')}
        </Button>
      </>
    ),
    colour: <ColourStep actions={actions} />,
    check: <MillimetreStep kind="check" actions={actions} />,
  };
  const names = Object.keys(done) as StepName[];
  const current = opened ?? names.find((name) => !done[name]);
  return names.map((name, i) => (
    <section key={name} className="stack" aria-current={name === current ? 'step' : undefined}>
      <Button className="step-title" onPress={() => setOpened(name)}>
        {done[name] ? <CircleCheck aria-label={t('calibrate.done')} /> : <Circle aria-hidden />} {i + 1}.{' '}
        {t(`calibrate.step.${name}`)}
      </Button>
      {name === current && <p>{t(`calibrate.how.${name}`)}</p>}
      {name === current && controls[name]}
      {results[name] && <p className="muted small">{results[name]}</p>}
    </section>
  ));
}
