import seedrandom from "seedrandom";

/** The stream for one purpose, named by the spec's seed and labels such as `"train", step`. */
export function randomStream(seed: number, ...labels: (string | number)[]): Random {
  const seeder = seedrandom(JSON.stringify([seed, ...labels]));
  return new Random(seeder.int32(), seeder.int32(), seeder.int32(), seeder.int32());
}

/** sfc32, which costs a few nanoseconds a draw because V8 inlines it into the simulator's loops. */
export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;

  constructor(a: number, b: number, c: number, counter: number) {
    this.a = a | 0;
    this.b = b | 0;
    this.c = c | 0;
    this.counter = counter | 0;
  }

  int32(): number {
    const { b, c } = this;
    const result = (this.a + b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }

  /** Uniform on (0, 1), never either end. */
  uniform(): number {
    return ((this.int32() >>> 0) + 0.5) * 2 ** -32;
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return (this.uniform() * count) | 0;
  }

  bernoulli(probability: number): 0 | 1 {
    return this.uniform() < probability ? 1 : 0;
  }

  /** An index, in proportion to its weight. For a few weights that are used once. */
  weighted(weights: readonly number[]): number {
    let left = this.uniform() * weights.reduce((total, weight) => total + weight);
    let index = 0;
    while (index < weights.length - 1 && left >= weights[index]) left -= weights[index++];
    return index;
  }

  /** The same from running totals of the weights, by a bisection that has no branch to mispredict. */
  cumulative(totals: ArrayLike<number>): number {
    const target = this.uniform() * totals[totals.length - 1];
    let first = 0;
    for (let span = totals.length; span > 1; span -= span >> 1) {
      first += (span >> 1) & -(totals[first + (span >> 1) - 1] <= target);
    }
    return first;
  }

  /** Exponential with mean 1, by Marsaglia and Tsang's ziggurat: 98% of draws need no logarithm. */
  exponential(): number {
    const bits = this.int32();
    const layer = bits & (LAYERS - 1);
    const x = ((bits >>> 8) + 0.5) * 2 ** -24 * WIDTHS[layer];
    return x < WIDTHS[layer + 1] ? x : this.exponentialAtEdge(layer, x);
  }

  private exponentialAtEdge(layer: number, x: number): number {
    if (layer === 0) return TAIL - Math.log(this.uniform());
    const [floor, ceiling] = [Math.exp(-WIDTHS[layer]), Math.exp(-WIDTHS[layer + 1])];
    return floor + this.uniform() * (ceiling - floor) < Math.exp(-x) ? x : this.exponential();
  }

  /** Standard normal, by Marsaglia's polar method. */
  normal(): number {
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const radiusSquared = x * x + y * y;
      if (radiusSquared < 1) return x * Math.sqrt((-2 * Math.log(radiusSquared)) / radiusSquared);
    }
  }

  /** Gamma with rate 1, by Marsaglia and Tsang's method. */
  gamma(shape: number): number {
    if (shape < 1) return this.gamma(shape + 1) * this.uniform() ** (1 / shape);
    const d = shape - 1 / 3;
    for (;;) {
      const z = this.normal();
      const v = (1 + z / Math.sqrt(9 * d)) ** 3;
      if (v > 0 && Math.log(this.uniform()) < (z * z) / 2 + d * (1 - v + Math.log(v))) return d * v;
    }
  }

  /** Shuffles in place, and returns the same list. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const kept = items[last];
      items[last] = items[other];
      items[other] = kept;
    }
    return items;
  }
}

/** The ziggurat: layers of equal area under exp(−x), of which the lowest includes the tail beyond `TAIL`. */
const LAYERS = 256;
const TAIL = 7.69711747013105;
const WIDTHS = new Float64Array(LAYERS + 1);
WIDTHS.set([TAIL + 1, TAIL]);
for (let layer = 1; layer < LAYERS - 1; layer++) {
  WIDTHS[layer + 1] = -Math.log(((TAIL + 1) * Math.exp(-TAIL)) / WIDTHS[layer] + Math.exp(-WIDTHS[layer]));
}
