import { upkeep as en } from '@/contract/locales/en/upkeep';
import { translateMessage } from '@/contract/locales/translate-message';
import { upkeep as zhTw } from '@/contract/locales/zh-TW/upkeep';
import { remembered } from './remembered';

/** The shell's few words, in the language that the station was last set to. */
export function wording() {
  const { language = 'en' } = remembered();
  const { shell, support } = { en, 'zh-TW': zhTw }[language];
  return { ...shell, saveSupport: support.save, message: (text: string) => translateMessage(text, language) };
}
