// Self-attention within one sequence. A row of `x` holds a query, a key and a value, each of heads · size floats.
// `penalties` are added to every query's scores. `scratch` has room for 2·rows² + 8·max(rows, size) floats.
import { at, exp, loadUpTo, storeUpTo, sumOfLanes } from "./lanes";
import { multiply } from "./matrices";
import { combine, dot } from "./rows";

export function attend(x: usize, penalties: usize, y: usize, rows: i32, heads: i32, size: i32, scratch: usize): void {
  const width = heads * size;
  const shares = scratch;
  const strip = at(scratch, rows * rows);
  for (let head = 0; head < width; head += size) {
    findShares(at(x, head), penalties, rows, width, size, shares, strip);
    multiply(shares, rows, 1, at(x, 2 * width + head), 3 * width, 1, at(y, head), width, rows, rows, size, 0, strip);
  }
}

/** Finds the shares again, which is quicker than storing them. */
export function attendGradient(
  x: usize,
  penalties: usize,
  dy: usize,
  dx: usize,
  rows: i32,
  heads: i32,
  size: i32,
  scratch: usize,
): void {
  const width = heads * size;
  const stride = 3 * width;
  const shares = scratch;
  const slopes = at(scratch, rows * rows);
  const strip = at(slopes, rows * rows);
  for (let query = 0; query < width; query += size) {
    const key = width + query;
    const value = width + key;
    findShares(at(x, query), penalties, rows, width, size, shares, strip);
    multiply(shares, 1, rows, at(dy, query), width, 1, at(dx, value), stride, rows, rows, size, 0, strip);
    multiply(at(dy, query), width, 1, at(x, value), 1, stride, slopes, rows, rows, size, rows, 0, strip);
    for (let row = 0; row < rows; row++)
      softmaxGradient(at(shares, row * rows), at(slopes, row * rows), rows, scaleOf(size));
    multiply(slopes, rows, 1, at(x, key), stride, 1, at(dx, query), stride, rows, rows, size, 0, strip);
    multiply(slopes, 1, rows, at(x, query), stride, 1, at(dx, key), stride, rows, rows, size, 0, strip);
  }
}

function findShares(
  queries: usize,
  penalties: usize,
  rows: i32,
  width: i32,
  size: i32,
  shares: usize,
  strip: usize,
): void {
  multiply(queries, 3 * width, 1, at(queries, width), 1, 3 * width, shares, rows, rows, size, rows, penalties, strip);
  for (let row = 0; row < rows; row++) softmax(at(shares, row * rows), rows, scaleOf(size));
}

function scaleOf(size: i32): f32 {
  return 1 / sqrt(<f32>size);
}

/** Replaces x by softmax(scale·x). */
function softmax(x: usize, size: i32, scale: f32): void {
  let largest = f32x4.splat(-Infinity);
  for (let i = 0; i < size; i += 4) largest = f32x4.pmax(largest, loadUpTo(at(x, i), size - i, -Infinity));
  largest = f32x4.pmax(largest, f32x4.shuffle(largest, largest, 2, 3, 0, 1));
  largest = f32x4.pmax(largest, f32x4.shuffle(largest, largest, 1, 0, 3, 2));
  let total = f32x4.splat(0);
  for (let i = 0; i < size; i += 4) {
    const terms = exp(f32x4.mul(f32x4.sub(loadUpTo(at(x, i), size - i, -Infinity), largest), f32x4.splat(scale)));
    total = f32x4.add(total, terms);
    storeUpTo(at(x, i), terms, size - i);
  }
  combine(x, 1 / sumOfLanes(total), x, 0, size, x);
}

/** Turns slopes with respect to the shares into slopes with respect to the scores. */
function softmaxGradient(shares: usize, slopes: usize, size: i32, scale: f32): void {
  const mean = f32x4.splat(dot(shares, slopes, size));
  for (let i = 0; i < size; i += 4) {
    const excess = f32x4.mul(f32x4.sub(loadUpTo(at(slopes, i), size - i, 0), mean), f32x4.splat(scale));
    storeUpTo(at(slopes, i), f32x4.mul(excess, loadUpTo(at(shares, i), size - i, 0)), size - i);
  }
}
