import { t } from 'i18next';
import type { SavedCapture } from '@/contract/lots';

export function describeSaved({ fruit, cutOff }: SavedCapture): string {
  return t(cutOff ? 'live.savedSome' : 'live.saved', { count: fruit, cutOff });
}
