import { significant } from "../common/words.ts";
import type { Rule } from "./rule.ts";
import { spellName } from "./tokens.ts";

/** Text that `parseRule` reads back as the same rule, unless `digits` rounds its thresholds. */
export function printRule(rule: Rule, features: readonly string[], digits?: number): string {
  const print = (part: Rule): string => printRule(part, features, digits);
  switch (rule.kind) {
    case "condition": {
      const threshold = digits ? significant(rule.threshold, digits) : rule.threshold;
      return `${spellName(features[rule.feature])} ${rule.comparison} ${threshold}`;
    }
    case "not":
      return `not (${print(rule.rule)})`;
    default:
      return rule.rules.map((part) => ("rules" in part ? `(${print(part)})` : print(part))).join(` ${rule.kind} `);
  }
}
