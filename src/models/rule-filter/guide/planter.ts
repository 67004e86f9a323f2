import { times } from "../../../common/lists.ts";
import { countBelow } from "../../../stats/ranks.ts";
import type { RuleFilter } from "../filter.ts";
import { type Forms, overForms } from "../grammar.ts";
import { loadStep } from "../step.ts";
import type { Kinds } from "./kinds.ts";
import type { Outlook } from "./outlook.ts";
import { runningTotals, type WorthTables } from "./worth-tables.ts";

/** Planting at most this often keeps each importance weight below 4/3. */
const HIGHEST_CHANCE = 0.25;
/** A learner with more mutations than this on each trial finds good rules by itself. */
const BUSY = 1.5;
/**
 * Few learners happen to draw the rule that a person is about to use. So with chance c, one slot (chosen by weight) is
 * made to mutate into a kind drawn in proportion to prior × worth. Against the learner's own moves, that proposal has
 * the density 1 − c + c · G / E[G], where G is the weighted worth of the rules that have just mutated.
 */
export class Planter<Filter extends RuleFilter> {
  private readonly step = loadStep();
  private readonly kinds: Kinds<Filter>;
  private readonly outlooks: Outlook[];
  private readonly worths: WorthTables;
  /** For each trial, the mean worth of a fresh rule of each form. */
  private readonly meanWorths: number[][];

  constructor(kinds: Kinds<Filter>, outlooks: Outlook[], worths: WorthTables) {
    this.kinds = kinds;
    this.outlooks = outlooks;
    this.worths = worths;
    this.meanWorths = outlooks.map((outlook) =>
      times(kinds.formCount, (form) => runningTotals(outlook, kinds.chances, form).at(-1) ?? 0),
    );
  }

  nudge(learner: Filter, trial: number, promise: number): number {
    const { step, kinds } = this;
    const { forms, values, random } = learner.traits;
    if (trial > 0 && values.mu * values.n_particles > BUSY) return 1;
    const freshWorth = overForms(this.meanWorths[trial], forms);
    const expected = (trial === 0 ? 1 : values.mu) * freshWorth;
    if (expected === 0) return 1;
    if (trial === 0) step.listAllAsMutants(learner.address);
    // A good rule among many is worth more than its small weight, since it will spread.
    const gain = (4 + 0.3 * values.n_particles) * expected;
    const chance = Math.min(HIGHEST_CHANCE, gain / (promise + gain));
    if (random.uniform() < chance) {
      const totals = this.worths.totals(
        this.outlooks[trial],
        formAt(random.uniform() * freshWorth, this.meanWorths[trial], forms),
      );
      const at = countBelow(totals, random.uniform() * totals[totals.length - 1]);
      kinds.plant(learner, step.forceMutant(learner.address), this.outlooks[trial].kinds[at]);
    }
    return expected / ((1 - chance) * expected + chance * this.newWorth(learner, trial));
  }

  private newWorth(learner: Filter, trial: number): number {
    const { step, kinds } = this;
    let total = 0;
    for (let index = step.mutantCount(); index-- > 0; ) {
      const slot = step.mutant(index);
      total +=
        step.weightOf(learner.address, slot) * this.worths.ofKinds(this.outlooks[trial])[kinds.kindAt(learner, slot)];
    }
    return total;
  }
}

/** The form at which the running total of prior × mean worth passes `target`. */
function formAt(target: number, meanWorths: number[], { nestedShare, longestFlat }: Forms): number {
  let form = 0;
  let reached = nestedShare * meanWorths[0];
  while (reached <= target && form < longestFlat) reached += ((1 - nestedShare) * meanWorths[++form]) / longestFlat;
  return form;
}
