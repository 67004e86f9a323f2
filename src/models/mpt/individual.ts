import type { Counts } from "../../experiment/data-set.ts";
import type { TreeDesign } from "../../experiment/trees/designs.ts";
import { sizesOf, type TreeSizes, treeNames } from "../../experiment/trees/trees.ts";
import { drawBinomial } from "../../stats/binomial.ts";
import { sum } from "../../stats/describe.ts";
import type { Random } from "../../stats/random.ts";
import { logGamma } from "../../stats/special.ts";
import type { Likelihood, Model, Parameter } from "../model.ts";
import type { Forest } from "./forest.ts";

/** What is known about a parameter beyond its name. */
export type Glossary = Map<string, Pick<Parameter, "meaning" | "demo">>;

/** One person with one value of each parameter. */
export function individualModel(forest: Forest, glossary: Glossary): Model<TreeDesign, Counts> {
  const drawCounts = countSampler(forest);
  return {
    parameters: forest.parameters.map((name) => ({
      name,
      range: [0, 1],
      scale: "logit",
      prior: "beta(2, 2)",
      ...(glossary.get(name) ?? { meaning: name, demo: 0.6 }),
    })),
    simulate: (values, [sizes], random) =>
      drawCounts(
        forest.parameters.map((name) => values[name]),
        sizes,
        random,
      ),
    likelihood: (data) => multinomialLikelihood(forest, data),
  };
}

export function countSampler(forest: Forest): (point: ArrayLike<number>, sizes: TreeSizes, random: Random) => Counts {
  const names = treeNames(forest.trees);
  const probabilities = new Float64Array(forest.categories.length);
  return (point, sizes, random) => {
    forest.probabilities(point, probabilities);
    const counts: Record<string, number> = {};
    let index = 0;
    for (const tree of names) {
      const categories = forest.trees[tree];
      let left = sizes[tree];
      let mass = 1;
      for (let i = 0; i < categories.length; i++, index++) {
        const count = i === categories.length - 1 ? left : drawBinomial(left, probabilities[index] / mass, random);
        counts[categories[i]] = count;
        left -= count;
        mass -= probabilities[index];
      }
    }
    return { kind: "counts", counts };
  };
}

/** The probability of the counts, multinomial coefficients included. Each trial is one observation. */
function multinomialLikelihood(forest: Forest, data: Counts): Likelihood {
  const counts = forest.categories.map((category) => data.counts[category]);
  const logFactorials = (values: number[]): number => sum(values.map((value) => logGamma(value + 1)));
  const logCoefficient = logFactorials(Object.values(sizesOf(forest.trees, data))) - logFactorials(counts);
  const probabilities = new Float64Array(counts.length);
  const slopes = new Float64Array(counts.length);
  return {
    logDensity(point, gradient) {
      forest.probabilities(point, probabilities);
      let total = logCoefficient;
      for (let i = 0; i < counts.length; i++) {
        if (counts[i] === 0) continue;
        total += counts[i] * Math.log(probabilities[i]);
        slopes[i] = counts[i] / probabilities[i];
      }
      forest.weightedGradient(point, slopes, gradient);
      return total;
    },
    pointwise(point) {
      forest.probabilities(point, probabilities);
      const terms = new Float64Array(sum(counts));
      for (let i = 0, at = 0; i < counts.length; at += counts[i++])
        terms.fill(Math.log(probabilities[i]), at, at + counts[i]);
      return terms;
    },
  };
}
