# yaml-language-server: $schema=../schema/spec.schema.json
#
# The two categories' centres wander a little on every trial, so a stimulus can change category.

extends: static.yaml # the model, priors and task come from there

scenario:
  type: drift
  sigma: 0.05 # the size of each step. The report says how many labels this changes
