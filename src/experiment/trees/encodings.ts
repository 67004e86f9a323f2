import type { Counts, GroupCounts } from "../data-set.ts";
import type { Encoding } from "../experiment.ts";
import { categoriesOf, type Trees, treeNames } from "./trees.ts";

/** For each tree its size, and for each category its rate, plain and as a logarithm. These are sufficient statistics. */
export function countFeatures(trees: Trees): Encoding<Counts> {
  const lists = treeNames(trees).map((tree) => trees[tree]);
  return {
    shape: [lists.length + 2 * lists.flat().length],
    encode({ counts }, into, offset) {
      let at = offset;
      for (const categories of lists) {
        let trials = 0;
        for (const category of categories) trials += counts[category];
        into[at++] = Math.log((trials + 1) / 50);
        for (const category of categories) {
          // 1 when the tree's categories are equally common. The halves keep an empty category's logarithm finite.
          const share = (counts[category] + 0.5) / (trials / categories.length + 0.5);
          into[at++] = 2 * (share - 1);
          into[at++] = Math.log(share);
        }
      }
    },
  };
}

/** A row for each trial, which marks its category. Counts have no order, so the trials come sorted. */
export function trialRows(trees: Trees, mostTrials: number): Encoding<Counts> {
  const categories = categoriesOf(trees);
  const channels = 1 + categories.length;
  return {
    shape: [mostTrials, channels],
    encode({ counts }, into, offset) {
      let at = offset;
      for (const [index, category] of categories.entries()) {
        for (let trial = 0; trial < counts[category]; trial++, at += channels) into[at] = into[at + 1 + index] = 1;
      }
    },
  };
}

/** The distinct rows of `trialRows`, each weighted by how often it occurs: the same set at a fraction of the cost. */
export function weightedTrialRows(trees: Trees): Encoding<Counts> {
  const categories = categoriesOf(trees);
  const channels = 1 + categories.length;
  return {
    shape: [categories.length, channels],
    encode({ counts }, into, offset) {
      for (const [index, category] of categories.entries()) {
        into[offset + index * channels] = counts[category];
        into[offset + index * channels + 1 + index] = 1;
      }
    },
  };
}

/** A row of features for each person. */
export function personRows(trees: Trees, mostPeople: number): Encoding<GroupCounts> {
  const person = countFeatures(trees);
  const channels = 1 + person.shape[0];
  return {
    shape: [mostPeople, channels],
    encode({ people }, into, offset) {
      for (const [row, counts] of people.entries()) {
        into[offset + row * channels] = 1;
        person.encode(counts, into, offset + row * channels + 1);
      }
    },
  };
}

/** The group's size, and the means, SDs and correlations of its members' features. */
export function groupFeatures(trees: Trees): Encoding<GroupCounts> {
  const person = countFeatures(trees);
  const [size] = person.shape;
  const row = new Float32Array(size);
  const means = new Float64Array(size);
  const products = new Float64Array(size * size);
  // Keeps a feature that is the same for everyone from dividing by zero.
  const spread = (i: number): number => Math.sqrt(products[i * size + i] - means[i] ** 2 + 1e-4);
  return {
    shape: [1 + size + (size * (size + 1)) / 2],
    encode({ people }, into, offset) {
      means.fill(0);
      products.fill(0);
      for (const counts of people) {
        person.encode(counts, row, 0);
        for (let i = 0; i < size; i++) {
          const part = row[i] / people.length;
          means[i] += part;
          for (let j = 0; j <= i; j++) products[i * size + j] += part * row[j];
        }
      }
      let at = offset;
      into[at++] = Math.log(people.length / 50);
      for (let i = 0; i < size; i++) {
        into[at++] = means[i];
        into[at++] = spread(i);
        for (let j = 0; j < i; j++)
          into[at++] = (products[i * size + j] - means[i] * means[j]) / (spread(i) * spread(j));
      }
    },
  };
}
