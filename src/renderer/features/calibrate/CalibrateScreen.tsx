import { t } from 'i18next';
import { Ruler, Video } from 'lucide-react';
import { type PointerEvent, type ReactNode, useRef, useState } from 'react';
import type { StepOrCheck } from '@/contract/calibration';
import { SIMULATOR_ID } from '@/contract/station';
import type { Point } from '@/core/geometry/outline';
import { useCell } from '../../app/cell';
import { errorText } from '../../app/error-text';
import { useSettings } from '../../app/queries';
import type { Camera } from '../../capture/cameras';
import { feedStatus } from '../../capture/frame-feed';
import { cameraSource } from '../../capture/sources';
import { useCamera } from '../../capture/use-camera';
import { Button } from '../../ui/Button';
import { Placeholder } from '../../ui/States';
import { CameraPicker, chooseFirstCamera } from '../live/CameraPicker';
import { Stage } from '../live/Stage';
import { CalibrationSteps, type StepActions } from './CalibrationSteps';
import './calibrate.css';

interface Picking {
  count: number;
  points: Point[];
  stepFrom(points: Point[]): StepOrCheck;
}

function PointPicker({ points, onPick }: { points: Point[]; onPick(point: Point): void }): ReactNode {
  const { width = 1, height = 1 } = useCell(feedStatus) ?? {};
  function pick({ clientX, clientY, currentTarget }: PointerEvent<SVGSVGElement>): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    if (x >= 0 && x <= width && y >= 0 && y <= height) onPick([x, y]);
  }
  return (
    <svg
      className="picker"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={t('calibrate.picture')}
      onPointerDown={pick}
    >
      {points.map(([x, y]) => (
        <circle key={`${x},${y}`} cx={x} cy={y} r={width / 200} />
      ))}
    </svg>
  );
}

function Calibrator({ camera }: { camera: Camera }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const state = useCamera(video, cameraSource(camera, useSettings().cameraLocks));
  const [picking, setPicking] = useState<Picking>();
  const [isWorking, setWorking] = useState(false);
  const [problem, setProblem] = useState('');

  async function take(step: StepOrCheck): Promise<void> {
    setPicking(undefined);
    setProblem('');
    setWorking(true);
    await state.feed?.calibrate(step).catch((error) => setProblem(errorText(error)));
    setWorking(false);
  }

  function addPoint(current: Picking, point: Point): void {
    const points = [...current.points, point];
    if (points.length < current.count) setPicking({ ...current, points });
    else void take(current.stepFrom(points));
  }

  const actions: StepActions = { take, pick: (count, stepFrom) => setPicking({ count, stepFrom, points: [] }) };
  return (
    <div className="calibrate">
      <header className="row">
        <h1>{t('calibrate.title')}</h1>
        <div className="push">
          <CameraPicker />
        </div>
      </header>
      <Stage videoRef={video} state={state}>
        {picking && <PointPicker points={picking.points} onPick={(point) => addPoint(picking, point)} />}
        {picking && (
          <span className="badge">
            {t('calibrate.clickPoint', { next: picking.points.length + 1, total: picking.count })}
          </span>
        )}
        {isWorking && <span className="badge">{t('calibrate.working')}</span>}
        {problem && (
          <p className="caution refusal" role="alert">
            {problem}
          </p>
        )}
      </Stage>
      <fieldset className="card steps" disabled={!state.feed || isWorking}>
        <CalibrationSteps camera={camera} track={state.track} actions={actions} />
      </fieldset>
    </div>
  );
}

export function CalibrateScreen(): ReactNode {
  const { camera } = useSettings();
  if (camera && camera.id !== SIMULATOR_ID) return <Calibrator key={camera.id} camera={camera} />;
  return (
    <Placeholder Icon={Ruler} title={t('calibrate.noCamera')} text={t('calibrate.noCameraText')}>
      <Button primary onPress={chooseFirstCamera}>
        <Video aria-hidden /> {t('live.useCamera')}
      </Button>
    </Placeholder>
  );
}
