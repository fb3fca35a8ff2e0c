import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import { notify } from '../../app/notices';
import { act, useSettings } from '../../app/queries';
import { divertKeys } from '../../hardware/key-router';
import { play, SOUNDS } from '../../hardware/sounds';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { ScaleSetup } from './ScaleSetup';

function PedalSetup(): ReactNode {
  const { pedalKey } = useSettings();
  const [isLearning, setLearning] = useState(false);
  useEffect(() => {
    if (!isLearning) return undefined;
    return divertKeys(({ code }) => {
      setLearning(false);
      // The keyboard needs Tab to get about.
      if (code === 'Tab') notify('problem', t('hardware.notTab'));
      else if (code !== 'Escape') void act('changeSettings', { pedalKey: code });
    });
  }, [isLearning]);
  return (
    <>
      <Button primary={isLearning} onPress={() => setLearning(!isLearning)}>
        {t(isLearning ? 'hardware.pressPedal' : 'hardware.learnPedal')}
      </Button>
      {pedalKey && <span>{t('hardware.pedalSends', { key: pedalKey.replace(/^(Key|Digit)/, '') })}</span>}
      {pedalKey && (
        <Button onPress={() => act('changeSettings', { pedalKey: null })}>{t('hardware.forgetPedal')}</Button>
      )}
    </>
  );
}

function OnOff({ setting }: { setting: 'sounds' | 'readsLabels' }): ReactNode {
  const options = (['on', 'off'] as const).map((id) => ({ id, name: t(`hardware.${id}`) }));
  const value = useSettings()[setting] ? 'on' : 'off';
  return (
    <Segments
      label={t(`hardware.${setting}`)}
      options={options}
      value={value}
      onChange={(id) => act('changeSettings', { [setting]: id === 'on' })}
    />
  );
}

function Part({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <div className="row">{children}</div>
      </td>
    </tr>
  );
}

export function HardwarePanel(): ReactNode {
  return (
    <section className="card stack">
      <h2>{t('hardware.title')}</h2>
      <table>
        <tbody>
          <Part name={t('hardware.pedal')}>
            <PedalSetup />
          </Part>
          <Part name={t('scale.title')}>
            <ScaleSetup />
          </Part>
          <Part name={t('hardware.readsLabels')}>
            <OnOff setting="readsLabels" />
            <span className="muted">{t('hardware.labelsText')}</span>
          </Part>
          <Part name={t('hardware.sounds')}>
            <OnOff setting="sounds" />
            {SOUNDS.map((sound) => (
              <Button key={sound} onPress={() => play(sound)}>
                ♪ {t(`hardware.sound.${sound}`)}
              </Button>
            ))}
          </Part>
        </tbody>
      </table>
    </section>
  );
}
