import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { app, dialog } from 'electron';
import type { Failure } from '@/contract/errors';
import { log } from '../engine/upkeep/log';
import { builtScript, ENGINE_NODE } from './engine-node';
import { wording } from './wording';

async function runLyco(...args: string[]): Promise<{ said?: string; problem?: string }> {
  const running = promisify(execFile)(ENGINE_NODE, [builtScript('lyco'), ...args], { windowsHide: true });
  running.child.stdin?.end();
  return running.then(
    ({ stdout }) => ({ said: stdout.trim() }),
    (error) => ({ problem: (error.stderr || error.stdout || error.message).replace('lyco: ', '').trim() }),
  );
}

/** Through the command line, which can do it when the engine cannot start. */
export async function saveSupportBundle(): Promise<void> {
  const { filePath } = await dialog.showSaveDialog({ defaultPath: 'lyco-support.zip' });
  if (!filePath) return;
  const { problem } = await runLyco('support', filePath);
  if (problem) await dialog.showMessageBox({ type: 'error', message: wording().message(problem) });
}

/** Says why the engine does not start, and offers what may mend it. True if it should be tried again. */
export async function offerRemedies({ code, message }: Failure): Promise<boolean> {
  log.error(message);
  console.error(message);
  await app.whenReady();
  const words = wording();
  const buttons = [code === 'damaged-database' ? words.restore : words.retry, words.saveSupport, words.quit];
  const asking = {
    title: 'Lyco',
    message: words.cannotRun,
    detail: words.message(message),
    buttons,
    cancelId: 2,
    noLink: true,
  };
  const chosen = buttons[(await dialog.showMessageBox({ type: 'error', ...asking })).response];
  if (chosen === words.saveSupport) return saveSupportBundle().then(() => offerRemedies({ code, message }));
  if (chosen !== words.restore) return chosen === words.retry;
  const { said, problem } = await runLyco('backup', 'restore');
  if (problem) return offerRemedies({ code: 'storage-failed', message: problem });
  log.info(said);
  await dialog.showMessageBox({ title: 'Lyco', message: words.restored, detail: said });
  return true;
}
