# yaml-language-server: $schema=../schema/spec.schema.json
#
# Which design would identify mu? Three scenarios, crossed with three lengths of session, make nine runs.
#
#   rulepf run specs/design_for_mu.yaml          trains and tests a network for each design, in some minutes
#   rulepf compare design_for_mu --out designs   draws contraction against design, in designs/compare.html
#
# Contraction is the share of the prior's variance that one participant's data remove. Near 0, they say nothing.

model:
  type: rule_filter

sweep:
  scenario.type: [static, contingent_shift, drift]
  task.blocks: [4, 12, 36] # 32, 96 and 288 trials

training:
  simulations: 150000 # fewer than usual: enough to rank the designs, though it understates them all a little

validation:
  checks: [contraction]
