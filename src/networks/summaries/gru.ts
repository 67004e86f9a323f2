import type { Static } from "@sinclair/typebox";
import type { Tensor } from "@tensorflow/tfjs-core";
import { section } from "../../common/schema.ts";
import { dense } from "../layers/dense.ts";
import { content, pool, presence } from "../layers/pooling.ts";
import { gruStep } from "../layers/recurrent.ts";
import type { SummaryDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";
import { tf } from "../tf.ts";

const settings = section("A recurrent network that reads the trials in order.", {
  width: sizeKey("Units in its memory.", 32, 512),
});

export const gru: SummaryDefinition<Static<typeof settings>> = {
  type: "gru",
  settings,
  reads: "sequence",
  pace: { simulations: (budget) => Math.min(budget, 300_000), batchSize: 128, shardSize: 64, learningRate: 0.01 },
  build({ width }, [, channels], weights) {
    const fromInput = dense(weights, channels - 1, 3 * width);
    const fromState = dense(weights, width, 3 * width);
    const summarise = dense(weights, width + 1, 2 * width, { activated: true });
    return {
      size: 2 * width,
      apply(sequences) {
        const [count, length] = sequences.shape;
        let state: Tensor = tf.zeros([count, width]);
        const trials = tf.split(tf.reshape(content(sequences), [count, -1]), length, 1);
        const states = trials.map((trial) => {
          state = gruStep({ fromInput: fromInput(trial), fromState: fromState(state), state });
          return state;
        });
        // Padding comes last, so it reaches no state that is pooled.
        return summarise(pool(tf.reshape(tf.concat(states, 1), [count, length, width]), presence(sequences)));
      },
    };
  },
};
