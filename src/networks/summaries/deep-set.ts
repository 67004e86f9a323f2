import type { Static } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";
import { denseStack } from "../layers/dense.ts";
import { content, pool, presence } from "../layers/pooling.ts";
import type { SummaryDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";

const settings = section("Reads each trial (or person) by itself and averages. For data whose order means nothing.", {
  width: sizeKey("Units in each layer.", 32, 512),
  depth: sizeKey("How many layers before the average, and how many after it.", 2, 8),
});

export const deepSet: SummaryDefinition<Static<typeof settings>> = {
  type: "deep_set",
  settings,
  reads: "set",
  pace: { simulations: (budget) => Math.ceil(budget / 4), batchSize: 256, shardSize: 64, learningRate: 0.01 },
  build({ width, depth }, [, channels], weights) {
    const eachRow = denseStack(weights, channels - 1, width, depth);
    const whole = denseStack(weights, width + 1, width, depth);
    return { size: width, apply: (sets) => whole(pool(eachRow(content(sets)), presence(sets))) };
  },
};
