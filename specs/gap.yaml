# yaml-language-server: $schema=../schema/spec.schema.json
#
# The gap between the rule filter (the book's Model A), which learns, and the rule mixture (Model B), which does not.
# Both have an error rate called eps. Fitted to the same data, do they agree on it?
#
#   rulepf run specs/gap.yaml --set model.rules=B              the same for another rule set
#   rulepf run specs/gap.yaml --set data.file=my-data.csv      overlays the posteriors of your first participants

model:
  type: rule_mixture
  mirror: fold # the filter's kind of prior: eps is at most 0.5

data:
  simulate: # one learner, as in the book
    participants: 1
    model: { type: rule_filter }
    priors: { eps: 0.1, n_particles: 100, mu: 0 }

validation:
  checks: [mcmc, cross_calibration, cross_recovery, structural_gap]
  structural_gap:
    participants: 100 # learners for each scenario, drawn from the filter's priors
    scenarios: [static, contingent_shift]
