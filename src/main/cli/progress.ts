import { SingleBar } from 'cli-progress';

export interface Progress {
  /** Counts one item done, and prints its text on standard output without tearing the bar. */
  step(text?: string): void;
  stop(): void;
}

/** A bar on standard error, drawn only when that is a terminal. */
export function showProgress(total: number, what: string): Progress {
  const format = `{bar} {value} of {total} ${what}, {eta_formatted} left`;
  const bar =
    process.stderr.isTTY && total > 1 ? new SingleBar({ format, clearOnComplete: true, forceRedraw: true }) : undefined;
  bar?.start(total, 0);
  return {
    step(text) {
      if (text && bar) process.stderr.write('\r\x1b[K');
      if (text) process.stdout.write(text);
      bar?.increment();
    },
    stop: () => bar?.stop(),
  };
}
