/** probability = 1 / (1 + exp(-(intercept + slope × x))) */
export interface Logistic {
  intercept: number;
  slope: number;
}

export function probabilityOf({ intercept, slope }: Logistic, x: number): number {
  return 1 / (1 + Math.exp(-(intercept + slope * x)));
}

/** Platt scaling (1999) by Newton's method. Its softened targets keep the fit finite when every outcome is alike. */
export function fitLogistic(xs: readonly number[], outcomes: readonly boolean[]): Logistic {
  const hits = outcomes.filter(Boolean).length;
  const [hit, miss] = [(hits + 1) / (hits + 2), 1 / (outcomes.length - hits + 2)];
  const fit = { intercept: 0, slope: 0 };
  for (let step = 0; step < 30; step++) {
    // The small ridge keeps the step defined when every x is the same.
    let [towardsIntercept, towardsSlope, weight, weightX, weightXX] = [0, 0, 1e-6, 0, 1e-6];
    xs.forEach((x, i) => {
      const probability = probabilityOf(fit, x);
      const error = (outcomes[i] ? hit : miss) - probability;
      const variance = probability * (1 - probability);
      towardsIntercept += error;
      towardsSlope += error * x;
      weight += variance;
      weightX += variance * x;
      weightXX += variance * x * x;
    });
    const determinant = weight * weightXX - weightX ** 2;
    fit.intercept += (weightXX * towardsIntercept - weightX * towardsSlope) / determinant;
    fit.slope += (weight * towardsSlope - weightX * towardsIntercept) / determinant;
  }
  return fit;
}
