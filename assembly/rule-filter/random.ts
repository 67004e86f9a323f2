/** A stream of random numbers: a counter put through a mixing function, as in SplitMix. */
@unmanaged
export class Stream {
  counter: u64;

  @inline bits(): u64 {
    let bits = this.counter + 0x9e3779b97f4a7c15;
    this.counter = bits;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93;
    return bits ^ (bits >> 32);
  }

  /** Uniform on (0, 1), never either end. */
  @inline uniform(): f64 {
    return uniformFrom(this.bits());
  }

  /** Exponential with mean 1, by Marsaglia and Tsang's ziggurat: 98% of draws need no logarithm. */
  @inline exponential(): f64 {
    const bits = this.bits();
    const layer = i32(bits) & (LAYERS - 1);
    const x = uniformFrom(bits) * width(layer);
    return x < width(layer + 1) ? x : this.exponentialAtEdge(layer, x);
  }

  private exponentialAtEdge(layer: i32, x: f64): f64 {
    if (layer === 0) return TAIL - Math.log(this.uniform());
    const floor = height(layer);
    const isUnderCurve = floor + this.uniform() * (height(layer + 1) - floor) < Math.exp(-x);
    // A plain draw does as well as a fresh try.
    return isUnderCurve ? x : -Math.log(this.uniform());
  }
}

/**
 * The top 52 bits become the fraction of a number between 1 and 2.
 * @inline
 */
function uniformFrom(bits: u64): f64 {
  return reinterpret<f64>((bits >> 12) | 0x3ff0000000000001) - 1;
}

/** The ziggurat: layers of equal area under exp(−x), of which the lowest includes the tail beyond `TAIL`. */
const LAYERS = 256;
const TAIL: f64 = 7.69711747013105;
const WIDTHS = memory.data(8 * (LAYERS + 1));
const HEIGHTS = memory.data(8 * (LAYERS + 1));

/** @inline */
function width(layer: i32): f64 {
  return load<f64>(layer << 3, WIDTHS);
}

/** @inline */
function height(layer: i32): f64 {
  return load<f64>(layer << 3, HEIGHTS);
}

store<f64>(WIDTHS, TAIL + 1);
for (let layer = 1, x = TAIL; layer <= LAYERS; layer++) {
  store<f64>(layer << 3, x, WIDTHS);
  store<f64>(layer << 3, Math.exp(-x), HEIGHTS);
  x = layer < LAYERS - 1 ? -Math.log((width(0) * height(1)) / x + height(layer)) : 0;
}
