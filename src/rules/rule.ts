/** A formula over a stimulus's features. It gives category 1 when it holds, and 0 otherwise. */
export type Rule = Condition | { kind: "not"; rule: Rule } | { kind: "and" | "or"; rules: Rule[] };

export interface Condition {
  kind: "condition";
  /** An index into the task's features. */
  feature: number;
  comparison: Comparison;
  threshold: number;
}

export type Comparison = keyof typeof COMPARISONS;

export const COMPARISONS = {
  ">": (value: number, threshold: number): boolean => value > threshold,
  "<": (value: number, threshold: number): boolean => value < threshold,
  ">=": (value: number, threshold: number): boolean => value >= threshold,
  "<=": (value: number, threshold: number): boolean => value <= threshold,
  "=": (value: number, threshold: number): boolean => value === threshold,
};

export function holds(rule: Rule, featureValues: ArrayLike<number>): boolean {
  switch (rule.kind) {
    case "condition":
      return COMPARISONS[rule.comparison](featureValues[rule.feature], rule.threshold);
    case "not":
      return !holds(rule.rule, featureValues);
    case "and":
      return rule.rules.every((part) => holds(part, featureValues));
    case "or":
      return rule.rules.some((part) => holds(part, featureValues));
  }
}
