import { t } from 'i18next';
import type { ReactNode } from 'react';
import { BAUD_RATES, type ScaleSettings, SERIAL_FRAMINGS } from '@/contract/station';
import { SCALE_PROTOCOLS, type ScaleProtocol } from '@/core/hardware/scale-lines';
import { notify } from '../../app/notices';
import { act, useSettings } from '../../app/queries';
import { choosePort, hasSerial } from '../../hardware/use-scale';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { ScaleReading } from '../live/ScaleReading';

/** Each maker's name, and how its scales are usually set. */
const MAKES: Record<ScaleProtocol, { name: string; line: Pick<ScaleSettings, 'baudRate' | 'framing'> }> = {
  'mt-sics': { name: 'Mettler Toledo (MT-SICS)', line: { baudRate: 9600, framing: '8N1' } },
  'a-and-d': { name: 'A&D', line: { baudRate: 2400, framing: '7E1' } },
  ohaus: { name: 'Ohaus', line: { baudRate: 9600, framing: '8N1' } },
};

async function connect(): Promise<void> {
  const port = await choosePort().catch(() => notify('problem', t('scale.noPort')));
  if (port) await act('changeSettings', { scale: { protocol: 'mt-sics', ...MAKES['mt-sics'].line, port } });
}

export function ScaleSetup(): ReactNode {
  const { scale } = useSettings();
  if (!hasSerial()) return <span className="muted">{t('scale.noSerial')}</span>;
  if (!scale) return <Button onPress={connect}>{t('scale.connect')}</Button>;
  const change = (changes: Partial<ScaleSettings>) => act('changeSettings', { scale: { ...scale, ...changes } });
  return (
    <>
      <Select
        label={t('scale.make')}
        options={SCALE_PROTOCOLS.map((id) => ({ id, name: MAKES[id].name }))}
        value={scale.protocol}
        onChange={(protocol) => change({ protocol, ...MAKES[protocol].line })}
      />
      <Select
        label={t('scale.baudRate')}
        options={BAUD_RATES.map((id) => ({ id, name: `${id}` }))}
        value={scale.baudRate}
        onChange={(baudRate) => change({ baudRate })}
      />
      <Select
        label={t('scale.framing')}
        options={SERIAL_FRAMINGS.map((id) => ({ id, name: id }))}
        value={scale.framing}
        onChange={(framing) => change({ framing })}
      />
      <Button onPress={() => act('changeSettings', { scale: null })}>{t('scale.disconnect')}</Button>
      <ScaleReading />
    </>
  );
}
