import type { Ripeness, UsdaClass } from '../colour/ripeness';
import type { ColourTraits } from '../colour/skin';
import type { Measured, Reason } from '../measured';
import type { Pose, Presentation } from '../pose/pose';
import type { Instance } from '../segmentation/instance';
import type { BlossomEnd } from '../shape/note-forest';
import type { ShapeTraits } from '../shape/shape-traits';
import type { SizeTraits } from './size';
import type { Conformity } from './specification';

/** How a fruit lay and what it looked like: all that needs the picture's pixels. */
export interface Observation {
  presentation: Presentation;
  pose: Pose;
  cutOff: boolean;
  /** A hand hides part of its edge. */
  covered?: boolean;
  /** Directions in which it touches other fruit. */
  contacts: number[];
  /** Set when the bench's reference marks put its scale in doubt. */
  scaleAlarm?: Reason;
  colour: Measured<ColourTraits>;
  colourCalibrated: boolean;
  /** Two once it has been turned over, and its colour is that of both sides. */
  views: 1 | 2;
  /** From a scale that it lay alone on. */
  weighedG?: number;
}

/** What follows from the outline and the pose. */
export interface Geometry {
  size: Measured<SizeTraits>;
  shape: Measured<ShapeTraits>;
}

/** Judgements, kept apart from the measurements so that a fruit can be graded again. */
export interface Grade {
  ripeness: Ripeness | null;
  usdaClass: UsdaClass | null;
  blossomEnd: BlossomEnd | null;
  /** Null without a specification. */
  conformity: Conformity | null;
}

export interface GradedFruit extends Instance, Observation, Geometry, Grade {}

export type Flag = Reason | 'touching' | 'hidden-dimple' | 'no-own-colours';

export function flagsOf(fruit: Observation & Geometry & Grade): Flag[] {
  const flags = [
    fruit.shape.reason,
    fruit.colour.reason,
    fruit.size.reason !== 'no-scale' && fruit.size.reason,
    fruit.colour.value && !fruit.ripeness && 'no-own-colours',
    fruit.contacts.length > 0 && 'touching',
    fruit.presentation === 'whole' && fruit.blossomEnd?.note === 3 && 'hidden-dimple',
  ] as const;
  return [...new Set(flags.filter((flag) => !!flag))];
}
