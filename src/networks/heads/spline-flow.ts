import { type Static, Type } from "@sinclair/typebox";
import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { LOG_ROOT_TWO_PI } from "../../stats/special.ts";
import { chain, dense, denseStack } from "../layers/dense.ts";
import type { HeadDefinition, Layer } from "../parts.ts";
import { sizeKey } from "../size.ts";
import { tf } from "../tf.ts";
import { drawThrough } from "./flows.ts";
import { applySpline, invertSpline, splineSize } from "./spline.ts";

const settings = section("A normalising flow of spline couplings, for posteriors of awkward shapes.", {
  layers: sizeKey("How many couplings.", 4, 16),
  bins: Type.Integer({ minimum: 2, maximum: 64, default: 8, description: "Pieces in each spline." }),
  width: sizeKey("Units in the network that shapes each coupling.", 64, 1024),
});

/** Each coupling bends the last half of the parameters, given the others and the summary, and moves it to the front. */
export const splineFlow: HeadDefinition<Static<typeof settings>> = {
  type: "spline_flow",
  settings,
  build({ layers, bins, width }, sizes, weights) {
    const bent = Math.ceil(sizes.target / 2);
    const held = sizes.target - bent;
    const shapers = times(layers, () =>
      chain([
        denseStack(weights, held + sizes.summary, width, 1),
        dense(weights, width, bent * splineSize(bins), { gain: 0.1 }),
      ]),
    );
    const describe = (shaper: Layer, given: Tensor[], summaries: Tensor): Tensor =>
      tf.reshape(shaper(tf.concat([...given, summaries], 1)), [-1, splineSize(bins)]);
    const inOneColumn = (columns: Tensor[]): Tensor => tf.reshape(tf.concat(columns, 1), [-1, 1]);
    const inColumns = (column: Tensor): Tensor[] => columnsOf(tf.reshape(column, [-1, bent]));

    return {
      loss(summaries, targets) {
        let columns = columnsOf(targets);
        const logSlopes = shapers.map((shaper) => {
          const given = columns.slice(0, held);
          const { y, logSlope } = applySpline(inOneColumn(columns.slice(held)), describe(shaper, given, summaries));
          columns = [...inColumns(y), ...given];
          return logSlope;
        });
        const surprise = tf.add(tf.mul(tf.square(tf.concat(columns, 1)), 0.5), LOG_ROOT_TWO_PI);
        return tf.sub(tf.sum(surprise, 1), tf.sum(tf.reshape(tf.addN(logSlopes), [-1, bent]), 1));
      },

      answer: drawThrough(sizes.target, (noise, summaries) => {
        const undo = (columns: Tensor[], shaper: Layer): Tensor[] => {
          const given = columns.slice(bent);
          const x = invertSpline(inOneColumn(columns.slice(0, bent)), describe(shaper, given, summaries));
          return [...given, ...inColumns(x)];
        };
        return tf.concat(shapers.reduceRight(undo, columnsOf(noise)), 1);
      }),
    };
  },
};

/** tfjs cannot differentiate a split into one part. */
function columnsOf(matrix: Tensor): Tensor[] {
  const [, columns] = matrix.shape;
  return columns === 1 ? [matrix] : tf.split(matrix, columns, 1);
}
