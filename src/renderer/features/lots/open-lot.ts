import { t } from 'i18next';
import { messageOf } from '@/contract/errors';
import type { Settings } from '@/contract/station';
import { call } from '../../app/engine';
import { notify } from '../../app/notices';
import { feedStatus } from '../../capture/frame-feed';
import { play } from '../../hardware/sounds';

export async function makeCurrent(id: string, simulated: boolean): Promise<void> {
  await call('changeSettings', simulated ? { simulatedLotId: id } : { lotId: id });
}

/** Opens the lot with this code, or makes it. */
export async function openScannedLot(code: string, { sounds }: Settings): Promise<void> {
  const simulated = !!feedStatus.get()?.isSimulated;
  try {
    const lot = await call('openLot', { code, simulated });
    await makeCurrent(lot.id, simulated);
    notify('done', t('chooser.scanned', { code: lot.code }));
    if (sounds) play('lot');
  } catch (error) {
    notify('problem', messageOf(error));
    if (sounds) play('attention');
  }
}
