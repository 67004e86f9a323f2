# yaml-language-server: $schema=../../schema/spec.schema.json
#
# The book's three set-ups, fitted by rulepf's default network in place of the book's.
# Each gives a metrics.csv to set beside the published table.

seed: 2026

model: { type: rule_filter, nested_prob: 0, mirror: keep } # as in static.yaml beside this file
task: { order: fixed }

sweep:
  scenario:
    - { type: static }
    - { type: contingent_shift, streak: 6, max_flips: 1 }
    - { type: drift, path: linear }

validation:
  test_sets: 2000
  checks: [loss, sbc, coverage, contraction]
