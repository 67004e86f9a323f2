# yaml-language-server: $schema=../schema/spec.schema.json
#
# How many participants, and how many trials each, would show whether 1HT or 2HT describes most people?

extends: mpt.yaml

validation:
  checks: [power]
  test_sets: 2000 # simulated people from each model, out of whom the studies are made up
  power:
    participants: [15, 30, 60, 120]
    trials: [50, 200]
    share: 0.8 # of the population follow the more common model
