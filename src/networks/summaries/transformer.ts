import type { Static } from "@sinclair/typebox";
import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { attentionBlock, normalised } from "../layers/attention.ts";
import { dense } from "../layers/dense.ts";
import { content, pool, presence } from "../layers/pooling.ts";
import type { SummaryDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";
import { tf } from "../tf.ts";
import type { Weights } from "../weights.ts";

const settings = section("Self-attention over the trials, as in the book. General, and slow.", {
  blocks: sizeKey("How many self-attention blocks.", 2, 12),
  heads: sizeKey("Attention heads in each block.", 2, 16),
  head_size: sizeKey("Units in each head. A block's width is heads × head_size.", 16, 64),
  size: sizeKey("How many numbers sum up a data set.", 32, 512),
});

const WAVES = 8;
/** A constant, not the length of the sequence, so that padding moves no trial in time. */
const TRIALS_IN_UNIT_TIME = 64;

export const transformer: SummaryDefinition<Static<typeof settings>> = {
  type: "transformer",
  settings,
  reads: "sequence",
  pace: { simulations: (budget) => Math.min(budget, 150_000), batchSize: 64, shardSize: 16, learningRate: 0.005 },
  build({ blocks, heads, head_size, size }, [length, channels], weights) {
    const width = heads * head_size;
    const embed = dense(weights, channels - 1, width);
    const time = timeEmbedding(weights, length, width);
    const stack = times(blocks, () => attentionBlock(weights, heads, head_size));
    const summarise = dense(weights, width + 1, size);
    return {
      size,
      apply(sequences) {
        const present = presence(sequences);
        const rows = stack.reduce((value, block) => block(value, present), tf.add(embed(content(sequences)), time()));
        return summarise(pool(normalised(rows), present));
      },
    };
  },
};

/** Time2Vec: each trial's position, and sines of it whose frequencies and phases are learned. */
function timeEmbedding(weights: Weights, length: number, width: number): () => Tensor {
  const angles = dense(weights, 1, WAVES, { gain: 8, startingBias: (wave) => wave });
  const project = dense(weights, 1 + WAVES, width);
  return () => {
    const positions = tf.tensor(
      times(length, (trial) => trial / TRIALS_IN_UNIT_TIME),
      [length, 1],
    );
    return project(tf.concat([positions, tf.sin(angles(positions))], 1));
  };
}
