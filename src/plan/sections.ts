import type { Check } from "../checks/check.ts";
import { comparisonSections } from "../comparison/sections.ts";
import { classifierOf } from "../comparison/weigh.ts";
import type { Section } from "../findings/findings.ts";
import { groupSection } from "../group/section.ts";
import type { ResolvedSpec } from "../spec/resolve/resolve.ts";
import { estimatesSection } from "../workflow/estimates.ts";
import { modelSections } from "../workflow/model-section.ts";

/** Everything that a run shows, in the report's order. */
export async function sectionsOf(resolved: ResolvedSpec): Promise<Section[]> {
  const { validation, group } = resolved.spec;
  if (resolved.kind === "comparison") {
    const { comparison, checks } = resolved;
    return [
      ...comparisonSections(comparison, classifierOf(comparison)),
      ...(await checkSections(checks, comparison, validation)),
    ];
  }
  if (resolved.isForward) return checkSections(resolved.checks, resolved.workflow, validation);
  return [
    estimatesSection(resolved.workflow),
    ...(group ? [groupSection(resolved.workflow, group)] : []),
    ...modelSections(resolved.workflow),
    ...(await checkSections(resolved.checks, resolved.workflow, validation)),
  ];
}

function checkSections<Subject>(
  checks: Check<Subject>[],
  subject: Subject,
  settings: Record<string, unknown>,
): Promise<Section[]> {
  return Promise.all(
    checks.map(async ({ name, title, plan }) => ({ name, title, findings: await plan(subject, settings[name]) })),
  );
}
