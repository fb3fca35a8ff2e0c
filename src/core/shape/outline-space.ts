import { quantile } from 'd3-array';
import { area, type Outline, type Point } from '../geometry/outline';
import { radialProfile } from '../geometry/radial';
import { fitPca, project } from '../learning/pca';
import { mean, round, times } from '../numbers';

/** An outline as radii at even angles, clockwise from the right, scaled so that a circle of its area has radius 1. */
export type Radii = number[];

export interface OutlineSpread {
  mean: Radii;
  /** At each angle, nine fruit in ten lie between these. */
  low: Radii;
  high: Radii;
}

export interface ShapePlane {
  points: Point[];
  varianceShares: number[];
  /** For each component, the outlines at its lowest and highest point, which show what it stands for. */
  extremes: [Radii, Radii][];
}

const RAYS = 96;
/** Half the rays say as much about the whole form, and the decomposition's cost goes with the cube. */
const halved = (radii: Radii) => radii.filter((_, ray) => ray % 2 === 0);
const shortened = (values: number[]) => values.map((value) => round(value, 4));
const FEWEST_FOR_PLANE = 3;

export function radiiOf(upright: Outline): Radii {
  const unit = Math.sqrt(area(upright) / Math.PI);
  return Array.from(radialProfile(upright, RAYS).radii, (radius) => radius / unit);
}

export function outlineOfRadii(radii: Radii): Outline {
  const step = (2 * Math.PI) / radii.length;
  return radii.map((radius, ray) => [radius * Math.cos(ray * step), radius * Math.sin(ray * step)]);
}

export function outlineSpread(all: readonly Radii[]): OutlineSpread {
  const rays = times(RAYS, (ray) => all.map((radii) => radii[ray]));
  const at = (share: number) => shortened(rays.map((values) => quantile(values, share) ?? 0));
  return { mean: shortened(rays.map(mean)), low: at(0.05), high: at(0.95) };
}

/** The root mean square gap between two outlines, as a share of the radius. */
export function outlineGap(a: Radii, b: Radii): number {
  return Math.sqrt(mean(a.map((radius, ray) => (radius - b[ray]) ** 2)));
}

/** Outlines on their first two principal components. Null if they are too few, or all alike. */
export function shapePlane(all: readonly Radii[]): ShapePlane | null {
  if (all.length < FEWEST_FOR_PLANE || all.every((radii) => outlineGap(radii, all[0]) < 1e-9)) return null;
  const rows = all.map(halved);
  const pca = fitPca(rows, 2);
  const points = rows.map((row) => shortened(project(pca, row)) as Point);
  const extremes = pca.components.map((component, k): [Radii, Radii] => {
    const scores = points.map((point) => point[k]);
    const at = (score: number) => shortened(pca.mean.map((radius, ray) => radius + score * component[ray]));
    return [at(Math.min(...scores)), at(Math.max(...scores))];
  });
  return { points, varianceShares: pca.varianceShares, extremes };
}
