# yaml-language-server: $schema=../schema/spec.schema.json
#
# The categories swap whenever the learner seems to have mastered them, so old rules must be given up.

extends: static.yaml # the model, priors and task come from there

scenario:
  type: contingent_shift
  streak: 8 # the feedback reverses after this many correct responses in a row
