import { bounds, type Outline, type Point, scale } from '@/core/geometry/outline';
import { times } from '@/core/numbers';
import { between, type Random } from '@/core/random';
import { endProfile } from '@/core/shape/end-profile';
import { anchoredScore, type Note, noteOfScore } from '@/core/shape/notes';
import { uprightOutline } from '@/core/shape/upright';

/** A lengthwise section, one unit wide, centred, with the blossom end down. */
export interface FruitShape {
  section: Outline;
  /** Its blossom-end score by the documented geometry. */
  score: number;
}

const POINTS = 360;

/** A superellipse with a taper, a stem cavity, and a tip or dimple of `relief` widths. */
function drawSection(random: Random, relief: number): Outline {
  const length = between(random, 0.85, random() < 0.7 ? 1.3 : 1.9);
  const [stemSquareness, blossomSquareness] = [between(random, 2.1, 2.8), between(random, 1.8, 2.6)];
  const taper = between(random, -0.12, 0.18);
  const cavity = between(random, 0.03, 0.08);
  const [reliefWidth, reliefSharpness] = [between(random, 0.07, relief > 0 ? 0.3 : 0.2), between(random, 1.1, 2.2)];
  const lopsided = times(3, (k) => ({ size: between(random, 0, 0.012), phase: between(random, 0, 7), k: k + 2 }));
  const section = times(POINTS, (i): Point => {
    const [cos, sin] = [Math.cos((2 * Math.PI * i) / POINTS), Math.sin((2 * Math.PI * i) / POINTS)];
    const squareness = sin > 0 ? blossomSquareness : stemSquareness;
    let radius = (Math.abs(cos) ** squareness + Math.abs(sin) ** squareness) ** (-1 / squareness) / 2;
    for (const { size, phase, k } of lopsided) radius *= 1 + size * Math.sin((2 * Math.PI * k * i) / POINTS + phase);
    const x = radius * cos * (1 - 2 * taper * radius * sin);
    const end =
      sin > 0
        ? relief * Math.exp(-((Math.abs(x) / reliefWidth) ** reliefSharpness))
        : cavity * Math.exp(-((x / 0.16) ** 2));
    return [x, radius * sin * length + end * sin * sin];
  });
  return scale(section, 1 / bounds(section)[2]);
}

const RELIEF_RANGES: Record<Note, [number, number]> = {
  1: [-0.14, -0.04],
  2: [-0.07, -0.01],
  3: [-0.025, 0.045],
  4: [0.02, 0.13],
  5: [0.06, 0.24],
};

export function scoreOfDrawn(outline: Outline): number {
  return anchoredScore(endProfile(uprightOutline(outline, Math.PI / 2)));
}

/** Draws until the geometry gives the wanted note, so that the label is the outline's and not the parameter's. */
export function drawShape(random: Random, note: Note): FruitShape {
  for (;;) {
    const section = drawSection(random, between(random, ...RELIEF_RANGES[note]));
    const score = scoreOfDrawn(section);
    if (noteOfScore(score) === note) return { section, score };
  }
}

/** What a whole fruit shows from the side: the rim of a dimple hides it. */
export function silhouetteOf(section: Outline): Outline {
  const rim = Math.max(...section.map(([, y]) => y));
  const rimX = Math.abs(section.find(([, y]) => y === rim)?.[0] ?? 0);
  return section.map(([x, y]) => [x, y > 0 && Math.abs(x) < rimX ? rim : y]);
}
