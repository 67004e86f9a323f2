# yaml-language-server: $schema=../../schema/spec.schema.json
#
# The set-up behind the book's published table for static feedback, with the book's own network.
# It is here for comparison, and trains for a long time. Try smoke.yaml first.
# For your own work start from ../static.yaml, which is far quicker and more accurate.

seed: 2026

model:
  type: rule_filter
  nested_prob: 0 # the book's training script draws flat rules only
  mirror: keep # eps and 1 − eps give the same responses, so the posterior of eps has two halves

task:
  order: fixed # every simulated participant sees the trials in one order

scenario:
  type: static

architecture:
  summary: { type: transformer, blocks: 3, heads: 4, head_size: 16, size: 9 } # three blocks of 64, nine summaries
  posterior: { type: flow_matching, width: 256, depth: 4 }

training:
  mode: offline # simulate once, then pass over the same data sets again and again
  simulations: 20000
  validation_sets: 300
  batch_size: 32
  optimizer: adam
  learning_rate: 0.0005
  epochs: 100
  patience: 15 # stop after 15 epochs without gain, and go back to the best

validation:
  test_sets: 300
