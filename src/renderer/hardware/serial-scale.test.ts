import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { type ScalePort, SerialScale } from './serial-scale';

/** A scale that answers each request with `line`, a few bytes at a time. */
function simulatedScale(protocol: 'mt-sics' | 'a-and-d' | 'ohaus', line: string, tail = '') {
  const scale = { line, isPlugged: true, heard: new Set<string>(), states: [] as string[], options: {} };
  const port = {
    async open(options: object) {
      let out: ReadableStreamDefaultController<Uint8Array>;
      const send = (text: string) =>
        (text.match(/.{1,5}/gs) ?? []).map((part) => out.enqueue(new TextEncoder().encode(part)));
      const readable = new ReadableStream({
        start: (controller) => {
          out = controller;
          send(tail);
        },
      });
      const writable = new WritableStream({
        write(bytes) {
          if (!scale.isPlugged) throw new DOMException('The device has been lost.', 'NetworkError');
          scale.heard.add(new TextDecoder().decode(bytes));
          if (scale.line) send(`${scale.line}\r\n`);
        },
      });
      Object.assign(port, { readable, writable });
      scale.options = options;
    },
    close: async () => {},
  } as unknown as ScalePort;
  const settings = { protocol, baudRate: 2400, framing: '7E1', port: { usb: ':', index: 0 } } as const;
  const link = new SerialScale(
    settings,
    async () => (scale.isPlugged ? port : undefined),
    ({ state }) => scale.states.push(state),
  );
  async function weigh(meanwhile = async () => {}) {
    const weighed = link.stableLine();
    await meanwhile();
    await vi.advanceTimersByTimeAsync(3500);
    return weighed;
  }
  return Object.assign(scale, { weigh });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());
const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

it.each([
  ['mt-sics', 'SI\r\n', 'S S     100.00 g'],
  ['a-and-d', 'Q\r\n', 'ST,+00456.89  g'],
  ['ohaus', 'IP\r\n', '     12.345 g'],
] as const)('asks a %s scale with %j, and gives its stable line', async (protocol, command, line) => {
  const scale = simulatedScale(protocol, line);
  await wait(500);
  expect(await scale.weigh()).toBe(line);
  expect([[...scale.heard], scale.options]).toEqual([
    [command],
    { baudRate: 2400, dataBits: 7, parity: 'even', stopBits: 1 },
  ]);
});

it('waits for the pan to settle, and never gives the weight from before', async () => {
  const scale = simulatedScale('a-and-d', 'ST,+00100.00  g');
  await wait(500);
  scale.line = 'US,+00150.00  g';
  const settle = async () => {
    await wait(1000);
    scale.line = 'ST,+00180.00  g';
  };
  expect(await scale.weigh(settle)).toBe('ST,+00180.00  g');
});

it.each(['OL,+9999.999 kg', 'US,+00150.00  g', ''])('gives nothing while the scale says %j', async (line) => {
  const scale = simulatedScale('a-and-d', line);
  await wait(500);
  expect(await scale.weigh()).toBeUndefined();
  expect(scale.states.at(-1)).toBe({ O: 'overload', U: 'moving' }[line[0]] ?? 'silent');
});

it('does not read the tail of a line as a weight', async () => {
  const scale = simulatedScale('ohaus', '', '2.3 g\r\n');
  await wait(500);
  expect(scale.states).toEqual([]);
});

it('says that the scale is unplugged, and takes it up again', async () => {
  const scale = simulatedScale('ohaus', '  5.0 g');
  await wait(500);
  scale.isPlugged = false;
  await wait(500);
  expect([scale.states.at(-1), await scale.weigh()]).toEqual(['missing', undefined]);
  scale.isPlugged = true;
  await wait(2000);
  expect(await scale.weigh()).toBe('  5.0 g');
});
