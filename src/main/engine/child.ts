/** The engine as the shell's child process. */
import { createBirpc } from 'birpc';
import { failureOf } from '@/contract/errors';
import type { ShellCalls } from '@/contract/launch';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { attachShell } from './host/host';
import { serve } from './server/server';
import { resolveDataDir } from './store/data-dir';

const shell = createBirpc<ShellCalls, object>(
  {},
  {
    ...JSON_MESSAGES,
    post: (text) => process.send?.(text),
    on: (receive) => process.on('message', receive),
    timeout: -1,
  },
);

async function start(): Promise<void> {
  attachShell(shell);
  const { url } = await serve({
    ...(await shell.howToStart()),
    dataDir: resolveDataDir(),
    model: 'bench',
    device: 'auto',
  });
  await shell.started(url);
}

start().catch((error) => shell.failedToStart(failureOf(error)));

// Every confirmed write is already on the disk, so there is nothing to finish.
process.once('disconnect', () => process.exit());
