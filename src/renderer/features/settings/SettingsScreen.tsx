import { t } from 'i18next';
import type { ReactNode } from 'react';
import { describeDevice, type Status, settingsSchema } from '@/contract/station';
import { errorText } from '../../app/error-text';
import { act, useEngine, useSettings } from '../../app/queries';
import { Segments } from '../../ui/Choices';
import { Loaded } from '../../ui/States';
import { BenchSetupControls } from './BenchSetupControls';
import { HardwarePanel } from './HardwarePanel';
import { ModelPanel } from './ModelPanel';
import { UpkeepPanel } from './UpkeepPanel';

/** Each in its own script, so that a reader of either finds theirs. */
const LANGUAGE_OPTIONS = [
  { id: 'en', name: 'English' },
  { id: 'zh-TW', name: '繁體中文（機器翻譯）' },
] as const;

function StationFacts({ device, model, forest, dataDir, version }: Status): ReactNode {
  const facts = [
    [t('settings.device'), errorText(describeDevice(device))],
    [t('settings.model'), `${model.name}, ${model.licence}, ${model.sha256.slice(0, 12)}`],
    [
      t('settings.forest'),
      forest.labelledFruit ? t('status.taught', { count: forest.labelledFruit }) : t('teach.untaught'),
    ],
    [t('settings.data'), dataDir],
    [t('settings.version'), version],
  ];
  return (
    <table>
      <tbody>
        {facts.map(([name, value]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SettingsScreen(): ReactNode {
  const themes = settingsSchema.shape.theme.options.map((id) => ({ id, name: t(`settings.themes.${id}`) }));
  return (
    <div className="screen">
      <h1>{t('settings.title')}</h1>
      <section className="card stack">
        <h2>{t('settings.bench')}</h2>
        <p className="muted">{t('settings.benchText')}</p>
        <div className="row">
          <BenchSetupControls />
        </div>
      </section>
      <HardwarePanel />
      <section className="card stack">
        <h2>{t('settings.look')}</h2>
        <div className="row">
          <Segments
            label={t('settings.language')}
            options={LANGUAGE_OPTIONS}
            value={useSettings().language}
            onChange={(language) => act('changeSettings', { language })}
          />
          <Segments
            label={t('settings.theme')}
            options={themes}
            value={useSettings().theme}
            onChange={(theme) => act('changeSettings', { theme })}
          />
        </div>
      </section>
      <section className="card stack">
        <h2>{t('settings.station')}</h2>
        <Loaded query={useEngine('status', undefined)}>{(status) => <StationFacts {...status} />}</Loaded>
      </section>
      <ModelPanel />
      <UpkeepPanel />
    </div>
  );
}
