import { aliasTable } from "../../stats/alias.ts";
import type { Form } from "./enumerate.ts";
import { type Forms, NESTED_SIZE, overForms } from "./grammar.ts";
import type { ChainRule } from "./rule.ts";

/** Every pattern of answers that the grammar's rules can give to a small table of stimuli. Patterns are numbered. */
export class Patterns {
  readonly count: number;
  readonly formCount: number;
  /** The simplest rule that gives each pattern. */
  readonly rules: ChainRule[];
  /** Bit s is the pattern's answer to stimulus s. */
  readonly answers: Uint32Array;
  /** Each pattern's probability within form 0 (nested) and within each form k (flat, k conditions). */
  readonly chances: number[][];
  /** What the trial step draws from: the answers, then each form's alias table. */
  readonly table: Uint32Array;

  constructor(forms: Form[]) {
    const [nested, ...flat] = forms;
    const simplest = new Map<number, ChainRule>();
    for (const form of flat.toSpliced(NESTED_SIZE, 0, nested)) {
      for (const [mask, { rule }] of form) if (!simplest.has(mask)) simplest.set(mask, rule);
    }
    this.count = simplest.size;
    this.formCount = forms.length;
    this.rules = [...simplest.values()];
    this.answers = Uint32Array.from(simplest.keys());
    this.chances = [...simplest.keys()].map((mask) => forms.map((form) => form.get(mask)?.probability ?? 0));
    const samplers = forms.map((_, form) => aliasTable(Float64Array.from(this.chances, (byForm) => byForm[form])));
    this.table = Uint32Array.from([this.answers, ...samplers].flatMap((part) => [...part]));
  }

  covers({ longestFlat }: Forms): boolean {
    return longestFlat < this.formCount;
  }

  probability(pattern: number, forms: Forms): number {
    return overForms(this.chances[pattern], forms);
  }
}
