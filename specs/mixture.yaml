# yaml-language-server: $schema=../schema/spec.schema.json
#
# The rule mixture (the book's Model B) with its whole Bayesian workflow. The person does not learn: on each trial
# they pick one of seven rules at random, and give its answer except for slips at the rate eps.
#
#   rulepf run specs/mixture.yaml                                  one simulated participant
#   rulepf run specs/mixture.yaml --set data.file=my-data.csv      your own participants
#   rulepf run specs/mixture.yaml --set inference.method=quadrature    no sampling error, and evidence.csv

model:
  type: rule_mixture
  rules: A # or B, book_B, C, or your own: ["height > 2.5", "height > 2 and not (position > 3)"]
  mixing: per_trial # or per_subject: one rule for the whole session

priors:
  eps: logit_normal(0, 1.5)

inference:
  method: nuts

validation:
  test_sets: 1000 # replicates of sbc, posterior_sbc and cross_calibration
  checks:
    # Before the data: can this design recover eps?
    - prior_predictive
    - sbc
    - coverage
    - recovery
    - contraction
    # Can these fits be trusted?
    - mcmc
    - posterior_sbc
    - prior_posterior
    - prior_sensitivity
    # Does the model describe the participants?
    - posterior_predictive
    - loo
    - loo_pit
    # What does it make of someone who does learn? specs/gap.yaml goes further.
    - cross_calibration
    - cross_recovery
    - structural_gap
