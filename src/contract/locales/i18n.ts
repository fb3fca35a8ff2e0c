import { createInstance, type InitOptions, type TFunction } from 'i18next';
import { en } from './en';
import type { Language } from './languages';
import { zhTW } from './zh-TW';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

/** Text comes out unescaped: React, or whatever else writes it into a page, escapes it. */
export function textOptions(language: Language): InitOptions {
  return {
    lng: language,
    resources: { en: { translation: en }, 'zh-TW': { translation: zhTW } },
    initAsync: false,
    interpolation: { escapeValue: false },
  };
}

/** For text that is written outside the page, such as a report's. */
export function translatorFor(language: Language): TFunction {
  const instance = createInstance();
  void instance.init(textOptions(language));
  return instance.t;
}
