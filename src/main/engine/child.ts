/** The engine as the shell's child process. The secret arrives as a message, so that no process list shows it. */
import { failureOf } from '@/contract/errors';
import type { EngineReport, EngineStart } from '@/contract/launch';
import { serve } from './server/server';
import { resolveDataDir } from './store/data-dir';

function report(message: EngineReport): void {
  process.send?.(message);
}

process.once('message', ({ secret, port }: EngineStart) => {
  serve({ secret, port, dataDir: resolveDataDir(), model: 'bench', device: 'auto' }).then(
    ({ url }) => report({ url }),
    (error) => report({ error: failureOf(error) }),
  );
});

// Every confirmed write is already on the disk, so there is nothing to finish.
process.once('disconnect', () => process.exit());
