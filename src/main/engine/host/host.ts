/** What the engine cannot do by itself. The shell does it where there is one. */
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import type { ShellCalls } from '@/contract/launch';
import { printWithChromium } from './chromium';

type Shell = Pick<ShellCalls, 'printToPdf' | 'chooseFolder'>;

let shell: Shell | undefined;

export function attachShell(attached: Shell): void {
  shell = attached;
}

export function canChooseFolder(): boolean {
  return shell !== undefined;
}

/** Null if the user cancels. */
export async function chooseFolder(): Promise<string | null> {
  if (shell) return shell.chooseFolder();
  throw new LycoError('needs-window', 'A browser cannot choose a folder. Use Lyco’s own window, or the command line.');
}

/** The page must be whole in itself: it needs no script and no network. Its `@page` rule sets the paper. */
export async function printPdf(html: string): Promise<Buffer> {
  const folder = await mkdtemp(path.join(tmpdir(), 'lyco-print-'));
  const [htmlFile, pdfFile] = [path.join(folder, 'page.html'), path.join(folder, 'page.pdf')];
  try {
    // The byte order mark settles the encoding, whatever the page declares.
    await writeFile(htmlFile, `\uFEFF${html}`);
    await (shell ? shell.printToPdf(htmlFile, pdfFile) : printWithChromium(htmlFile, pdfFile));
    return await readFile(pdfFile);
  } catch (error) {
    if (error instanceof LycoError && error.code === 'no-printer') throw error;
    throw new LycoError('no-printer', `The PDF could not be made: ${messageOf(error).trim().split('\n').at(-1)}.`);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
