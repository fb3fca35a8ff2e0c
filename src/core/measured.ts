/** Why something about a fruit could not be measured. Each has an instruction for the operator. */
export const REASONS = [
  'cut-off',
  'covered',
  'no-scale',
  'no-height',
  'beyond-mat',
  'camera-moved',
  'light-changed',
  'marks-hidden',
  'check-failed',
  'no-skin',
  'too-small',
  'on-end',
  'direction-unclear',
  'against-convention',
  'tip-touching',
] as const;
export type Reason = (typeof REASONS)[number];

/** A value, or the reason that there is none. Never a zero and never a guess. */
export type Measured<T> = { value: T; reason?: undefined } | { value?: undefined; reason: Reason };
