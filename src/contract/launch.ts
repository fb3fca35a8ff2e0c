import type { Failure } from './errors';
import type { Language } from './locales/languages';

export interface EngineStart {
  secret: string;
  /** Set on a restart, so that the open page finds the engine where it was. */
  port?: number;
}

/** What the engine asks of the shell that started it. The secret comes this way, so that no process list shows it. */
export interface ShellCalls {
  howToStart(): EngineStart;
  started(url: string): void;
  failedToStart(failure: Failure): void;
  /** For the menu and the dialogs. */
  speak(language: Language): void;
  printToPdf(htmlFile: string, pdfFile: string): Promise<void>;
  chooseFolder(): Promise<string | null>;
}
