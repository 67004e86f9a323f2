import type { Static } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";
import { denseStack } from "../layers/dense.ts";
import type { SummaryDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";

const settings = section("A small network on statistics worked out from each data set. By far the fastest.", {
  width: sizeKey("Units in each layer.", 64, 1024),
  depth: sizeKey("How many layers.", 3, 8),
});

export const mlp: SummaryDefinition<Static<typeof settings>> = {
  type: "mlp",
  settings,
  reads: "features",
  pace: { simulations: (budget) => budget, batchSize: 512, shardSize: 128, learningRate: 0.012 },
  build: ({ width, depth }, [features], weights) => ({
    size: width,
    apply: denseStack(weights, features, width, depth),
  }),
};
