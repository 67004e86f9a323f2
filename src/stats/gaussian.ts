import { covariance, mean, sum } from "./describe.ts";
import type { Random } from "./random.ts";
import { LOG_ROOT_TWO_PI } from "./special.ts";

/** A multivariate normal distribution. */
export interface Gaussian {
  draw(random: Random): number[];
  logDensity(point: ArrayLike<number>): number;
}

/** The one with the mean and covariance of these draws, which come as a column for each coordinate. */
export function gaussianLike(columns: readonly ArrayLike<number>[]): Gaussian {
  const centre = columns.map(mean);
  const lower = cholesky(columns.map((first) => columns.map((second) => covariance(first, second))));
  const logScale = sum(lower.map((row, i) => Math.log(row[i]) + LOG_ROOT_TWO_PI));
  return {
    draw(random) {
      const standard = centre.map(() => random.normal());
      return centre.map((middle, i) => middle + dot(lower[i], standard, i + 1));
    },
    logDensity(point) {
      const standard = centre.slice();
      for (let i = 0; i < centre.length; i++)
        standard[i] = (point[i] - centre[i] - dot(lower[i], standard, i)) / lower[i][i];
      return -0.5 * dot(standard, standard, centre.length) - logScale;
    },
  };
}

/** The rows of the lower triangular L with L Lᵀ = matrix. They hold NaN unless the matrix is positive definite. */
export function cholesky(matrix: readonly ArrayLike<number>[]): Float64Array[] {
  const lower = matrix.map((_, i) => new Float64Array(i + 1));
  for (let i = 0; i < matrix.length; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = matrix[i][j] - dot(lower[i], lower[j], j);
      lower[i][j] = i === j ? Math.sqrt(rest) : rest / lower[j][j];
    }
  }
  return lower;
}

function dot(first: ArrayLike<number>, second: ArrayLike<number>, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += first[i] * second[i];
  return total;
}
