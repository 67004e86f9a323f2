import { aliasTable } from "../../stats/alias.ts";
import type { Form } from "./enumerate.ts";
import type { Forms } from "./grammar.ts";
import type { ChainRule } from "./rule.ts";

/** Every pattern of answers that the grammar's rules can give to a small table of stimuli. Patterns are numbered. */
export class Patterns {
  readonly count: number;
  /** The simplest rule that gives each pattern. */
  readonly rules: ChainRule[];
  /** Bit s is the pattern's answer to stimulus s. */
  readonly answers: Uint32Array;
  /** Each pattern's probability within form 0 (nested) and each form k (flat, k conditions). */
  readonly byForm: Float64Array[];
  /** What the trial step draws from: the answers, then each form's alias table. */
  readonly table: Uint32Array;

  constructor(forms: Form[]) {
    const [nested, ...flat] = forms;
    const simplest = new Map<number, ChainRule>();
    for (const form of [...flat.slice(0, 3), nested, ...flat.slice(3)]) {
      for (const [mask, { rule }] of form) if (!simplest.has(mask)) simplest.set(mask, rule);
    }
    this.count = simplest.size;
    this.rules = [...simplest.values()];
    this.answers = Uint32Array.from(simplest.keys());
    this.byForm = forms.map((form) => Float64Array.from(simplest.keys(), (mask) => form.get(mask)?.probability ?? 0));
    this.table = Uint32Array.from([this.answers, ...this.byForm.map(aliasTable)].flatMap((part) => [...part]));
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
