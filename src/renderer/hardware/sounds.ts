export const SOUNDS = ['saved', 'rejected', 'attention', 'lot'] as const;
export type Sound = (typeof SOUNDS)[number];

/** They differ in rhythm as well as pitch, so that they can be told apart in a noisy shed. */
const TUNES: Record<Sound, { wave: OscillatorType; notes: [hertz: number, seconds: number][] }> = {
  saved: { wave: 'sine', notes: [[1320, 0.11]] },
  rejected: { wave: 'sawtooth', notes: [[196, 0.35]] },
  attention: {
    wave: 'triangle',
    notes: [
      [660, 0.09],
      [660, 0.09],
      [660, 0.09],
    ],
  },
  lot: {
    wave: 'sine',
    notes: [
      [660, 0.08],
      [990, 0.12],
    ],
  },
};
const VOLUME = 0.25;
const REST_SECONDS = 0.05;

let context: AudioContext | undefined;
const endsAt = new Map<Sound, number>();

export function play(sound: Sound): void {
  context ??= new AudioContext();
  // A browser keeps a page silent until it has been touched. Sounds must not pile up meanwhile.
  if (context.state === 'suspended') void context.resume();
  let at = context.currentTime;
  if (at < (endsAt.get(sound) ?? 0)) return;
  for (const [frequency, seconds] of TUNES[sound].notes) {
    const [tone, gain] = [new OscillatorNode(context, { type: TUNES[sound].wave, frequency }), new GainNode(context)];
    gain.gain.setValueAtTime(VOLUME, at).linearRampToValueAtTime(0, at + seconds);
    tone.connect(gain).connect(context.destination);
    tone.start(at);
    tone.stop(at + seconds);
    at += seconds + REST_SECONDS;
  }
  endsAt.set(sound, at);
}
