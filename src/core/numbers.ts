export const DEGREE = Math.PI / 180;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function round(value: number, decimals: number): number {
  const factor = 10 ** decimals;
  return Math.round(value * factor) / factor;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Of an even count, the upper of the two middle values. Hoare's selection: several are taken for every fruit. */
export function median(values: ArrayLike<number>): number {
  // One kind of array, whatever the caller's, keeps the loops below fast.
  const items = new Float64Array(values);
  const middle = items.length >> 1;
  for (let low = 0, high = items.length - 1; low < high; ) {
    const pivot = items[middle];
    let left = low;
    let right = high;
    while (left <= right) {
      while (items[left] < pivot) left++;
      while (items[right] > pivot) right--;
      if (left > right) break;
      const held = items[left];
      items[left++] = items[right];
      items[right--] = held;
    }
    if (right < middle) low = left;
    if (left > middle) high = right;
  }
  return items[middle];
}

export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  for (let index = 0; index < count; index++) made.push(make(index));
  return made;
}

/** Where, from -0.5 to 0.5, the parabola through three even samples peaks. Zero if they do not form a peak. */
export function peakOffset(before: number, at: number, after: number): number {
  const curvature = before - 2 * at + after;
  return curvature < 0 ? clamp((before - after) / (2 * curvature), -0.5, 0.5) : 0;
}

/** Piecewise-linear through knots sorted by x, and level beyond the first and last. */
export function interpolate(knots: readonly (readonly [number, number])[], x: number): number {
  const next = knots.findIndex(([knotX]) => knotX >= x);
  if (next <= 0) return knots[next === 0 ? 0 : knots.length - 1][1];
  const [[x0, y0], [x1, y1]] = [knots[next - 1], knots[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** The turn from one direction to another, from -π to π. */
export function angleBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}
