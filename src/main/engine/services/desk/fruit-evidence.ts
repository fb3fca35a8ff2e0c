import type { CallResult } from '@/contract/api';
import { isExpired } from '../../exchange/expired-photos';
import { getCapture } from '../../store/captures';
import { fruitOfCapture, getFruit } from '../../store/fruit';
import { fruitLabels } from '../../store/lot-facts';
import { signedRevisionOf } from '../../store/signed-lots';
import type { Store } from '../../store/store';

export function fruitEvidence(store: Store, id: string): CallResult<'oneFruit'> {
  const fruit = getFruit(store, id);
  const capture = getCapture(store, fruit.captureId);
  const { lotId, photoSha256, secondPhotoSha256 } = capture;
  return {
    fruit,
    capture: { ...capture, fruits: fruitOfCapture(store, capture.id) },
    label: fruitLabels(store, lotId)(fruit),
    isSigned: signedRevisionOf(store, lotId) !== null,
    frames: [photoSha256, secondPhotoSha256]
      .filter((sha256) => sha256 !== null)
      .map((sha256) => (store.photos.has(sha256) ? 'kept' : isExpired(store, sha256) ? 'expired' : 'lost')),
  };
}
