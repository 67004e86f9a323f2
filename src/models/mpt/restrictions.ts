import { TextError } from "../../common/errors.ts";
import { didYouMean, listOf } from "../../common/words.ts";
import { type Branch, parametersOf, parseTerm } from "./eqn.ts";

/** Applies restrictions such as `dn = do`, `a = b = c` and `g = 0.5`, one after another. */
export class Restrictions {
  private readonly branches: readonly Branch[];
  /** What stands for each parameter: itself, another parameter or a constant. */
  private readonly standIns: Map<string, string | number>;

  constructor(branches: readonly Branch[]) {
    this.branches = branches;
    this.standIns = new Map(parametersOf(branches).map((name) => [name, name]));
  }

  /** Parameters that are set equal go by the last one's name. Throws a `TextError`. */
  add(restriction: string): this {
    const terms = this.parse(restriction).map((term) => this.standInFor(term));
    const constants = [...new Set(terms.filter((term) => typeof term === "number"))];
    if (constants.length > 1) throw new TextError(`this makes one parameter equal to ${listOf(constants)} at once.`);
    const kept = constants[0] ?? terms[terms.length - 1];
    for (const [name, standIn] of this.standIns) if (terms.includes(standIn)) this.standIns.set(name, kept);
    return this;
  }

  restricted(): Branch[] {
    return this.branches.map((branch) => ({
      ...branch,
      factors: branch.factors.map(({ of, complement }) => ({ of: this.standInFor(of), complement })),
    }));
  }

  private standInFor(term: string | number): string | number {
    return typeof term === "number" ? term : (this.standIns.get(term) ?? term);
  }

  private parse(restriction: string): (string | number)[] {
    if (/[<>]/.test(restriction)) {
      throw new TextError(
        "only equalities can be imposed. For a < b, write a as s*b in the tree, with a new parameter s.",
      );
    }
    const parts = [...restriction.matchAll(/[^=\s][^=]*/g)];
    if (parts.length < 2) throw new TextError('expected a restriction such as "dn = do" or "g = 0.5".');
    return parts.map(({ 0: part, index }) => {
      const term = parseTerm(part.trimEnd(), index);
      if (typeof term === "number" || this.standIns.has(term)) return term;
      const names = [...this.standIns.keys()];
      const known = `${didYouMean(term, names)} It has ${listOf(names)}.`;
      throw new TextError(`the model has no parameter "${term}".${known}`, index);
    });
  }
}
