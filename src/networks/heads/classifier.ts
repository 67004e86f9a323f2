import { section } from "../../common/schema.ts";
import { dense } from "../layers/dense.ts";
import type { HeadDefinition, Layer } from "../parts.ts";
import { readBack, tf } from "../tf.ts";

/** A softmax over classes. Its target is 1 for the true class and 0 for the others. */
export const classifier: HeadDefinition = {
  type: "classifier",
  settings: section("A probability for each candidate model.", {}),
  build(_, sizes, weights) {
    const logits = dense(weights, sizes.summary, sizes.target, { gain: 0.1 });
    const logProbabilities: Layer = (summaries) => tf.logSoftmax(logits(summaries));
    return {
      loss: (summaries, targets) => tf.neg(tf.sum(tf.mul(logProbabilities(summaries), targets), 1)),
      answer: (summary) => readBack(() => logProbabilities(summary)),
    };
  },
};
