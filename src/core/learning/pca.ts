import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { indexOfMax, sum, times } from '../numbers';
import { dot } from './vectors';

export interface Pca {
  mean: number[];
  components: number[][];
  /** Of the total variance, for each component. */
  varianceShares: number[];
}

/** As in scikit-learn, `keep` is a number of components or, below 1, the share of variance to exceed. */
export function fitPca(rows: readonly number[][], keep: number): Pca {
  const data = new Matrix([...rows]);
  const mean = data.mean('column');
  const centred = data.subRowVector(mean);
  const eigen = new EigenvalueDecomposition(centred.transpose().mmul(centred), { assumeSymmetric: true });
  const variances = eigen.realEigenvalues;
  const order = times(variances.length, (i) => i).sort((a, b) => variances[b] - variances[a]);
  const shares = order.map((i) => variances[i] / sum(variances));
  const count = keep >= 1 ? keep : 1 + shares.findIndex((_, i) => sum(shares.slice(0, i + 1)) > keep);
  const components = order.slice(0, count).map((i) => {
    const component = eigen.eigenvectorMatrix.getColumn(i);
    // An eigenvector's sign is arbitrary, so its largest entry is made positive.
    const sign = Math.sign(component[indexOfMax(component.map(Math.abs))]);
    return component.map((value) => value * sign);
  });
  return { mean, components, varianceShares: shares.slice(0, count) };
}

export function project({ mean, components }: Pca, row: readonly number[]): number[] {
  const centred = row.map((value, i) => value - mean[i]);
  return components.map((component) => dot(component, centred));
}
