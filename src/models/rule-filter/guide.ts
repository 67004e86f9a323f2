import { times } from "../../common/lists.ts";
import type { Trials } from "../../experiment/data-set.ts";
import { sum } from "../../stats/describe.ts";
import type { Guide, Learner } from "../learner.ts";
import { type Forms, formsOf, type GrammarSettings, overForms } from "./grammar.ts";
import { type Outlook, outlooks } from "./outlook.ts";
import { PatternFilter } from "./pattern-filter.ts";
import type { Patterns } from "./patterns.ts";
import { ruleSpace } from "./rule-space.ts";
import { loadStep } from "./step.ts";

/** There is a guide wherever the answer patterns can be listed. */
export function guideFor(trials: Trials, settings: GrammarSettings): Guide | undefined {
  const { patterns } = ruleSpace(trials.stimuli);
  const forms = formsOf(settings, trials.stimuli.features.length);
  return patterns?.covers(forms) ? new PatternGuide(patterns, outlooks(trials, patterns, forms)) : undefined;
}

/** Planting at most this often keeps each importance weight below 4/3. */
const HIGHEST_CHANCE = 0.25;

/** The worths that the trial step holds at present. */
let loaded: Outlook | undefined;

/**
 * Few learners happen to draw the rule that a person is about to use. So with chance c, one slot (chosen by weight) is
 * made to mutate into a pattern drawn in proportion to prior × worth. Against the learner's own moves, that proposal has
 * the density 1 − c + c · G / E[G], where G is the weighted worth of the rules that have just mutated.
 */
class PatternGuide implements Guide {
  private readonly step = loadStep();
  private readonly patterns: Patterns;
  private readonly outlooks: Outlook[];
  /** On each trial, the mean worth of a fresh rule of each form. */
  private readonly meanWorths: number[][];

  constructor(patterns: Patterns, outlooks: Outlook[]) {
    this.patterns = patterns;
    this.outlooks = outlooks;
    this.meanWorths = outlooks.map((outlook) =>
      times(patterns.formCount, (form) =>
        sum(outlook.patterns.map((pattern, at) => patterns.chances[pattern][form] * outlook.worths[at])),
      ),
    );
  }

  nudge(learner: Learner, trial: number, promise: number): number {
    if (!(learner instanceof PatternFilter)) return 1;
    const { forms, values, random } = learner.traits;
    const freshWorth = overForms(this.meanWorths[trial], forms);
    const expected = (trial === 0 ? 1 : values.mu) * freshWorth;
    if (expected === 0) return 1;
    this.load(trial);
    if (trial === 0) this.step.listAllAsMutants(learner.address);
    // A good rule among many is worth more than its small weight, since it will spread.
    const gain = (2 + 0.15 * values.n_particles) * expected;
    const chance = Math.min(HIGHEST_CHANCE, gain / (promise + gain));
    if (random.uniform() < chance) {
      const pattern = this.patternAt(random.uniform() * freshWorth, trial, forms);
      this.step.setPattern(learner.address, this.step.forceMutant(learner.address), pattern);
    }
    return expected / ((1 - chance) * expected + chance * this.step.newWorth(learner.address));
  }

  promise(learner: Learner, trial: number): number {
    if (!(learner instanceof PatternFilter)) return 1;
    this.load(trial);
    return 1 + this.step.heldWorth(learner.address);
  }

  /** The pattern at which the running total of prior × worth passes `target`. */
  private patternAt(target: number, trial: number, forms: Forms): number {
    const { patterns, worths } = this.outlooks[trial];
    let reached = 0;
    for (let at = 0; at < patterns.length - 1; at++) {
      reached += this.patterns.probability(patterns[at], forms) * worths[at];
      if (reached > target) return patterns[at];
    }
    return patterns[patterns.length - 1];
  }

  private load(trial: number): void {
    if (this.outlooks[trial] !== loaded) this.write(this.outlooks[trial]);
  }

  private write(outlook: Outlook): void {
    const address = this.step.roomForWorths(this.patterns.count);
    const table = new Float32Array(this.step.memory.buffer, address, 2 * this.patterns.count).fill(0);
    for (let at = 0; at < outlook.patterns.length; at++) {
      table[2 * outlook.patterns[at]] = outlook.worths[at];
      table[2 * outlook.patterns[at] + 1] = outlook.laterWorths[at];
    }
    loaded = outlook;
  }
}
