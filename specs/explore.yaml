# yaml-language-server: $schema=../schema/spec.schema.json
#
# Get to know the rule filter by simulating it: learning curves, single learners' rules, and what eps and mu do.
#
#   rulepf run specs/explore.yaml
#
# A spec that has no data and lists only these forward studies trains nothing, so it takes seconds.

model:
  type: rule_filter

task:
  stimuli: kruschke
  blocks: 8

validation:
  checks: [learning_curves, rule_trace, decision_boundary, parameter_effects]

  learning_curves:
    # The book's grids, a figure each. Unless a grid says otherwise, eps is 0.1, n_particles 100 and mu 0.05.
    grids:
      - { n_particles: [50, 200], max_dims: [1, 2], eps: [0.05, 0.2] } # capacity, rule length and noise
      - { scenario: [static, contingent_shift, drift], mu: [0, 0.05, 0.2] } # does mutation help when things change?
      - { resample_threshold: [0.25, 0.5, 0.75] } # how readily weak rules are dropped
      - { mutation: [prior, threshold, component, feature_weighted, dim_weighted] } # where new rules come from

  rule_trace:
    n_particles: [2, 7, 100] # one learner of each capacity, on the same trials

  decision_boundary:
    features: [height, position]
