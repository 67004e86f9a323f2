# yaml-language-server: $schema=../schema/spec.schema.json
#
# A categorization task of your own, to try out before you collect data.
#
#   rulepf check specs/own_task.yaml   says what was understood, at once
#   rulepf run specs/own_task.yaml     shows how well the task would measure each parameter

model:
  type: rule_filter # a learner who keeps several rules in mind and weighs them by the feedback

task:
  # A row for each stimulus: its features, under names of your choosing, and its category (0 or 1).
  # The name of a CSV file with the same columns does as well.
  stimuli:
    - { size: 1, angle: 10, category: 0 }
    - { size: 1, angle: 40, category: 0 }
    - { size: 2, angle: 20, category: 0 }
    - { size: 2, angle: 50, category: 1 }
    - { size: 3, angle: 10, category: 0 }
    - { size: 3, angle: 40, category: 1 }
    - { size: 4, angle: 30, category: 1 }
    - { size: 4, angle: 50, category: 1 }
  blocks: 10 # each block shows every stimulus once, in a fresh order

# To see what a longer session would buy, make a run for each length, and then: rulepf compare own_task
# sweep:
#   task.blocks: [5, 10, 20]
