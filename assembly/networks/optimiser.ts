import { at, loadUpTo, storeUpTo } from "./lanes";
import { combine, dot } from "./rows";

/** Updates Adam's running means of the slopes and of their squares, and replaces each slope by mean / √square. */
export function adam(slopes: usize, means: usize, squares: usize, size: i32, momentum: f32, memory: f32): void {
  // Also keeps the means of slopes that stay at zero from sinking into slow subnormal numbers.
  const tiny = f32x4.splat(1e-16);
  for (let i = 0; i < size; i += 4) {
    const left = size - i;
    const slope = loadUpTo(at(slopes, i), left, 0);
    const mean = blend(loadUpTo(at(means, i), left, 0), f32x4.add(slope, tiny), momentum);
    const square = blend(loadUpTo(at(squares, i), left, 0), f32x4.add(f32x4.mul(slope, slope), tiny), memory);
    storeUpTo(at(means, i), mean, left);
    storeUpTo(at(squares, i), square, left);
    storeUpTo(at(slopes, i), f32x4.div(mean, f32x4.sqrt(square)), left);
  }
}

/** Gram–Schmidt on the rows of a square matrix. In single precision it takes two passes. */
export function orthonormalise(matrix: usize, size: i32): void {
  for (let i = 0; i < size; i++) {
    const row = at(matrix, i * size);
    for (let pass = 0; pass < 2; pass++) {
      for (let earlier = matrix; earlier < row; earlier = at(earlier, size)) {
        combine(row, 1, earlier, -dot(row, earlier, size), size, row);
      }
      combine(row, 1 / sqrt(dot(row, row, size)), row, 0, size, row);
    }
  }
}

/** @inline */
function blend(old: v128, latest: v128, kept: f32): v128 {
  return f32x4.add(f32x4.mul(old, f32x4.splat(kept)), f32x4.mul(latest, f32x4.splat(1 - kept)));
}
