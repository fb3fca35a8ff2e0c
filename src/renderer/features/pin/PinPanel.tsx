import { t } from 'i18next';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PinEvent, PinState } from '@/contract/pins';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Loaded } from '../../ui/States';
import { NewPinDialog } from './NewPinDialog';

const COLUMNS = ['when', 'what', 'whose', 'by'] as const;

function History({ events }: { events: PinEvent[] }): ReactNode {
  return (
    <details>
      <summary>{t('pin.history')}</summary>
      <table className="compact">
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th key={column}>{t(`pin.columns.${column}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {events.map(({ madeAt, kind, name, madeBy }) => (
            <tr key={madeAt + kind}>
              <td>{formatTime(madeAt)}</td>
              <td>{t(`pin.event.${kind}`)}</td>
              <td>{name ?? '–'}</td>
              <td>{madeBy ?? '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Reset({ dueAt }: { dueAt: string | null }): ReactNode {
  const reset = () => act('resetPins', undefined);
  if (!dueAt) {
    return (
      <details>
        <summary>{t('pin.forgotten')}</summary>
        <div className="row">
          <p className="muted">{t('pin.forgottenText')}</p>
          <Button onPress={reset}>{t('pin.askReset')}</Button>
        </div>
      </details>
    );
  }
  return (
    <div className="caution row">
      {t('pin.resetDue', { time: formatTime(dueAt) })}
      <Button onPress={() => act('cancelPinReset', undefined)}>{t('pin.cancelReset')}</Button>
      <Button isDisabled={Date.parse(dueAt) > Date.now()} onPress={reset}>
        {t('pin.finishReset')}
      </Button>
    </div>
  );
}

function Pins({ holders, resetDueAt, events }: PinState): ReactNode {
  const [editing, setEditing] = useState<{ holder?: string }>();
  return (
    <>
      <p className="muted">{t(holders.length ? 'pin.some' : 'pin.none')}</p>
      {holders.map((name) => (
        <div key={name} className="row">
          <KeyRound aria-hidden /> <strong className="pin-holder">{name}</strong>
          <Button aria-label={t('pin.changeOf', { name })} onPress={() => setEditing({ holder: name })}>
            {t('pin.change')}
          </Button>
          <Button aria-label={t('pin.removeOf', { name })} onPress={() => act('removePin', { name })}>
            {t('pin.remove')}
          </Button>
        </div>
      ))}
      <div className="row">
        <Button onPress={() => setEditing({})}>{t('pin.add')}</Button>
      </div>
      {holders.length > 0 && <Reset dueAt={resetDueAt} />}
      {events.length > 0 && <History events={events} />}
      {editing && <NewPinDialog {...editing} holders={holders} onClose={() => setEditing(undefined)} />}
    </>
  );
}

export function PinPanel(): ReactNode {
  return (
    <section className="card stack pins">
      <h2>{t('pin.title')}</h2>
      <Loaded query={useEngine('pins', undefined)}>{(state) => <Pins {...state} />}</Loaded>
    </section>
  );
}
