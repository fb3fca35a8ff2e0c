import { clamp, interpolate } from '../numbers';
import { dimpleDepth, type EndProfile, tipHeight } from './end-profile';

/** UPOV TG/44, "shape at blossom end". */
export const NOTES = [1, 2, 3, 4, 5] as const;
export type Note = (typeof NOTES)[number];

export const NOTE_NAMES: Record<Note, string> = {
  1: 'indented',
  2: 'indented to flat',
  3: 'flat',
  4: 'flat to pointed',
  5: 'pointed',
};

export function noteOfScore(score: number): Note {
  return NOTES[clamp(Math.round(score), 1, 5) - 1];
}

/** UPOV gives example varieties and no numbers. These limits, in fruit widths, are Lyco's own. */
const SCORE_BY_DIMPLE_DEPTH = [
  [0, 3],
  [0.006, 2.5],
  [0.025, 1.5],
  [0.04, 1],
] as const;
const SCORE_BY_TIP_HEIGHT = [
  [0, 3],
  [0.03, 3.5],
  [0.07, 4.5],
  [0.1, 5],
] as const;
const SHALLOWEST_DIMPLE = 1e-4;

/** The score of an exactly known outline. It labels the drawn fruit that the default forest learns from. */
export function anchoredScore(profile: EndProfile): number {
  const depth = dimpleDepth(profile);
  return depth > SHALLOWEST_DIMPLE
    ? interpolate(SCORE_BY_DIMPLE_DEPTH, depth)
    : interpolate(SCORE_BY_TIP_HEIGHT, tipHeight(profile));
}
