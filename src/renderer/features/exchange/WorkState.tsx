import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import { LycoError } from '@/contract/errors';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { act } from '../../app/queries';
import { Button } from '../../ui/Button';
import './exchange.css';

const POLL_MS = 500;

/** Null while the engine is not at this task. */
export function useProgress(task: string | null) {
  const queryFn = async () => (task ? call('taskProgress', { task }) : null);
  return (
    useQuery({ queryKey: ['taskProgress', task], queryFn, refetchInterval: task ? POLL_MS : false, gcTime: 0 }).data ??
    null
  );
}

export function Working({ task, label }: { task: string | null; label: string }): ReactNode {
  const progress = useProgress(task);
  const percent = progress?.total ? (100 * progress.done) / progress.total : 0;
  return (
    <div className="row working">
      <span>{label}</span>
      <ProgressBar className="meter" aria-label={label} value={percent} isIndeterminate={!progress}>
        <span style={{ width: `${percent}%` }} />
      </ProgressBar>
      <Button isDisabled={!progress} onPress={() => task && act('cancelTask', { task })}>
        {t('app.cancel')}
      </Button>
    </div>
  );
}

/** It stays in place, since these messages are long and say what to do. */
export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error || (error instanceof LycoError && error.code === 'cancelled')) return null;
  return (
    <p className="caution" role="alert">
      {errorText(error)}
    </p>
  );
}

export function Tick(props: { label: string; value: boolean; onChange(value: boolean): void }): ReactNode {
  return (
    <label className="row tick">
      <input type="checkbox" checked={props.value} onChange={({ target }) => props.onChange(target.checked)} />
      {props.label}
    </label>
  );
}
