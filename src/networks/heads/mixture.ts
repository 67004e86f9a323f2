import type { Static } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";
import type { Random } from "../../stats/random.ts";
import { logSumExp } from "../../stats/special.ts";
import { dense } from "../layers/dense.ts";
import type { HeadDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";
import { readBack } from "../tf.ts";
import { MixtureLayout, mixtureLoss } from "./mixture-density.ts";

const settings = section("A mixture of Gaussians with full covariances. The fastest to train and to draw from.", {
  components: sizeKey("How many Gaussians.", 10, 64),
});

export const mixture: HeadDefinition<Static<typeof settings>> = {
  type: "mixture",
  settings,
  build({ components }, sizes, weights) {
    const layout = new MixtureLayout(components, sizes.target);
    // Near the prior, with the means set apart so that the components learn different things.
    const startingBias = (output: number): number => (layout.isMean(output) ? 0.7 * Math.sin(output * output) : 0);
    const describe = dense(weights, sizes.summary, layout.size, { gain: 0.1, startingBias });
    return {
      loss: (summaries, targets) => mixtureLoss({ described: describe(summaries), targets }, layout),
      answer: async (summary, draws, random) => draw(await readBack(() => describe(summary)), layout, draws, random),
    };
  },
};

/** Picks a component, and solves U·(x − mean) = standard normal noise from the last row up. */
function draw(described: Float32Array, layout: MixtureLayout, draws: number, random: Random): Float64Array {
  const { components, dimensions } = layout;
  const logits = described.subarray(0, components);
  const logTotal = logSumExp(logits);
  const shares = Float64Array.from(logits, (logit) => Math.exp(logit - logTotal));
  const inverses = Float64Array.from(described, (value) => Math.exp(-value));
  const points = new Float64Array(draws * dimensions);
  const offsets = new Float64Array(dimensions);
  for (let at = 0; at < points.length; at += dimensions) {
    let k = 0;
    for (let left = random.uniform() - shares[0]; left > 0 && k < components - 1; left -= shares[k]) k++;
    for (let i = dimensions - 1; i >= 0; i--) {
      let rest = random.normal();
      for (let j = i + 1; j < dimensions; j++) rest -= described[layout.factor(i, j) + k] * offsets[j];
      offsets[i] = rest * inverses[layout.factor(i, i) + k];
      points[at + i] = described[layout.mean(i) + k] + offsets[i];
    }
  }
  return points;
}
