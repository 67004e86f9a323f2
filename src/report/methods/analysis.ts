import { countOf, listOf, percent, significant } from "../../common/words.ts";
import { inOrder, type Task } from "../../engine/task.ts";
import type { GroupSettings } from "../../group/settings.ts";
import { posteriorBudget, simulationBudget } from "../../inference/npe/budget.ts";
import { chainLengths, type NutsSettings } from "../../inference/nuts/settings.ts";
import { regimenOf } from "../../networks/training/settings.ts";
import { FAR_OFF } from "../../workflow/audit/gap.ts";
import type { Comparison, Workflow } from "../../workflow/workflow.ts";
import { escapeMarkdown, showTable, toMarkdown } from "../tables.ts";
import { describeData, type Simulation } from "./data.ts";
import { describeGroupModel } from "./group.ts";
import { inWords, METHOD_PHRASES, MODEL_PHRASES } from "./phrases.ts";
import { cite } from "./references.ts";

/** The paragraphs of methods.md that the spec settles. `results` tell whether anyone was fitted, and any test set. */
export function describeAnalysis(subject: Workflow | Comparison, spec: object, results: Task[]): string[] {
  const { data, group } = spec as { data?: { simulate?: Simulation }; group?: GroupSettings };
  if ("candidates" in subject) {
    return [
      ...describeData(subject.candidates[0].workflow, data?.simulate),
      "## Models",
      ...subject.candidates.flatMap(({ name, workflow }) => [
        `### ${escapeMarkdown(name)}`,
        ...describeModel(workflow),
      ]),
      "## Model comparison",
      describeComparison(subject),
    ];
  }
  const { inference, validation } = subject.analysis;
  const done = new Set(inOrder(results).map(({ key }) => key));
  if (!done.has(subject.posterior.key)) return ["## Model", ...describeModel(subject)];
  const tested = done.has(subject.testFits.key)
    ? [
        `The method was tested on ${countOf(validation.test_sets, "data set")} simulated from the priors, with ${countOf(validation.test_draws, "draw")} from each posterior.`,
      ]
    : [];
  return [
    ...describeData(subject, data?.simulate),
    "## Model",
    ...describeModel(subject),
    "## Estimation",
    `Posteriors were computed by ${describeMethod(subject)}. Each was summarised by ${countOf(inference.draws, "draw")}.`,
    ...(subject.method.train ? [describeNetwork(subject, subject.analysis.architecture)] : []),
    ...describeAudit(subject),
    ...tested,
    ...(group ? describeGroupModel(group, subject.study.prior.free) : []),
  ];
}

function describeModel({ setup, study: { model, prior } }: Workflow): string[] {
  const { type, ...settings } = setup.model;
  const isParameter = (key: string): boolean => model.parameters.some(({ name }) => name === key);
  const stated = inWords(Object.fromEntries(Object.entries(settings).filter(([key]) => !isParameter(key))));
  const rows = model.parameters.map(({ name, meaning, prior: usual }) => [
    name,
    meaning,
    name in prior.fixed ? `fixed at ${prior.fixed[name]}` : String(setup.priors[name] ?? usual),
  ]);
  const title = "The priors were independent:";
  return [
    `The model was ${MODEL_PHRASES[type] ?? "a simulator of our own"}.${stated && ` Its settings were ${stated}.`}`,
    toMarkdown(showTable({ name: "priors", title, columns: ["Parameter", "Meaning", "Prior"], rows })).trim(),
    ...(model.notes ?? []).map(escapeMarkdown),
  ];
}

function describeMethod({ method: { name }, analysis: { inference } }: Workflow): string {
  const settings = (inference[name] ?? {}) as Record<string, unknown>;
  const lengths = name === "nuts" ? chainLengths(settings as NutsSettings, inference.draws) : {};
  const stated = inWords({ ...settings, ...lengths });
  return `${METHOD_PHRASES[name] ?? name}${stated && `, with ${stated}`}`;
}

function describeNetwork({ setup, analysis, study }: Workflow, parts: Record<string, { type: string }>): string {
  const budget = parts.posterior ? posteriorBudget(setup, study) : simulationBudget(setup);
  const regimen = regimenOf(analysis.training, analysis.architecture.summary, budget);
  const described = Object.entries(parts).map(([part, { type, ...sizes }]) => {
    const stated = inWords(sizes);
    return `a ${part} of type ${type}${stated && ` (${stated})`}`;
  });
  const passes =
    regimen.mode === "online"
      ? "each used once"
      : `for up to ${regimen.epochs} epochs with a patience of ${regimen.patience}`;
  return `The network had ${listOf(described)}. It was trained on ${countOf(regimen.simulations, "simulated data set")}, ${passes}, in batches of ${regimen.batch_size} at a peak learning rate of ${significant(regimen.learning_rate)}.`;
}

function describeAudit({ sample, audit }: Workflow): string[] {
  if (sample.source !== "file" || !audit?.participants) return [];
  const exact = METHOD_PHRASES[audit.exact.method] ?? audit.exact.method;
  return [
    `The participants on whom the network was likeliest to err were also fitted by ${exact}. Where the two differed by more than ${FAR_OFF} posterior SDs, the exact posterior was reported.`,
  ];
}

function describeComparison({ candidates }: Comparison): string {
  const trainer = candidates.find(({ workflow }) => workflow.method.train)?.workflow;
  const methods = new Set(candidates.map(({ workflow }) => describeMethod(workflow)));
  const weighing = trainer
    ? `Posterior model probabilities came from a neural classifier ${cite("Radev et al., 2021")}. ${describeNetwork(trainer, { summary: trainer.analysis.architecture.summary })}`
    : `Marginal likelihoods were computed from fits by ${listOf([...methods])}.`;
  const priors = listOf(candidates.map(({ name, prior }) => `${percent(prior)} for ${escapeMarkdown(name)}`));
  return `${weighing} Prior model probabilities were ${priors}. Where there were several participants, the frequency of each model among them was estimated as a random effect ${cite("Rigoux et al., 2014")}.`;
}
