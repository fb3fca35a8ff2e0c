import { ripenessOfHue } from '../colour/ripeness';
import { measureSkin } from '../colour/skin';
import { scale } from '../geometry/outline';
import type { Reason } from '../measured';
import type { Picture } from '../picture/picture';
import { contactAngles, isCutByFrame, touchesAtTip } from '../pose/contact';
import { findPose } from '../pose/find-pose';
import type { Convention, Presentation } from '../pose/pose';
import type { Instance } from '../segmentation/instance';
import { blossomEndFeatures } from '../shape/features';
import { type NoteForest, readBlossomEnd } from '../shape/note-forest';
import { shapeTraits } from '../shape/shape-traits';
import { uprightOutline } from '../shape/upright';
import type { Geometry, GradedFruit, Observation } from './fruit';
import { sizeTraits } from './size';

/** How the bench is set up when a picture is taken. */
export interface BenchSetup {
  convention: Convention;
  presentation: Presentation;
  mmPerPx: number | null;
}

/** Below this the difference between two notes is under one pixel. */
const NARROWEST_FOR_SHAPE_PX = 40;

function observe(picture: Picture, instance: Instance, all: readonly Instance[], setup: BenchSetup): Observation {
  const contacts = contactAngles(instance, all);
  return {
    presentation: setup.presentation,
    pose: findPose(picture, instance.outline, { ...setup, contacts }),
    cutOff: isCutByFrame(instance, picture),
    contacts,
    colour: measureSkin(picture, instance.outline),
  };
}

function whyNoShape({ box, pose, cutOff, contacts }: Instance & Observation): Reason | undefined {
  if (cutOff) return 'cut-off';
  if (Math.min(box[2], box[3]) < NARROWEST_FOR_SHAPE_PX) return 'too-small';
  return pose.doubt ?? (touchesAtTip(contacts, pose.blossomAngle) ? 'tip-touching' : undefined);
}

/** Needs no pixels, so a stored fruit can be graded again with another pose or forest. */
export function gradeFruit<T extends Instance & Observation>(
  fruit: T,
  mmPerPx: number | null,
  forest: NoteForest,
): T & GradedFruit {
  const upright = uprightOutline(fruit.outline, fruit.pose.blossomAngle);
  const noShape = whyNoShape(fruit);
  const size: Geometry['size'] =
    fruit.cutOff || mmPerPx === null
      ? { reason: fruit.cutOff ? 'cut-off' : 'no-scale' }
      : { value: sizeTraits(scale(upright, mmPerPx), fruit.pose.doubt === 'on-end') };
  return {
    ...fruit,
    size,
    shape: noShape ? { reason: noShape } : { value: shapeTraits(upright) },
    ripeness: fruit.colour.value ? ripenessOfHue(fruit.colour.value.hue) : null,
    blossomEnd: noShape ? null : readBlossomEnd(forest, blossomEndFeatures(upright)),
  };
}

/** In rows from the top, and from the left within a row, as a person would number a tray. */
function inReadingOrder(instances: readonly Instance[]): Instance[] {
  const rows: Instance[][] = [];
  for (const instance of instances.toSorted((a, b) => a.box[1] - b.box[1])) {
    const row = rows.at(-1);
    if (row && instance.box[1] < row[0].box[1] + row[0].box[3] / 2) row.push(instance);
    else rows.push([instance]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}

export function gradeInstances(
  picture: Picture,
  instances: readonly Instance[],
  setup: BenchSetup,
  forest: NoteForest,
): GradedFruit[] {
  return inReadingOrder(instances).map((instance) =>
    gradeFruit({ ...instance, ...observe(picture, instance, instances, setup) }, setup.mmPerPx, forest),
  );
}
