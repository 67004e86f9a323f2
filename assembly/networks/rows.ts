import { at, loadUpTo, sigmoid, storeUpTo, sumOfLanes } from "./lanes";

/** y = x·sigmoid(x). */
export function silu(x: usize, size: i32, y: usize): void {
  for (let i = 0; i < size; i += 4) {
    const values = loadUpTo(at(x, i), size - i, 0);
    storeUpTo(at(y, i), f32x4.mul(values, sigmoid(values)), size - i);
  }
}

export function siluGradient(x: usize, dy: usize, size: i32, dx: usize): void {
  const one = f32x4.splat(1);
  for (let i = 0; i < size; i += 4) {
    const values = loadUpTo(at(x, i), size - i, 0);
    const gate = sigmoid(values);
    const slope = f32x4.mul(gate, f32x4.add(one, f32x4.mul(values, f32x4.sub(one, gate))));
    storeUpTo(at(dx, i), f32x4.mul(slope, loadUpTo(at(dy, i), size - i, 0)), size - i);
  }
}

/** Divides each row by the root of its mean square plus `floor`. */
export function normalise(x: usize, rows: i32, width: i32, floor: f32, y: usize): void {
  for (let first = 0; first < rows * width; first += width) {
    const row = at(x, first);
    combine(row, 1 / sqrt(dot(row, row, width) / <f32>width + floor), row, 0, width, at(y, first));
  }
}

export function normaliseGradient(x: usize, dy: usize, rows: i32, width: i32, floor: f32, dx: usize): void {
  for (let first = 0; first < rows * width; first += width) {
    const row = at(x, first);
    const scale: f32 = 1 / sqrt(dot(row, row, width) / <f32>width + floor);
    const along = dot(row, at(dy, first), width) / <f32>width;
    combine(at(dy, first), scale, row, -along * scale * scale * scale, width, at(dx, first));
  }
}

export function dot(x: usize, y: usize, size: i32): f32 {
  let total = f32x4.splat(0);
  for (let i = 0; i < size; i += 4) {
    total = f32x4.add(total, f32x4.mul(loadUpTo(at(x, i), size - i, 0), loadUpTo(at(y, i), size - i, 0)));
  }
  return sumOfLanes(total);
}

/** into = p·x + q·y. */
export function combine(x: usize, p: f32, y: usize, q: f32, size: i32, into: usize): void {
  for (let i = 0; i < size; i += 4) {
    const first = f32x4.mul(loadUpTo(at(x, i), size - i, 0), f32x4.splat(p));
    storeUpTo(at(into, i), f32x4.add(first, f32x4.mul(loadUpTo(at(y, i), size - i, 0), f32x4.splat(q))), size - i);
  }
}
