import { times } from "../../common/lists.ts";
import { countOf, listOf } from "../../common/words.ts";
import { largest, sum } from "../../stats/describe.ts";
import type { Random } from "../../stats/random.ts";
import { type Amount, isPerTree, rangeOf, type TreeTask } from "./task.ts";
import { type TreeSizes, treeNames } from "./trees.ts";

/** The trials of each person in a data set: one person, unless the task has `people`. */
export type TreeDesign = TreeSizes[];

/** The designs that simulations are drawn from. */
export interface Designs {
  draw(random: Random): TreeDesign;
  /** What sets a design apart from all of them, as a clause. */
  outside(design: TreeDesign): string | undefined;
  /** The most people, and the most trials of one person, that a design can have. */
  largest: { people: number; trials: number };
}

/** The designs that `task.trials` and `task.people` describe. */
export function plannedDesigns({ trees, trials, people = 1 }: TreeTask): Designs {
  const names = treeNames(trees);
  const amounts = isPerTree(trials) ? names.map((tree) => trials[tree]) : [trials];

  const drawSizes = (random: Random): TreeSizes => {
    const sizes: TreeSizes = {};
    if (isPerTree(trials)) {
      for (const tree of names) sizes[tree] = drawAmount(trials[tree], random);
      return sizes;
    }
    const total = drawAmount(trials, random);
    const spare = total % names.length;
    const order = spare > 0 ? random.shuffle([...names]) : names;
    for (let i = 0; i < order.length; i++) sizes[order[i]] = (total - spare) / names.length + Number(i < spare);
    return sizes;
  };

  const sizesOutside = (sizes: TreeSizes): string | undefined => {
    const counts = names.map((tree) => sizes[tree]);
    const has = `has ${describeSizes(names, sizes)}`;
    if (isPerTree(trials)) {
      const planned = listOf(names.map((tree) => describeAmount(trials[tree])));
      return counts.every((count, tree) => allows(amounts[tree], count)) ? undefined : `${has}, not ${planned}`;
    }
    const isEven = Math.max(...counts) - Math.min(...counts) <= 1;
    return isEven && allows(trials, sum(counts)) ? undefined : `${has}, not ${describeAmount(trials)} shared evenly`;
  };

  return {
    draw(random) {
      const count = drawAmount(people, random);
      return count === 1 ? [drawSizes(random)] : times(count, () => drawSizes(random));
    },
    outside(design) {
      if (!allows(people, design.length)) {
        return `has ${countOf(design.length, "person", "people")}, not ${describeAmount(people)}`;
      }
      const clause = design.map(sizesOutside).find(Boolean);
      return clause && design.length > 1 ? `has a member who ${clause}` : clause;
    },
    largest: { people: rangeOf(people)[1], trials: sum(amounts.map((amount) => rangeOf(amount)[1])) },
  };
}

/** The designs of the participants at hand. */
export function observedDesigns({ trees }: TreeTask, designs: TreeDesign[]): Designs {
  const names = treeNames(trees);
  const keyOf = (design: TreeDesign): string =>
    String(design.map((sizes) => names.map((tree) => sizes[tree]).join(" ")).sort());
  const known = new Set(designs.map(keyOf));

  return {
    draw: (random) => designs[random.below(designs.length)],
    outside(design) {
      if (known.has(keyOf(design))) return undefined;
      return design.length === 1
        ? `has ${describeSizes(names, design[0])}, as no one in the run's data had`
        : `has ${design.length} people whose numbers of trials are not those of the run's group`;
    },
    largest: {
      people: largest(designs.map((design) => design.length)),
      trials: largest(designs.flat().map((sizes) => sum(Object.values(sizes)))),
    },
  };
}

function drawAmount(amount: Amount, random: Random): number {
  return typeof amount === "number" ? amount : amount[0] + random.below(amount[1] - amount[0] + 1);
}

function allows(amount: Amount, count: number): boolean {
  const [fewest, most] = rangeOf(amount);
  return count >= fewest && count <= most;
}

function describeAmount(amount: Amount): string {
  return [amount].flat().join(" to ");
}

/** `60 "new" and 40 "old" trials`. */
function describeSizes(names: string[], sizes: TreeSizes): string {
  return `${listOf(names.map((tree) => `${sizes[tree]} "${tree}"`))} trials`;
}
