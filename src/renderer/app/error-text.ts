import { messageOf } from '@/contract/errors';
import { translateMessage } from '@/contract/locales/translate-message';
import { currentLanguage } from './language';

/** An error, or any sentence of the engine's, in the page's language. */
export function errorText(error: unknown): string {
  return translateMessage(messageOf(error), currentLanguage());
}
