import { t } from 'i18next';
import type { Capture } from '@/contract/lots';
import { notify } from '../../app/notices';
import { act } from '../../app/queries';

export function offerRestore(undone: Capture | undefined): void {
  if (!undone) return;
  const run = () => void act('setCaptureUndone', { id: undone.id, undone: false });
  notify('done', t('fruit.undone'), { label: t('fruit.restore'), run });
}
