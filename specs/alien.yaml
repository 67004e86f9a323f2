# yaml-language-server: $schema=../schema/spec.schema.json
#
# The first session of the Alien Game (Tylén, Fusaroli and colleagues, 2023): is this alien dangerous?
#
#   rulepf run specs/alien.yaml --set data.file=aliens.csv
#
# The file has the columns subject, trial, f1 to f5, feedback and response.

model:
  type: rule_filter
  max_dims: 3 # a flat rule may join up to three features

task:
  stimuli:
    features: [f1, f2, f3, f4, f5] # five yes-or-no features make 32 aliens
    rule: f1 and f3 # the dangerous ones
  blocks: 3 # 96 trials
