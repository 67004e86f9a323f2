import type { Stimuli } from "../../experiment/data-set.ts";
import { AliasTable } from "../../stats/alias.ts";
import type { Form } from "./enumerate.ts";
import type { Forms } from "./grammar.ts";
import type { ChainRule } from "./rule.ts";

/** Every pattern of answers that the grammar's rules can give to a small table of stimuli. Patterns are numbered. */
export class Patterns {
  readonly count: number;
  /** The simplest rule that gives each pattern. */
  readonly rules: ChainRule[];
  /** Pattern p's answer to stimulus s is at s · count + p. */
  readonly answers: Uint8Array;
  /** Each pattern's probability within form 0 (nested) and each form k (flat, k conditions). */
  readonly byForm: Float64Array[];
  readonly samplers: AliasTable;

  constructor(stimuli: Stimuli, forms: Form[]) {
    const [nested, ...flat] = forms;
    const simplest = new Map<bigint, ChainRule>();
    for (const form of [...flat.slice(0, 3), nested, ...flat.slice(3)]) {
      for (const [mask, { rule }] of form) if (!simplest.has(mask)) simplest.set(mask, rule);
    }
    this.count = simplest.size;
    this.rules = [...simplest.values()];
    this.answers = answersOf(this.rules, stimuli);
    this.byForm = forms.map((form) => Float64Array.from(simplest.keys(), (mask) => form.get(mask)?.probability ?? 0));
    this.samplers = new AliasTable(this.byForm);
  }

  covers({ longestFlat }: Forms): boolean {
    return longestFlat < this.byForm.length;
  }

  probability(pattern: number, { longestFlat, nestedShare }: Forms): number {
    let flat = 0;
    for (let form = 1; form <= longestFlat; form++) flat += this.byForm[form][pattern];
    return nestedShare * this.byForm[0][pattern] + ((1 - nestedShare) * flat) / longestFlat;
  }
}

/** Rule r's answer to stimulus s is at s · rules.length + r. */
export function answersOf(rules: readonly ChainRule[], stimuli: Stimuli): Uint8Array {
  const answers = new Uint8Array(stimuli.count * rules.length);
  rules.forEach((rule, index) => {
    for (let stimulus = 0; stimulus < stimuli.count; stimulus++) {
      answers[stimulus * rules.length + index] = rule.says(stimuli, stimulus);
    }
  });
  return answers;
}
