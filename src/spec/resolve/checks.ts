import type { Check } from "../../checks/check.ts";
import type { Draft } from "./draft.ts";

/**
 * The checks that a spec lists, or else the quick ones that apply, in the report's order. A listed check that only
 * another method could run is left out, so that `--set inference.method=…` works on any spec.
 */
export function resolveChecks<Subject>(
  { spec, located }: Draft,
  offered: { checks: Check<Subject>[]; otherwise: string },
  subject: Subject,
  underOtherMethods: Subject[],
): Check<Subject>[] {
  const applies = (check: Check<Subject>, to: Subject): boolean => check.inapplicable?.(to) === undefined;
  const listed: string[] | undefined = spec.validation.checks;
  listed?.forEach((name, index) => {
    const check = offered.checks.find((candidate) => candidate.name === name);
    if (check && [subject, ...underOtherMethods].some((to) => applies(check, to))) return;
    located.problem(["validation", "checks", index], `${name} ${check?.inapplicable?.(subject) ?? offered.otherwise}.`);
  });
  const isQuick = ({ quick }: Check<Subject>): boolean => (typeof quick === "function" ? quick(subject) : quick);
  const checks = offered.checks.filter(
    (check) => applies(check, subject) && (listed?.includes(check.name) ?? isQuick(check)),
  );
  for (const check of checks) check.vet?.(subject, spec.validation[check.name], located);
  spec.validation.checks = checks.map(({ name }) => name);
  return checks;
}
