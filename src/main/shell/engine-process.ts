import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import { createBirpc } from 'birpc';
import type { EngineStart, ShellCalls } from '@/contract/launch';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { INSTALL_ROOT } from '../engine/install-root';
import { newSecret } from '../engine/server/access';

const RESTART_DELAY_MS = 200;
const MOST_FAILED_STARTS = 3;

interface EngineEvents extends Pick<ShellCalls, 'printToPdf' | 'chooseFolder'> {
  onReady(url: string): void;
  onFailed(message: string): void;
}

/** Keeps the engine running in a Node process of its own, so that a native crash cannot take the window with it. */
export class EngineProcess {
  private child?: ChildProcess;
  private readonly start: EngineStart = { secret: newSecret() };
  private failedStarts = 0;

  constructor(private readonly events: EngineEvents) {
    this.launch();
  }

  stop(): void {
    this.child?.removeAllListeners('exit').kill();
  }

  private launch(): void {
    const script = path.join(INSTALL_ROOT, 'out', 'main', 'engine.js');
    this.failedStarts++;
    this.child = spawn(process.env.LYCO_NODE ?? 'node', [script], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      windowsHide: true,
    })
      .on('error', (error) => this.fail(`Node.js could not be started: ${error.message}`))
      .on('exit', (code, signal) => {
        if (this.failedStarts < MOST_FAILED_STARTS) setTimeout(() => this.launch(), RESTART_DELAY_MS);
        else this.fail(`The engine stops as soon as it starts (${signal ?? `exit status ${code}`}).`);
      });
    this.answer(this.child);
  }

  private answer(child: ChildProcess): void {
    const calls: ShellCalls = {
      howToStart: () => this.start,
      started: (url) => this.onStarted(url),
      failedToStart: ({ message }) => this.fail(message),
      printToPdf: this.events.printToPdf,
      chooseFolder: this.events.chooseFolder,
    };
    createBirpc<object, ShellCalls>(calls, {
      ...JSON_MESSAGES,
      // An engine that has died since it asked needs no answer.
      post: (text) => child.send(text, () => {}),
      on: (receive) => child.on('message', receive),
    });
  }

  private onStarted(url: string): void {
    this.failedStarts = 0;
    const isFirstStart = this.start.port === undefined;
    this.start.port = Number(new URL(url).port);
    if (isFirstStart) this.events.onReady(url);
  }

  private fail(message: string): void {
    this.stop();
    this.events.onFailed(message);
  }
}
