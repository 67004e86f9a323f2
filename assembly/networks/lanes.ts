// All inlined, since a call spills every SIMD register.

/**
 * The address of a float.
 * @inline
 */
export function at(start: usize, index: i32): usize {
  return start + ((<usize>index) << 2);
}

/**
 * Loads four floats, or as many as are `left` and then `filler`s.
 * @inline
 */
export function loadUpTo(from: usize, left: i32, filler: f32): v128 {
  if (left >= 4) return v128.load(from);
  return f32x4(load<f32>(from), left > 1 ? load<f32>(from, 4) : filler, left > 2 ? load<f32>(from, 8) : filler, filler);
}

/**
 * Stores four floats, or as many as are `left`.
 * @inline
 */
export function storeUpTo(to: usize, values: v128, left: i32): void {
  if (left >= 4) {
    v128.store(to, values);
    return;
  }
  if (left > 0) store<f32>(to, f32x4.extract_lane(values, 0));
  if (left > 1) store<f32>(to, f32x4.extract_lane(values, 1), 4);
  if (left > 2) store<f32>(to, f32x4.extract_lane(values, 2), 8);
}

/** @inline */
export function sumOfLanes(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/**
 * exp(x) = 2ⁿ·exp(r) with |r| ≤ ln(2)/2, by Taylor's series. x is held to ±40, which keeps slow subnormals away.
 * @inline
 */
export function exp(unbounded: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(unbounded, f32x4.splat(-40)), f32x4.splat(40));
  // Adding 1.5·2²³ rounds to a whole number, and leaves that number plus the exponent's bias in the low bits.
  const rounder = f32x4.splat(12582912 + 127);
  const rounded = f32x4.add(f32x4.mul(x, f32x4.splat(<f32>Math.LOG2E)), rounder);
  const r = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, rounder), f32x4.splat(<f32>Math.LN2)));
  let series = f32x4.add(f32x4.mul(r, f32x4.splat(1.0 / 720)), f32x4.splat(1.0 / 120));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  return f32x4.mul(series, i32x4.shl(rounded, 23));
}

/** @inline */
export function sigmoid(x: v128): v128 {
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), exp(f32x4.neg(x))));
}
