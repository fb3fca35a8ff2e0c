/** Each automatic control, with the values that hold it still. Cameras offer some, all or none. */
const CONTROLS = {
  exposure: { mode: 'exposureMode', values: ['exposureTime', 'iso'] },
  whiteBalance: { mode: 'whiteBalanceMode', values: ['colorTemperature'] },
  focus: { mode: 'focusMode', values: ['focusDistance'] },
};

export type Control = keyof typeof CONTROLS;
export type LockValues = Record<string, number | string>;
type Track = Pick<MediaStreamTrack, 'getSettings' | 'applyConstraints'>;

export const CONTROL_NAMES = Object.keys(CONTROLS) as Control[];

/** The constraints that would hold the camera as it is now. */
export function currentLockValues(track: Track): LockValues {
  const settings: Record<string, unknown> = { ...track.getSettings() };
  const held = Object.values(CONTROLS).filter(({ mode }) => mode in settings);
  const numbers = held
    .flatMap(({ values }) => values)
    .flatMap((name) => (typeof settings[name] === 'number' ? [[name, settings[name]]] : []));
  return Object.fromEntries([...held.map(({ mode }) => [mode, 'manual']), ...numbers]);
}

/** One at a time and modes first, so that a camera which refuses one still takes the others. */
export async function applyLocks(track: Track, values: LockValues): Promise<void> {
  for (const [name, value] of Object.entries(values))
    await track.applyConstraints({ advanced: [{ [name]: value }] }).catch(() => {});
}

/** Read back from the camera, since many accept a constraint and then ignore it. */
export function lockedControls(track: Track): Control[] {
  const settings: Record<string, unknown> = { ...track.getSettings() };
  return CONTROL_NAMES.filter((control) => settings[CONTROLS[control].mode] === 'manual');
}
