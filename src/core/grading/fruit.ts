import type { Ripeness } from '../colour/ripeness';
import type { ColourTraits } from '../colour/skin';
import type { Measured, Reason } from '../measured';
import type { Pose, Presentation } from '../pose/pose';
import type { Instance } from '../segmentation/instance';
import type { BlossomEnd } from '../shape/note-forest';
import type { ShapeTraits } from '../shape/shape-traits';
import type { SizeTraits } from './size';

/** How a fruit lay and what it looked like: all that needs the picture's pixels. */
export interface Observation {
  presentation: Presentation;
  pose: Pose;
  cutOff: boolean;
  /** Directions in which it touches other fruit. */
  contacts: number[];
  colour: Measured<ColourTraits>;
}

/** What follows from the outline and the pose. */
export interface Geometry {
  size: Measured<SizeTraits>;
  shape: Measured<ShapeTraits>;
}

/** Judgements, kept apart from the measurements so that a fruit can be graded again. */
export interface Grade {
  ripeness: Ripeness | null;
  blossomEnd: BlossomEnd | null;
}

export interface GradedFruit extends Instance, Observation, Geometry, Grade {}

export type Flag = Reason | 'touching' | 'hidden-dimple';

export function flagsOf(fruit: Observation & Geometry & Grade): Flag[] {
  const flags = [
    fruit.shape.reason,
    fruit.colour.reason,
    fruit.contacts.length > 0 && 'touching',
    fruit.presentation === 'whole' && fruit.blossomEnd?.note === 3 && 'hidden-dimple',
  ] as const;
  return flags.filter((flag) => !!flag);
}
