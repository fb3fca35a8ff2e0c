import type { ScaleSettings } from '@/contract/station';
import { LONGEST_SCALE_LINE, type Reading, readScaleLine, WEIGH_COMMANDS } from '@/core/hardware/scale-lines';

import { pause } from '../app/pause';

export type ScaleStatus = Reading | { state: 'missing' | 'silent'; grams?: undefined };

/** As much of Web Serial as the scale uses. */
export type ScalePort = Pick<SerialPort, 'open' | 'close' | 'readable' | 'writable'>;

const ASK_EVERY_MS = 200;
/** An older reading may be of what lay on the pan before. */
const FRESH_MS = 700;
const SILENT_AFTER_MS = 2000;
const RETRY_MS = 1000;
const LONGEST_SETTLING_MS = 3000;
const PARITIES: Record<string, ParityType> = { N: 'none', E: 'even', O: 'odd' };

function portOptions({ baudRate, framing: [dataBits, parity, stopBits] }: ScaleSettings): SerialOptions {
  return { baudRate, dataBits: dataBits === '7' ? 7 : 8, parity: PARITIES[parity], stopBits: stopBits === '2' ? 2 : 1 };
}

/** Asks a scale for its weight several times a second, and opens its port again after any fault. */
export class SerialScale {
  private last?: { line: string; reading: Reading; atMs: number };
  private isOpen = false;
  private readonly interest = new AbortController();
  /** Resolves once the port is free again. */
  readonly stopped: Promise<void>;

  constructor(
    private readonly settings: ScaleSettings,
    private readonly findPort: () => Promise<ScalePort | undefined>,
    private readonly onStatus: (status: ScaleStatus) => void,
  ) {
    this.stopped = this.run();
  }

  stop(): void {
    this.interest.abort();
  }

  /** The line of a stable weight that came after this call. There is none if the scale does not settle in time. */
  async stableLine(): Promise<string | undefined> {
    const askedAtMs = performance.now();
    while (this.isOpen && performance.now() - askedAtMs < LONGEST_SETTLING_MS) {
      const { last } = this;
      if (!last || performance.now() - last.atMs > SILENT_AFTER_MS) return undefined;
      const isFresh = last.atMs >= askedAtMs && performance.now() - last.atMs < FRESH_MS;
      if (isFresh && last.reading.state !== 'moving') return last.reading.state === 'stable' ? last.line : undefined;
      await pause(20);
    }
    return undefined;
  }

  private async run(): Promise<void> {
    while (!this.interest.signal.aborted) {
      // Whatever went wrong, the remedy is the same, and the status says so.
      await this.connectOnce().catch(() => {});
      if (this.interest.signal.aborted) return;
      this.onStatus({ state: 'missing' });
      await pause(RETRY_MS);
    }
  }

  private async connectOnce(): Promise<void> {
    const port = await this.findPort();
    await port?.open(portOptions(this.settings));
    if (!port?.readable || !port.writable) return;
    const [reader, writer] = [port.readable.getReader(), port.writable.getWriter()];
    this.isOpen = true;
    try {
      await Promise.race([this.listen(reader), this.keepAsking(writer)]);
    } finally {
      Object.assign(this, { isOpen: false, last: undefined });
      await Promise.allSettled([reader.cancel(), writer.abort()]);
      reader.releaseLock();
      writer.releaseLock();
      await port.close();
    }
  }

  private async keepAsking(writer: WritableStreamDefaultWriter<Uint8Array>): Promise<void> {
    const command = new TextEncoder().encode(`${WEIGH_COMMANDS[this.settings.protocol]}\r\n`);
    const openedAtMs = performance.now();
    while (this.isOpen && !this.interest.signal.aborted) {
      await writer.write(command);
      await pause(ASK_EVERY_MS);
      if (performance.now() - (this.last?.atMs ?? openedAtMs) > SILENT_AFTER_MS) this.onStatus({ state: 'silent' });
    }
  }

  private async listen(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
    // The port may open in the middle of a line, whose tail would read as a smaller weight.
    let [unfinished, isFirst] = ['', true];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + new TextDecoder('latin1').decode(chunk.value)).split(/[\r\n]+/);
      unfinished = (lines.pop() ?? '').slice(0, LONGEST_SCALE_LINE + 1);
      for (const line of lines.slice(Number(isFirst)).filter((each) => each.trim())) {
        this.last = { line, reading: readScaleLine(this.settings.protocol, line), atMs: performance.now() };
        this.onStatus(this.last.reading);
      }
      isFirst &&= !lines.length;
    }
  }
}
