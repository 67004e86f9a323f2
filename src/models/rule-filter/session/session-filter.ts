import type { Learner } from "../../learner.ts";
import { allocate, type Traits as CommonTraits, seeded } from "../filter.ts";
import { longestRule } from "../grammar.ts";
import { type Address, loadStep, type Step } from "../step.ts";
import type { Conditions } from "./conditions.ts";

/** Trials whose answers a slot holds at once. */
const PAGE = 32;

let step: Step;
/** The session that the trial step holds at present. */
let loaded: Conditions | undefined;

interface Traits extends CommonTraits {
  conditions: Conditions;
}

/**
 * The filter under the `prior` kernel, for one known session. Many rules would have given the answers that a rule has
 * given so far, so a copy draws among those. Copies then differ where the coming trials will tell them apart.
 */
export class SessionFilter implements Learner {
  readonly address: Address;
  readonly traits: Traits;
  private answered: number;

  static start(traits: Traits): SessionFilter {
    const { conditions, forms, values, random } = traits;
    load(conditions);
    const links = longestRule(forms);
    const address = seeded(allocate(values, links, step.stockBytes(Math.round(values.n_particles), links)), random);
    step.drawStock(address, forms.nestedShare, forms.longestFlat);
    return new SessionFilter(address, traits, 0);
  }

  private constructor(address: Address, traits: Traits, answered: number) {
    this.address = address;
    this.traits = traits;
    this.answered = answered;
  }

  predict(): number {
    load(this.traits.conditions);
    const trial = this.answered++;
    if (trial % PAGE === 0) step.tidyStock(this.address, trial, 0);
    return step.predict(this.address, trial % PAGE);
  }

  learn(_: number, feedback: number): void {
    load(this.traits.conditions);
    step.learnFromTrial(this.address, this.answered - 1, feedback);
  }

  copy(): SessionFilter {
    const { traits, answered } = this;
    load(traits.conditions);
    const address = seeded(step.clone(this.address), traits.random);
    step.tidyStock(address, answered, 1);
    return new SessionFilter(address, traits, answered);
  }

  release(): void {
    step.release(this.address);
  }
}

function load(conditions: Conditions): void {
  if (conditions === loaded) return;
  step = loadStep();
  const address = step.roomForConditions(conditions.featureCount, conditions.tables.byteLength);
  new Uint32Array(step.memory.buffer, address).set(conditions.tables);
  loaded = conditions;
}
