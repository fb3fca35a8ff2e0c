import { type ChildProcess, spawn } from 'node:child_process';

import { createBirpc } from 'birpc';
import type { Failure } from '@/contract/errors';
import type { EngineStart, ShellCalls } from '@/contract/launch';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { log } from '../engine/upkeep/log';
import { builtScript, ENGINE_NODE } from './engine-node';

const RESTART_DELAY_MS = 200;
const MOST_FAILED_STARTS = 3;
/** How native code fails, a GPU's driver above all. */
const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL'];

interface EngineEvents extends Pick<ShellCalls, 'printToPdf' | 'chooseFolder' | 'speak'> {
  onReady(url: string): void;
  onFailed(failure: Failure): void;
}

/** Keeps the engine running in a Node process of its own, so that a native crash cannot take the window with it. */
export class EngineProcess {
  private child?: ChildProcess;
  private readonly start: EngineStart;
  private readonly env = { ...process.env };
  private failedStarts = 0;
  private restart?: NodeJS.Timeout;

  constructor(
    secret: string,
    private readonly events: EngineEvents,
  ) {
    this.start = { secret };
    this.launch();
  }

  stop(): void {
    clearTimeout(this.restart);
    this.child?.removeAllListeners('exit').kill();
  }

  launch(): void {
    this.failedStarts++;
    this.child = spawn(ENGINE_NODE, [builtScript('engine')], {
      env: this.env,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      windowsHide: true,
    })
      .on('error', (error) =>
        this.fail({ code: 'engine-offline', message: `Node.js could not be started: ${error.message}` }),
      )
      .on('exit', (code, signal) => this.onExit(signal ?? `exit status ${code}`));
    // A native crash says its last words only here.
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => log.warn('Engine:', text.trimEnd()));
    this.answer(this.child);
  }

  private onExit(how: string): void {
    log.error(`The engine has stopped (${how}).`);
    if (CRASH_SIGNALS.includes(how)) this.env.LYCO_ENGINE_CRASHED = '1';
    if (this.failedStarts < MOST_FAILED_STARTS) this.restart = setTimeout(() => this.launch(), RESTART_DELAY_MS);
    else this.fail({ code: 'engine-offline', message: `The engine stops as soon as it starts (${how}).` });
  }

  private answer(child: ChildProcess): void {
    const calls: ShellCalls = {
      howToStart: () => this.start,
      started: (url) => this.onStarted(url),
      failedToStart: (failure) => this.fail(failure),
      speak: this.events.speak,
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

    this.start.port = Number(new URL(url).port);
    this.events.onReady(url);
  }

  private fail(failure: Failure): void {
    this.stop();
    this.events.onFailed(failure);
  }
}
