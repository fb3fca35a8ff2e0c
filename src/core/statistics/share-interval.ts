import logBeta from '@stdlib/math-base-special-betaln';

const ERROR_RATE = 0.05;
/** The mixture leans towards small shares, where tolerances lie. That makes it narrower there and costs no validity. */
const [PRIOR_OFF, PRIOR_OK] = [0.5, 4.5];
const BISECTIONS = 40;

/** The point between `inside` and `outside` where `isInside` stops holding. */
export function boundary(inside: number, outside: number, isInside: (x: number) => boolean): number {
  let [near, far] = [inside, outside];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (near + far) / 2;
    if (isInside(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/** Whether `off` of `count` fruit could still come from a lot in which `share` are off. Counts may be fractions. */
export function isPlausible(share: number, off: number, count: number): boolean {
  const mixture = logBeta(PRIOR_OFF + off, PRIOR_OK + count - off) - logBeta(PRIOR_OFF, PRIOR_OK);
  const likelihood = (off && off * Math.log(share)) + (count - off && (count - off) * Math.log1p(-share));
  return mixture - likelihood < -Math.log(ERROR_RATE);
}

/**
 * Robbins's beta-binomial confidence sequence. With 95% probability it holds the lot's true share after every fruit
 * at once, so an operator may stop as soon as it decides. An ordinary interval, watched like that, errs far more often.
 */
export function shareInterval(off: number, count: number): [low: number, high: number] {
  const limit = (end: number) => boundary(off / count, end, (share) => isPlausible(share, off, count));
  return [off ? limit(0) : 0, off < count ? limit(1) : 1];
}
