# yaml-language-server: $schema=../schema/spec.schema.json
#
# Which model of recognition memory describes a person better: one high threshold (1HT) or two (2HT)?
# This is the set-up of BayesFlow's tutorial "Model Comparison for Cognitive Models".
#
#   rulepf run specs/mpt.yaml                                     compares them for a demo participant
#   rulepf run specs/mpt.yaml --set data.file=people.csv          for your own participants
#   rulepf run specs/mpt.yaml --set inference.method=quadrature   exactly, without a network

# Each candidate is merged over the rest of this file. Add `model_prior: 2` to one to make it twice as likely.
candidates:
  1HT: # only old items can be detected
    model: { type: mpt, name: 1HT }
  2HT: # new items can be detected too
    model: { type: mpt, name: 2HT }

priors:
  d: beta(2, 2) # detection: the chance of knowing what an item is
  g: beta(2, 2) # guessing: the chance of saying "old" otherwise

task:
  trials: 100 # half old and half new; a range such as [20, 200] serves any length within it

inference:
  method: npe # a classifier learns from simulations to tell the models apart

architecture:
  summary: { type: deep_set } # reads the trials in any order, and any number of them

training: # large Bayes factors rest on rare data sets, so it takes many simulations to get them right
  simulations: 1200000
  batch_size: 512
  learning_rate: 0.01

validation:
  test_sets: 20000
