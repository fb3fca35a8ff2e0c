import type { ShapeTraits } from './shape-traits';

/** The categories of Rodríguez et al. (2011), less oxheart, which needs a count of locules. */
export const SHAPE_CLASSES = ['flat', 'round', 'rectangular', 'ellipsoid', 'heart', 'long', 'obovoid'] as const;
export type ShapeClass = (typeof SHAPE_CLASSES)[number];

/** The limits are Lyco's own. An ellipse has a blockiness of 0.6 at both ends, and a triangle of 1. */
export function shapeClassOf(shape: ShapeTraits): ShapeClass {
  if (shape.shapeIndex >= 1.8) return 'long';
  if (shape.shapeIndex < 0.85) return 'flat';
  if (shape.obovoid > 0.12) return 'obovoid';
  if (shape.triangle > 1.4 && shape.ovoid > 0.15) return 'heart';
  if (Math.min(shape.proximalBlockiness, shape.distalBlockiness) > 0.7) return 'rectangular';
  return shape.shapeIndex > 1.15 ? 'ellipsoid' : 'round';
}
