import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { LycoError } from '@/contract/errors';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const PRINT_TIMEOUT_MS = 120_000;

export function findChromium(): string | undefined {
  const { LYCO_CHROMIUM, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  return (LYCO_CHROMIUM ? [LYCO_CHROMIUM] : [...onPath, ...USUAL_PLACES]).find(existsSync);
}

export async function printWithChromium(htmlFile: string, pdfFile: string): Promise<void> {
  const chromium = findChromium();
  if (!chromium) {
    throw new LycoError(
      'no-printer',
      'A PDF needs Lyco’s own window or an installed Chromium, Chrome or Edge, and none was found. Install one, or name it in LYCO_CHROMIUM.',
    );
  }
  const switches = [
    '--headless',
    '--disable-gpu',
    '--no-first-run',
    '--no-pdf-header-footer',
    // A browser calls its maker as it starts. No name resolves here, so it reaches nobody.
    '--host-resolver-rules=MAP * ~NOTFOUND',
    '--no-proxy-server',
    '--disable-background-networking',
    '--disable-component-update',
    `--user-data-dir=${path.join(path.dirname(pdfFile), 'profile')}`,
    `--print-to-pdf=${pdfFile}`,
    // Chromium refuses to run its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  await promisify(execFile)(chromium, [...switches, pathToFileURL(htmlFile).href], { timeout: PRINT_TIMEOUT_MS });
}
