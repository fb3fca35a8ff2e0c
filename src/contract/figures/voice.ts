import { type TFunction, t } from 'i18next';
import { createContext, useContext } from 'react';

/** The language that the figures in this folder speak. They serve the screens and the report alike. */
export interface Voice {
  t: TFunction;
  time(iso: string): string;
}

export const VoiceContext = createContext<Voice>({ t, time: (iso) => iso });

export const useVoice = (): Voice => useContext(VoiceContext);
