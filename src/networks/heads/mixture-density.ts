import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { LOG_ROOT_TWO_PI } from "../../stats/special.ts";
import { fusable } from "../fusable.ts";
import { tf } from "../tf.ts";

/**
 * Where a mixture's numbers lie in a row: the logits, the means, and the upper triangle of U, where UᵀU is the
 * precision and U's diagonal is stored as its log. Each position is the first of a run with one number a component.
 */
export class MixtureLayout {
  readonly components: number;
  readonly dimensions: number;
  readonly size: number;

  constructor(components: number, dimensions: number) {
    this.components = components;
    this.dimensions = dimensions;
    this.size = this.factor(0, dimensions);
  }

  mean(dimension: number): number {
    return (1 + dimension) * this.components;
  }

  factor(row: number, column: number): number {
    return this.mean(this.dimensions + ((column * (column + 1)) >> 1) + row);
  }

  isMean(position: number): boolean {
    return position >= this.mean(0) && position < this.factor(0, 0);
  }
}

/** −log density of each row of `targets` under the mixture in the same row of `described`. */
export const mixtureLoss = fusable(
  "RulepfMixtureLoss",
  ({ described, targets }: Record<"described" | "targets", Tensor>, layout: MixtureLayout) => {
    const { components, dimensions } = layout;
    const runs = tf.split(described, layout.size / components, 1);
    const run = (position: number): Tensor => runs[position / components];
    const offsets = tf.split(targets, dimensions, 1).map((target, i) => tf.sub(target, run(layout.mean(i))));
    const logTerms = times(dimensions, (i) => {
      const logDiagonal = run(layout.factor(i, i));
      const whitened = tf.addN(
        offsets
          .slice(i)
          .map((offset, after) => tf.mul(offset, after ? run(layout.factor(i, i + after)) : tf.exp(logDiagonal))),
      );
      return tf.sub(logDiagonal, tf.mul(tf.square(whitened), 0.5));
    });
    return tf.sub(dimensions * LOG_ROOT_TWO_PI, tf.logSumExp(tf.addN([tf.logSoftmax(run(0)), ...logTerms]), 1));
  },
);
