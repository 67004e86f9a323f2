# yaml-language-server: $schema=../schema/spec.schema.json
#
# The rule filter on Kruschke's task, with feedback that never changes.
#
#   rulepf run specs/static.yaml                              fits one simulated demo participant
#   rulepf run specs/static.yaml --set data.file=people.csv   fits your own participants
#
# Edit anything and run it again: only what your edit affects is computed anew.

seed: 2026 # the same seed always gives the same result

model:
  type: rule_filter # a learner who keeps several rules in mind and weighs them by the feedback

# What you believe before seeing data. A plain number, such as 100, fixes a parameter.
priors:
  eps: logit_normal(0, 1.5) # error rate: how often the learner answers against their own rules
  n_particles: log_uniform(1, 100) # capacity: how many rules they hold at once
  mu: logit_normal(-3, 1.5) # mutation rate: the chance that a rule is replaced on a trial

task:
  stimuli: kruschke # eight stimuli that differ in height and position
  blocks: 8 # each block shows every stimulus once, so 64 trials

scenario:
  type: static # the feedback is always the stimulus's category

# Without a list, a run gets the quick checks that apply. To choose your own:
# validation:
#   checks: [prior_predictive, loss, sbc, coverage, recovery, contraction, posterior_predictive, exact_gap]
