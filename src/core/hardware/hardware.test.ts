import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { characterOf } from './physical-keys';
import { readScaleLine, SCALE_PROTOCOLS } from './scale-lines';

describe('a scale’s line', () => {
  it.each([
    ['mt-sics', 'S S     100.00 g\r\n', 100],
    ['mt-sics', 'S S    -  0.52 g', -0.52],
    ['mt-sics', 'S S     1.2345 kg', 1234.5],
    ['a-and-d', 'ST,+00456.89  g', 456.89],
    ['a-and-d', 'ST;+00456,89  g', 456.89],
    ['a-and-d', 'ST,+0001.000 lb', 453.5924],
    ['ohaus', '     12.345 g  ', 12.345],
    ['ohaus', '      88.2     g     N', 88.2],
  ] as const)('%s %j weighs %f g', (protocol, line, grams) => {
    expect(readScaleLine(protocol, line)).toEqual({ state: 'stable', grams });
  });

  it.each([
    ['mt-sics', 'S D      99.10 g', 'moving'],
    ['mt-sics', 'S I', 'moving'],
    ['mt-sics', 'S +', 'overload'],
    ['mt-sics', 'S -', 'underload'],
    ['mt-sics', 'ES', 'unreadable'],
    ['mt-sics', 'S S         12 pcs', 'unknown-unit'],
    ['mt-sics', 'ST,+00456.89  g', 'unreadable'],
    ['a-and-d', 'OL,+9999.999 kg', 'overload'],
    ['a-and-d', 'OL,-9999.999 kg', 'underload'],
    ['a-and-d', 'US,+00456.89  g', 'moving'],
    ['a-and-d', 'QT,+00000012 PC', 'unreadable'],
    ['ohaus', '     12.345 g ?', 'moving'],
    ['ohaus', '     12.345 g   T', 'unreadable'],
    ['ohaus', '  1,234.5 g', 'unreadable'],
  ] as const)('%s %j is %s, and has no weight', (protocol, line, state) => {
    expect(readScaleLine(protocol, line)).toEqual({ state });
  });

  it('has a weight, however it is garbled, only if it is stable and the weight is a number', () => {
    const pieces = fc.constantFrom(
      'S',
      'S S',
      'ST,',
      'OL,',
      'US,',
      ' ',
      '+',
      '-',
      '.',
      ',',
      '?',
      '12',
      '0',
      'g',
      'kg',
      '\0',
      'e9',
      'constructor',
    );
    const lines = fc.oneof(
      fc.array(pieces).map((all) => all.join('')),
      fc.string({ unit: 'binary', maxLength: 200 }),
    );
    const holds = fc.property(fc.constantFrom(...SCALE_PROTOCOLS), lines, (protocol, line) => {
      const { state, grams } = readScaleLine(protocol, line);
      expect(Number.isFinite(grams)).toBe(state === 'stable');
      if (/OL|US|\?/.test(line.trim().slice(0, 2)) || line.includes('?')) expect(grams).toBeUndefined();
    });
    fc.assert(holds, { seed: 1, numRuns: 5000 });
  });
});

it.each([
  ['plainly', 'KeyA', 'a', false, false, 'a'],
  ['under Caps Lock', 'KeyA', 'A', false, true, 'a'],
  ['shifted under Caps Lock', 'KeyA', 'a', true, true, 'A'],
  ['under an input method', 'Digit7', 'Process', false, false, '7'],
  ['under a French layout', 'Digit1', '&', false, false, '1'],
  ['shifted', 'Minus', '_', true, false, '_'],
  ['that prints nothing', 'F5', 'F5', false, false, undefined],
])('a scanner’s key %s is read as it was meant', (_how, code, key, shiftKey, capsLock, meant) => {
  expect(characterOf({ code, key, shiftKey, capsLock })).toBe(meant);
});
