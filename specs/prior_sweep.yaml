# yaml-language-server: $schema=../schema/spec.schema.json
#
# Do the conclusions depend on the priors? Two priors for eps, crossed with two for n_particles, make four runs.
#
#   rulepf run specs/prior_sweep.yaml           runs all four, on the same demo participant
#   rulepf compare prior_sweep --out priors     sets them side by side, and writes priors/compare.html
#
# Add --set data.file=people.csv to ask the same of your own participants.

model:
  type: rule_filter

# Every combination is a run with a folder of its own. Any key of a spec can be swept, such as task.blocks.
sweep:
  priors.eps:
    - logit_normal(0, 1.5) # any error rate is plausible
    - logit_normal(-2, 1) # errors are rare: about one answer in eight
  priors.n_particles:
    - log_uniform(1, 100) # from a single rule to a hundred
    - log_uniform(20, 300) # always many rules at once
