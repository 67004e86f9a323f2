import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";

export const NUTS_SETTINGS = section("The No-U-Turn Sampler.", {
  chains: Type.Integer({ minimum: 1, maximum: 64, default: 4, description: "How many independent chains to run." }),
  warmup: Type.Integer({
    minimum: 20,
    maximum: 1_000_000,
    default: 1000,
    description: "Iterations of each chain that only tune the sampler. Fits of fewer than 2,000 draws use fewer.",
  }),
  draws: Type.Integer({
    minimum: 20,
    maximum: 1_000_000,
    default: 1500,
    description:
      "Iterations of each chain after the warm-up, which are thinned to the 2,000 draws that a fit keeps. " +
      "A fit that keeps another number runs shorter or longer in proportion.",
  }),
  target_acceptance: Type.Number({
    exclusiveMinimum: 0,
    exclusiveMaximum: 1,
    default: 0.9,
    description: "Higher values take smaller steps, which is slower but avoids divergences (Stan's adapt_delta).",
  }),
  max_depth: Type.Integer({
    minimum: 1,
    maximum: 15,
    default: 10,
    description: "How often a trajectory may double in length (Stan's max_treedepth).",
  }),
});

export type NutsSettings = Static<typeof NUTS_SETTINGS>;

const USUAL_DRAWS = 2000;
/** Shorter chains are too short to judge, and a shorter warm-up leaves too little to estimate the scales from. */
const SMALLEST_SHARE = 0.2;

/** How long each chain runs for a fit that keeps this many draws. */
export function chainLengths({ chains, warmup, draws }: NutsSettings, kept: number): { warmup: number; draws: number } {
  const share = Math.max(SMALLEST_SHARE, kept / USUAL_DRAWS);
  return {
    warmup: Math.max(Math.min(warmup, 150), Math.round(warmup * Math.min(1, share))),
    draws: Math.max(Math.min(draws, 100), Math.round(draws * share), Math.ceil(kept / chains)),
  };
}
