import { times } from "../../common/lists.ts";
import type { GroupCounts } from "../../experiment/data-set.ts";
import type { TreeDesign } from "../../experiment/trees/designs.ts";
import type { Random } from "../../stats/random.ts";
import { normalCdf } from "../../stats/special.ts";
import type { Model, Parameter } from "../model.ts";
import type { Forest } from "./forest.ts";
import { countSampler } from "./individual.ts";

/** Gives 10 degrees of freedom for two parameters, and each the same prior spread however many there are. */
const SPARE_DEGREES_OF_FREEDOM = 8;

/**
 * A group whose members' probits are multivariate normal, with means mu and covariance diag(lambda) Q diag(lambda).
 * Q is inverse-Wishart about the identity. It is drawn afresh for each group, and not estimated.
 */
export function hierarchicalModel(forest: Forest): Model<TreeDesign, GroupCounts> {
  const names = forest.parameters;
  const drawCounts = countSampler(forest);
  return {
    parameters: [...names.map(groupMean), ...names.map(groupScale)],
    simulate(values, design, random) {
      const means = names.map((name) => values[`mu_${name}`]);
      const scales = names.map((name) => values[`lambda_${name}`]);
      const drawDeviations = inverseWishartNormal(names.length, names.length + SPARE_DEGREES_OF_FREEDOM, random);
      const people = design.map((sizes) => {
        const point = drawDeviations().map((deviation, i) => normalCdf(means[i] + scales[i] * deviation));
        return drawCounts(point, sizes, random);
      });
      return { kind: "group", people };
    },
  };
}

function groupMean(name: string): Parameter {
  const meaning = `group mean of probit ${name}`;
  return {
    name: `mu_${name}`,
    meaning,
    range: [-Infinity, Infinity],
    scale: "identity",
    prior: "normal(0, 0.25)",
    demo: 0.1,
  };
}

function groupScale(name: string): Parameter {
  const meaning = `scale of people's differences in ${name}`;
  return { name: `lambda_${name}`, meaning, range: [0, Infinity], scale: "log", prior: "uniform(0, 3)", demo: 1.5 };
}

/**
 * Draws Q, and returns a sampler of Normal(0, Q). By Bartlett's decomposition Q⁻¹ = A Aᵀ with A lower triangular,
 * so x has covariance Q when Aᵀ x is standard normal.
 */
function inverseWishartNormal(size: number, degreesOfFreedom: number, random: Random): () => number[] {
  const lower = times(size, (row) => [
    ...times(row, () => random.normal()),
    Math.sqrt(2 * random.gamma((degreesOfFreedom - row) / 2)),
  ]);
  return () => {
    const x = new Array<number>(size).fill(0);
    for (let i = size - 1; i >= 0; i--) {
      let rest = random.normal();
      for (let j = i + 1; j < size; j++) rest -= lower[j][i] * x[j];
      x[i] = rest / lower[i][i];
    }
    return x;
  };
}
