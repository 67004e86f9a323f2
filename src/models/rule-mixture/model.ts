import { once } from "../../common/lists.ts";
import type { CategorizationExperiment } from "../../experiment/categorization/paradigm.ts";
import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import type { Trials } from "../../experiment/data-set.ts";
import type { Encoding } from "../../experiment/experiment.ts";
import { printRule } from "../../rules/print.ts";
import type { Learner, LearnerSource } from "../learner.ts";
import type { Model, Parameter } from "../model.ts";
import { type Agreements, agreementsOf, withErrors } from "./mixing.ts";
import { perSubject } from "./per-subject.ts";
import { perTrial } from "./per-trial.ts";
import { RuleSet } from "./rule-set.ts";
import { rulePosteriors, ruleTable } from "./rule-tables.ts";
import type { MixtureSettings } from "./settings.ts";

const ERROR_RATE: Parameter = {
  name: "eps",
  meaning: "error rate",
  range: [0, 1],
  scale: "logit",
  prior: "logit_normal(0, 1.5)",
  demo: 0.1,
};

const FOUND_DIGITS = 4;

export function createMixtureModel(
  settings: MixtureSettings,
  experiment: CategorizationExperiment,
): Model<TrialDesign, Trials> {
  const { featureNames } = experiment;
  const mixing = settings.mixing === "per_trial" ? perTrial : perSubject;
  const set = once(() => new RuleSet(settings, featureNames));
  const agreementsIn = (data: Trials): Agreements => agreementsOf(data, set().answersTo(data.stimuli));

  const start: LearnerSource["start"] = ({ eps }, stimuli, random) => {
    const vote = mixing.drawVote(set().answersTo(stimuli), random);
    const learner: Learner = {
      predict: (stimulus) => withErrors(vote(stimulus), eps),
      learn() {},
      copy: () => learner,
    };
    return learner;
  };

  const features = (): Encoding<Trials> => {
    const rules = set().rules.length;
    return {
      shape: [1 + 2 * mixing.sufficient([], rules).length],
      encode(data, into, offset) {
        const agreements = agreementsIn(data);
        const responses = agreements.filter(Boolean).length;
        const counts = mixing.sufficient(agreements, rules);
        const logOdds = counts.map((count) => Math.log((count + 0.5) / (responses - count + 0.5)) / 2);
        into.set(
          [responses / experiment.longest, ...counts.map((count) => (2 * count) / (responses || 1)), ...logOdds],
          offset,
        );
      },
    };
  };

  return {
    parameters: [{ ...ERROR_RATE, folded: settings.mirror === "fold" }],
    simulate: (values, design, random) => runSession(start(values, design.stimuli, random), design, random),
    learner: { start },
    likelihood: (data) => mixing.likelihood(agreementsIn(data), set().rules.length),
    features,
    findings(fitted) {
      const texts = set().rules.map((rule) => printRule(rule, featureNames, settings.found && FOUND_DIGITS));
      if (mixing === perTrial) return { tables: [ruleTable(texts)] };
      const people = fitted.map(({ id, data, draws }) => ({ id, agreements: agreementsIn(data), eps: draws.eps }));
      return rulePosteriors(texts, people);
    },
    notes: settings.mirror === "fold" ? ["The prior's mass for eps above 0.5 is reflected below it."] : [],
  };
}
