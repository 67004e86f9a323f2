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
    // A conversion, because a processor cannot predict the branch.
    return +(this.uniform() < probability) as 0 | 1;
  }

  /** An index, in proportion to its weight. For a few weights that are used once. */
  weighted(weights: readonly number[]): number {
    let left = this.uniform() * weights.reduce((total, weight) => total + weight);
    let index = 0;
    while (index < weights.length - 1 && left >= weights[index]) left -= weights[index++];
    return index;
  }

  /** Standard normal, by Marsaglia and Tsang's ziggurat: 97% of draws need one integer and no logarithm. */
  normal(): number {
    const bits = this.int32();
    const layer = bits & (LAYERS - 1);
    const x = ((bits >> 7) + 0.5) * 2 ** -24 * EDGES[layer];
    return Math.abs(x) < EDGES[layer + 1] ? x : this.normalAtEdge(x, layer);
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

  private normalAtEdge(x: number, layer: number): number {
    if (layer > 0) {
      const [below, above] = [bell(EDGES[layer]), bell(EDGES[layer + 1])];
      return below + this.uniform() * (above - below) < bell(x) ? x : this.normal();
    }
    for (;;) {
      const beyond = -Math.log(this.uniform()) / TAIL;
      if (-2 * Math.log(this.uniform()) > beyond * beyond) return Math.sign(x) * (TAIL + beyond);
    }
  }
}

const LAYERS = 128;
const TAIL = 3.442619855899;
const LAYER_AREA = 9.91256303526217e-3;
/** The half-widths of layers of equal area under the bell, from the bottom. The lowest takes in the tail. */
const EDGES = new Float64Array(LAYERS + 1);
EDGES.set([LAYER_AREA / bell(TAIL), TAIL]);
for (let layer = 2; layer < LAYERS; layer++) {
  EDGES[layer] = Math.sqrt(-2 * Math.log(LAYER_AREA / EDGES[layer - 1] + bell(EDGES[layer - 1])));
}

function bell(x: number): number {
  return Math.exp(-0.5 * x * x);
}
