import { once, times } from "../../common/lists.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { ExampleSource } from "../../networks/examples.ts";
import { mean, sd } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";

const PILOT = 500;
/** Data sets that score this many SDs above the mean are all kept. */
const ALL_KEPT_FROM = 1.7;
const LEAST_KEPT = 0.12;

/**
 * Drops most low-scoring simulations, so that training dwells on the high-scoring tail. About a quarter are kept.
 * The choice looks at the data alone, so p(θ | data) is the same among those kept, and needs no correction.
 */
export function emphasised(source: ExampleSource, score: (data: DataSet) => number, seed: number): ExampleSource {
  const spread = once(() => {
    const random = randomStream(seed, "emphasis");
    const scores = times(PILOT, () => score(source.draw(random).data));
    return { centre: mean(scores), scale: sd(scores) || 1 };
  });
  return {
    ...source,
    draw(random) {
      const { centre, scale } = spread();
      for (;;) {
        const example = source.draw(random);
        const z = (score(example.data) - centre) / scale;
        if (random.uniform() < Math.max(LEAST_KEPT, Math.exp(z - ALL_KEPT_FROM))) return example;
      }
    },
  };
}
