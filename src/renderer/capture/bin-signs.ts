import { t } from 'i18next';
import type { LiveFruit } from '@/contract/live';
import { RIPENESS_COLOURS } from '@/contract/wording';
import type { Bin } from '@/core/grading/bin';

/** How a bin is shown on a fruit. The symbol stands in for the text on a small one. */
export interface Sign {
  symbol: string;
  text: string;
  colour: string;
  backing: string;
}

const RIPENESS_SYMBOLS = { unripe: '○', 'half-ripe': '◐', ripe: '●' };
/** Blue, black and white differ in lightness, and none is a colour of the fruit beneath. */
const ACCEPTED = { symbol: '✓', colour: '#fff', backing: '#0b63b8' };
const REJECTED = { symbol: '✕', colour: '#fff', backing: '#000' };
const NEITHER = { symbol: '?', colour: '#000', backing: '#fff' };

function signOfBin(bin: Bin): Sign {
  if (bin.kind === 'accepted') return { ...ACCEPTED, text: `✓ ${bin.sizeClass ?? t('live.bin.accept')}` };
  if (bin.kind === 'ripeness') {
    const { ripeness } = bin;
    const colour = ripeness === 'ripe' ? '#fff' : '#000';
    return {
      symbol: RIPENESS_SYMBOLS[ripeness],
      text: t(`ripeness.${ripeness}`),
      colour,
      backing: ripeness === 'ripe' ? '#7d160c' : RIPENESS_COLOURS[ripeness],
    };
  }
  const style = bin.kind === 'rejected' ? REJECTED : NEITHER;
  return { ...style, text: `${style.symbol} ${t(`aspect.${bin.aspects[0]}`)}${bin.aspects.length > 1 ? ' +' : ''}` };
}

export function signOf({ measured, counted }: LiveFruit): Sign | undefined {
  if (counted && counted.state !== 'counted') return { ...NEITHER, symbol: '–', text: t(`live.bin.${counted.state}`) };
  return measured && measured.attention !== 'cut-off' ? signOfBin(counted?.bin ?? measured.bin) : undefined;
}
