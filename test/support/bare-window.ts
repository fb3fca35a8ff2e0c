import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { ARGS, envFor, PROGRAM } from '../e2e/shell';

async function pageAddress(port: string): Promise<string> {
  for (;;) {
    const pages = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
    if (pages[0]?.title === 'Lyco') return pages[0].webSocketDebuggerUrl;
    await pause(30);
  }
}

/** The app with no Playwright attached, which would copy every frame that the page sends and halve its speed. */
export async function openBareWindow(dataDir: string, args: string[]) {
  const shell = spawn(PROGRAM, [...args, '--remote-debugging-port=0', ...ARGS], {
    env: envFor(dataDir),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let port = '';
  for await (const [line] of on(createInterface(shell.stderr), 'line')) {
    port = /DevTools listening on ws:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1] ?? '';
    if (port) break;
  }
  const socket = new WebSocket(await pageAddress(port)).on('error', () => {});
  await once(socket, 'open');

  async function evaluate<Argument, Result>(
    work: (argument: Argument) => Promise<Result>,
    argument: Argument,
  ): Promise<Result> {
    const params = { expression: `(${work})(${JSON.stringify(argument)})`, awaitPromise: true, returnByValue: true };
    socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params }));
    const { result } = JSON.parse((await once(socket, 'message', { signal: AbortSignal.timeout(60_000) }))[0]);
    if (result.exceptionDetails) throw new Error(result.result.description);
    return result.result.value;
  }

  async function close(): Promise<void> {
    shell.kill();
    await once(shell, 'exit');
  }
  return { pid: shell.pid ?? 0, evaluate, close };
}
