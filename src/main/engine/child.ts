/** The engine as the shell's child process. */
import { createBirpc } from 'birpc';
import { STATION_MODEL } from '@/contract/calls/models';
import { failureOf } from '@/contract/errors';
import type { ShellCalls } from '@/contract/launch';
import type { Language } from '@/contract/locales/languages';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { attachShell } from './host/host';
import { serve } from './server/server';
import type { Station } from './services/station';
import { resolveDataDir } from './store/data-dir';
import { readSettings } from './store/settings';

const shell = createBirpc<ShellCalls, object>(
  {},
  {
    ...JSON_MESSAGES,
    post: (text) => process.send?.(text),
    on: (receive) => process.on('message', receive),
    timeout: -1,
  },
);

function followLanguage(station: Station): void {
  let spoken: Language | undefined;
  const tell = () => {
    const { language } = readSettings(station.store);
    if (language !== spoken) void shell.speak(language);
    spoken = language;
  };
  station.on('changed', tell);
  tell();
}

async function start(): Promise<void> {
  attachShell(shell);
  const { url, station } = await serve({
    ...(await shell.howToStart()),
    dataDir: resolveDataDir(),
    model: STATION_MODEL,
    device: 'auto',
  });
  await shell.started(url);
  followLanguage(station);
}

start().catch((error) => shell.failedToStart(failureOf(error)));

// Every confirmed write is already on the disk, so there is nothing to finish.
process.once('disconnect', () => process.exit());
