import { polygonCentroid } from 'd3-polygon';
import type { Calibration } from '../calibration/calibration';
import { type Alarm, benchAlarms, flatGain } from '../calibration/empty-bench';
import { type Gauge, gaugeFruit, stretchAt } from '../calibration/gauge';
import { type ColourCorrection, NO_CORRECTION, withGain } from '../colour/correction';
import {
  RIPENESS,
  type Ripeness,
  ripenessBetween,
  ripenessOfHue,
  ripenessOfShares,
  usdaClassOfHue,
  usdaClassOfShares,
} from '../colour/ripeness';
import { measureSkin } from '../colour/skin';
import type { Box } from '../geometry/box';
import type { Outline } from '../geometry/outline';
import type { Reason } from '../measured';
import type { Picture } from '../picture/picture';
import { contactAngles, isCutByFrame, touchesAtTip } from '../pose/contact';
import { findPose } from '../pose/find-pose';
import type { Convention, Presentation } from '../pose/pose';
import type { Instance } from '../segmentation/instance';
import { endProfile } from '../shape/end-profile';
import { featuresOfProfile } from '../shape/features';
import { type NoteForest, readBlossomEnd } from '../shape/note-forest';
import type { Note } from '../shape/notes';
import { shapeTraits } from '../shape/shape-traits';
import type { Geometry, Grade, GradedFruit, Observation } from './fruit';
import { sizeTraits } from './size';
import { type Conformity, conformityOf, type Defect, type Specification } from './specification';

/** How the bench is set up when a picture is taken. */
export interface BenchSetup {
  convention: Convention;
  presentation: Presentation;
  calibration?: Calibration | null;
  /** A scale that the user states, in place of a calibration's. */
  mmPerPx?: number | null;
  specification?: Specification | null;
}

type Measuring = Pick<BenchSetup, 'calibration' | 'mmPerPx' | 'specification'>;

/** Below this the difference between two notes is under one pixel. */
const NARROWEST_FOR_SHAPE_PX = 40;

export function gaugeOf({ calibration, mmPerPx }: Measuring): Gauge | null {
  return mmPerPx ? { kind: 'flat', mmPerPx } : (calibration?.gauge ?? null);
}

/** The colour correction for the place where a fruit lies. */
export function correctionAt(outline: Outline, calibration?: Calibration | null): ColourCorrection {
  if (!calibration) return NO_CORRECTION;
  const gain = flatGain(calibration.flatField, calibration, polygonCentroid(outline));
  return withGain(calibration.colour?.correction ?? NO_CORRECTION, gain);
}

function observe(
  picture: Picture,
  instance: Instance,
  all: readonly Instance[],
  setup: BenchSetup,
  alarms: Alarm[],
): Observation {
  const { outline } = instance;
  const contacts = contactAngles(instance, all);
  const stretch = setup.presentation === 'whole' ? stretchAt(outline, gaugeOf(setup)) : undefined;
  const pose = findPose(picture, outline, { ...setup, contacts, stretch });
  const noColour = alarms.find((alarm) => alarm !== 'camera-moved');
  return {
    presentation: setup.presentation,
    pose,
    cutOff: isCutByFrame(instance, picture),
    contacts,
    scaleAlarm: setup.calibration?.failedCheck ? 'check-failed' : alarms.find((alarm) => alarm !== 'light-changed'),
    colourCalibrated: !!setup.calibration?.colour?.error,
    views: 1,
    colour: noColour
      ? { reason: noColour }
      : measureSkin(
          picture,
          outline,
          correctionAt(outline, setup.calibration),
          pose.doubt ? undefined : pose.blossomAngle,
        ),
  };
}

function whyHidden({ cutOff, covered }: Pick<Observation, 'cutOff' | 'covered'>): Reason | undefined {
  if (cutOff) return 'cut-off';
  return covered ? 'covered' : undefined;
}

function whyNoShape({ box, pose, contacts, ...fruit }: Instance & Observation): Reason | undefined {
  const hidden = whyHidden(fruit);
  if (hidden) return hidden;
  if (Math.min(box[2], box[3]) < NARROWEST_FOR_SHAPE_PX) return 'too-small';
  return pose.doubt ?? (touchesAtTip(contacts, pose.blossomAngle) ? 'tip-touching' : undefined);
}

/** A variety that does not ripen red is judged by its own colours or not at all. */
export function stagesOf(
  { colour: { value: colour }, colourCalibrated }: Observation,
  spec?: Specification | null,
): Pick<Grade, 'ripeness' | 'usdaClass'> {
  if (!colour) return { ripeness: null, usdaClass: null };
  if (spec && spec.ripensTo !== 'red')
    return { ripeness: spec.ownColours && ripenessBetween(spec.ownColours, colour), usdaClass: null };
  return colourCalibrated
    ? { ripeness: ripenessOfShares(colour), usdaClass: usdaClassOfShares(colour) }
    : { ripeness: ripenessOfHue(colour.hue), usdaClass: usdaClassOfHue(colour.hue) };
}

/** A person's note counts in place of the machine's. */
export function judge(
  fruit: Geometry & Omit<Grade, 'conformity'> & { givenNote?: Note | null; defect?: Defect | null },
  spec?: Specification | null,
): Conformity | null {
  const note = fruit.givenNote ?? fruit.blossomEnd?.note;
  return spec ? conformityOf({ ...fruit, diameterMm: fruit.size.value?.diameterMm, note }, spec) : null;
}

/** Needs no pixels, so a stored fruit can be graded again with another pose or forest. */
export function gradeFruit<T extends Instance & Observation>(
  fruit: T,
  measuring: Measuring,
  forest: NoteForest,
): T & GradedFruit {
  const { upright, noSize: noScale } = gaugeFruit(fruit, gaugeOf(measuring));
  const noSize = whyHidden(fruit) ?? noScale ?? fruit.scaleAlarm;
  const noShape = whyNoShape(fruit);
  const profile = endProfile(upright);
  const graded = {
    ...fruit,
    ...stagesOf(fruit, measuring.specification),
    // A network that was taught the stages knows them better than colour does, in a greenhouse's shifting light.
    ...(RIPENESS.some((stage) => stage === fruit.className) && {
      ripeness: fruit.className as Ripeness,
      usdaClass: null,
    }),
    size: noSize ? { reason: noSize } : { value: sizeTraits(upright, fruit.pose.doubt === 'on-end') },
    shape: noShape ? { reason: noShape } : { value: shapeTraits(upright, profile) },
    blossomEnd: noShape ? null : readBlossomEnd(forest, featuresOfProfile(profile)),
  };
  return { ...graded, conformity: judge(graded, measuring.specification) };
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
  isCovered?: (box: Box) => boolean,
): GradedFruit[] {
  const alarms = benchAlarms(picture, setup.calibration?.marks ?? []);
  return inReadingOrder(instances).map((instance) =>
    gradeFruit(
      {
        ...instance,
        ...observe(picture, instance, instances, setup, alarms),
        covered: isCovered?.(instance.box) || undefined,
      },
      setup,
      forest,
    ),
  );
}
