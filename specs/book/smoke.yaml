# yaml-language-server: $schema=../../schema/spec.schema.json
#
# The book's network on a tiny budget. It shows that everything runs; its estimates mean little,
# and its checks may well fail.

extends: static.yaml

training:
  simulations: 500
  validation_sets: 100
  epochs: 5

validation:
  test_sets: 100
  test_draws: 200
