import i18next from 'i18next';
import { textOptions } from '@/contract/locales/i18n';
import type { Language } from '@/contract/locales/languages';

void i18next.init(textOptions('en'));

export function currentLanguage(): Language {
  return i18next.language === 'zh-TW' ? 'zh-TW' : 'en';
}

export function speak(language: Language): void {
  if (language !== currentLanguage()) void i18next.changeLanguage(language);
  document.documentElement.lang = language;
}
