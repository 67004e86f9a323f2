import { type Lazy, task } from "../engine/task.ts";
import type { Section } from "../findings/findings.ts";
import type { TrainedNetwork } from "../networks/trained.ts";
import type { Comparison } from "../workflow/workflow.ts";
import { predictiveComparison } from "./elpd.ts";
import { individualsJob } from "./individuals.ts";
import { populationJob } from "./population.ts";
import { screeningJob } from "./screening.ts";
import { fieldOf, rivalsOf, weighWith } from "./weigh.ts";

/** What a comparison says about its sample: with this classifier, or else exactly. */
export function comparisonSections(
  comparison: Comparison,
  classifier?: Lazy<TrainedNetwork>,
  draws?: number,
): Section[] {
  const { participants, source } = comparison.sample;
  const { seed, task: design } = comparison.candidates[0].workflow.setup;
  const field = fieldOf(comparison);
  const options = { title: "Weigh the models", stream: "participants", draws };
  const weighed = weighWith(classifier, comparison, participants, options);
  const toScreen = { ...rivalsOf(comparison), participants, supports: weighed };
  const supports =
    source === "file" ? task(screeningJob, "Look for responses that no model explains", toScreen) : weighed;
  const isDemo = source === "demo";
  const isOne = isDemo || (Array.isArray(participants) && participants.length === 1);

  const individuals = task(individualsJob, "Compare the models", { field, participants, supports, isDemo });
  const sections: Section[] = [{ name: "comparison", title: "Model comparison", findings: individuals }];
  // Under a hierarchical model each data set is a whole group already.
  if (!isOne && design.people === undefined) {
    const findings = task(populationJob, "Compare the models for the group", { seed, names: field.names, supports });
    sections.push({ name: "group_comparison", title: "The group", findings });
  }
  if (!classifier) {
    const findings = predictiveComparison(comparison, participants, options);
    sections.push({ name: "elpd", title: "Prediction", findings });
  }
  return sections;
}
