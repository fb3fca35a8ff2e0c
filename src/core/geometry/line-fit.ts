import { mean, sum } from '../numbers';
import type { Point } from './outline';

/** Ordinary least squares of y on x. */
export function fitLine(points: readonly Point[]): { slope: number; intercept: number } {
  const [meanX, meanY] = [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
  const slope = sum(points.map(([x, y]) => (x - meanX) * (y - meanY))) / sum(points.map(([x]) => (x - meanX) ** 2));
  return { slope, intercept: meanY - slope * meanX };
}

/** The direction along which points spread most, pointing from the first of them towards the last. */
export function principalHeading(points: readonly Point[]): number {
  const [meanX, meanY] = [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
  const covariance = sum(points.map(([x, y]) => (x - meanX) * (y - meanY)));
  const spread = sum(points.map(([x, y]) => (x - meanX) ** 2 - (y - meanY) ** 2));
  const heading = Math.atan2(2 * covariance, spread) / 2;
  const [first, last] = [points[0], points[points.length - 1]];
  const forwards = (last[0] - first[0]) * Math.cos(heading) + (last[1] - first[1]) * Math.sin(heading) >= 0;
  return forwards ? heading : heading + Math.PI;
}
