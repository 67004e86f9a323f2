import type { Static } from "@sinclair/typebox";
import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { chain, dense, denseStack } from "../layers/dense.ts";
import type { HeadDefinition } from "../parts.ts";
import { sizeKey } from "../size.ts";
import { tf } from "../tf.ts";
import { drawThrough, noise } from "./flows.ts";

const settings = section("Learns a flow that carries noise to the posterior, as in the book. Slow to draw from.", {
  width: sizeKey("Units in each layer.", 64, 1024),
  depth: sizeKey("How many layers.", 3, 8),
  steps: sizeKey("How many steps a draw takes along the flow.", 12, 1000),
});

const HARMONICS = 4;
const CLOCK_SIZE = 1 + 2 * HARMONICS;

/** Regresses the velocity of straight paths from noise at time 0 to a parameter vector at time 1. */
export const flowMatching: HeadDefinition<Static<typeof settings>> = {
  type: "flow_matching",
  settings,
  build({ width, depth, steps }, sizes, weights) {
    const field = chain([
      denseStack(weights, sizes.target + CLOCK_SIZE + sizes.summary, width, depth),
      dense(weights, width, sizes.target, { gain: 0.1 }),
    ]);
    const velocity = (points: Tensor, clocks: Tensor, summaries: Tensor): Tensor =>
      field(tf.concat([points, clocks, summaries], 1));

    return {
      loss(summaries, targets, random) {
        const [count] = targets.shape;
        const moments = times(count, () => random.uniform());
        const starts = noise(count, sizes.target, random);
        const paths = tf.sub(targets, starts);
        const points = tf.add(starts, tf.mul(paths, tf.tensor(moments, [count, 1])));
        return tf.sum(tf.square(tf.sub(velocity(points, tf.tensor(moments.map(clock)), summaries), paths)), 1);
      },

      answer: drawThrough(sizes.target, (starts, summaries) => {
        const clocks = (time: number): Tensor => tf.tile(tf.tensor([clock(time)]), [starts.shape[0], 1]);
        // The midpoint rule.
        const advance = (points: Tensor, now: number, by: number): Tensor => {
          const halfway = tf.add(points, tf.mul(velocity(points, clocks(now), summaries), by / 2));
          return tf.add(points, tf.mul(velocity(halfway, clocks(now + by / 2), summaries), by));
        };
        // Steps shorten towards the end, where narrow posteriors take shape.
        const timeAt = (step: number): number => 1 - (1 - step / steps) ** 1.5;
        return times(steps, timeAt).reduce(
          (points, now, step) => tf.tidy(() => advance(points, now, timeAt(step + 1) - now)),
          starts,
        );
      }),
    };
  },
};

/** A time as the network sees it. */
function clock(time: number): number[] {
  const angles = times(HARMONICS, (harmonic) => Math.PI * (harmonic + 1) * time);
  return [2 * time - 1, ...angles.map(Math.sin), ...angles.map(Math.cos)];
}
