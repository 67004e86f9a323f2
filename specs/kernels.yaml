# yaml-language-server: $schema=../schema/spec.schema.json
#
# When a learner drops a rule, is the next one a fresh idea, or a small change to the old one?
# Sixty-four trials say little about this, so expect Bayes factors near 1 for most people.
#
#   rulepf run specs/kernels.yaml                              for simulated learners
#   rulepf run specs/kernels.yaml --set data.file=people.csv   for your own participants

model:
  type: rule_filter

candidates:
  fresh:
    model: { mutation: prior } # a new rule from the grammar
  nudged:
    model: { mutation: threshold } # the same rule with its thresholds moved

inference:
  method: smc # exact evidences; npe trains a classifier, which pays off for many participants

data:
  simulate: { participants: 2 } # from the first candidate; data.file replaces them
