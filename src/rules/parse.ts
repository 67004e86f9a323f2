import { TextError } from "../common/errors.ts";
import { didYouMean, listOf, withCommas } from "../common/words.ts";
import { COMPARISONS, type Comparison, type Condition, type Rule } from "./rule.ts";
import { spellName, type Token, tokensOf } from "./tokens.ts";

const LONGEST_RULE = 10_000;
const DEEPEST_NESTING = 50;

/** `not` binds tightest, then `and`, then `or`. Throws a `TextError` that points at the fault. */
export function parseRule(text: string, features: readonly string[]): Rule {
  if (text.length > LONGEST_RULE) {
    throw new TextError(`a rule may have at most ${withCommas(LONGEST_RULE)} characters.`, LONGEST_RULE);
  }
  return new Parser(tokensOf(text), features).whole();
}

class Parser {
  private position = 0;
  private readonly tokens: Token[];
  private readonly features: readonly string[];

  constructor(tokens: Token[], features: readonly string[]) {
    this.tokens = tokens;
    this.features = features;
  }

  whole(): Rule {
    const rule = this.joined("or", 0);
    if (this.next.kind !== "end") throw this.expected('"and", "or" or the end of the rule');
    return rule;
  }

  private joined(kind: "and" | "or", depth: number): Rule {
    const rules: Rule[] = [];
    do rules.push(kind === "or" ? this.joined("and", depth) : this.operand(depth));
    while (this.take("keyword", kind));
    return rules.length === 1 ? rules[0] : { kind, rules };
  }

  private operand(depth: number): Rule {
    if (depth > DEEPEST_NESTING) {
      throw new TextError(`brackets and "not" may be nested at most ${DEEPEST_NESTING} deep.`, this.next.offset);
    }
    if (this.take("keyword", "not")) return { kind: "not", rule: this.operand(depth + 1) };
    if (!this.take("symbol", "(")) return this.condition();
    const rule = this.joined("or", depth + 1);
    if (!this.take("symbol", ")")) throw this.expected('"and", "or" or a closing bracket');
    return rule;
  }

  private condition(): Condition {
    const feature = this.feature();
    const comparison = (Object.keys(COMPARISONS) as Comparison[]).find((symbol) => this.take("symbol", symbol));
    if (!comparison) return { kind: "condition", feature, comparison: ">", threshold: 0.5 };
    const threshold = Number(this.next.text) + 0;
    if (this.next.kind !== "number" || !Number.isFinite(threshold)) throw this.expected("a number");
    this.position++;
    return { kind: "condition", feature, comparison, threshold };
  }

  private feature(): number {
    const { kind, text, offset } = this.next;
    const names = this.features.map(spellName);
    if (kind !== "name") throw this.expected(`a condition such as "${names[0]} > 2"`);
    const feature = this.features.indexOf(text);
    if (feature < 0) {
      const known = `Its features are ${listOf(names)}.`;
      throw new TextError(`"${text}" is not a feature of this task.${didYouMean(text, names)} ${known}`, offset);
    }
    this.position++;
    return feature;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(kind: Token["kind"], text: string): boolean {
    const matches = this.next.kind === kind && this.next.text === text;
    if (matches) this.position++;
    return matches;
  }

  private expected(what: string): TextError {
    const { kind, text, offset } = this.next;
    return new TextError(`expected ${what}, but ${kind === "end" ? "the rule ends here" : `found "${text}"`}.`, offset);
  }
}
