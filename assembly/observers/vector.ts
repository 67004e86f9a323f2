// Short names for arithmetic on four f32 at once.

/** @inline */
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

/** @inline */
export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** @inline */
export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/**
 * `from` at a share of 0, and `to` at a share of 1.
 * @inline
 */
export function mix(from: v128, to: v128, share: v128): v128 {
  return plus(from, times(share, f32x4.sub(to, from)));
}

/**
 * For x = m · 2^e with m in [√½, √2): e · ln 2 + 2 · atanh((m − 1) / (m + 1)), to within 3e-5.
 * @inline
 */
export function log(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, splat(Mathf.SQRT1_2)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const z = over(f32x4.sub(mantissa, splat(1)), plus(mantissa, splat(1)));
  const series = times(z, plus(splat(2), times(times(z, z), splat(0.676))));
  return plus(times(f32x4.convert_i32x4_s(exponent), splat(Mathf.LN2)), series);
}
