export const SCALE_PROTOCOLS = ['mt-sics', 'a-and-d', 'ohaus'] as const;
export type ScaleProtocol = (typeof SCALE_PROTOCOLS)[number];

/** Only a stable reading has a weight, so no other can be stored by mistake. */
export type Reading =
  | { state: 'stable'; grams: number }
  | { state: 'moving' | 'overload' | 'underload' | 'unknown-unit' | 'unreadable'; grams?: undefined };

/** Asks for the weight now, stable or not. */
export const WEIGH_COMMANDS: Record<ScaleProtocol, string> = { 'mt-sics': 'SI', 'a-and-d': 'Q', ohaus: 'IP' };

export const LONGEST_SCALE_LINE = 80;

const GRAMS_PER_UNIT = new Map(Object.entries({ g: 1, kg: 1000, mg: 0.001, oz: 28.349523125, lb: 453.59237 }));
/** Some scales are set to a decimal comma. None groups thousands. */
const WEIGHT = String.raw`([+-]?) *(\d{1,9}(?:[.,]\d{1,9})?) *([a-zA-Z%]{1,4})`;
const STABLE: Record<ScaleProtocol, RegExp> = {
  'mt-sics': new RegExp(`^S S +${WEIGHT}$`),
  'a-and-d': new RegExp(`^ST[,;]${WEIGHT}$`),
  // N and G mark a net or gross weight. A tare, marked T, is not the weight of anything on the pan.
  ohaus: new RegExp(`^${WEIGHT}(?: +(?:N|NET|G))?$`),
};
const OTHER_STATES: Record<ScaleProtocol, [RegExp, Exclude<Reading['state'], 'stable'>][]> = {
  'mt-sics': [
    [/^S [DI]\b/, 'moving'],
    [/^S \+/, 'overload'],
    [/^S -/, 'underload'],
  ],
  'a-and-d': [
    [/^US[,;]/, 'moving'],
    [/^OL[,;]-/, 'underload'],
    [/^OL[,;]/, 'overload'],
  ],
  ohaus: [
    [/\?/, 'moving'],
    [/over/i, 'overload'],
    [/under/i, 'underload'],
  ],
};

export function readScaleLine(protocol: ScaleProtocol, sent: string): Reading {
  if (sent.length > LONGEST_SCALE_LINE) return { state: 'unreadable' };
  const line = sent.trim();
  // First, because an A&D overload line holds a number too.
  const other = OTHER_STATES[protocol].find(([pattern]) => pattern.test(line));
  if (other) return { state: other[1] };
  const [, sign, digits, unit] = STABLE[protocol].exec(line) ?? [];
  if (!digits) return { state: 'unreadable' };
  const factor = GRAMS_PER_UNIT.get(unit.toLowerCase());
  if (!factor) return { state: 'unknown-unit' };
  return { state: 'stable', grams: Number((Number(sign + digits.replace(',', '.')) * factor).toFixed(4)) };
}
