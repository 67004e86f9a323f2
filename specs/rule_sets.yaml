# yaml-language-server: $schema=../schema/spec.schema.json
#
# How much does the choice of rules matter? Three rule mixtures are fitted to the same data. elpd.csv says how well
# each predicts trials that it was not fitted to, with the differences and their standard errors, and comparison.csv
# gives their posterior probabilities.
#
#   rulepf run specs/rule_sets.yaml --set data.file=my-data.csv    fits your participants instead

model:
  type: rule_mixture

candidates:
  A: { model: { rules: A } } # seven hand-picked rules
  B: { model: { rules: B } } # whatever a rule filter ends up with, on a schedule of its own
  C: { model: { rules: C } } # deliberately bad: each gives one answer to every stimulus

data:
  simulate: # one learner, as in the book
    participants: 1
    model: { type: rule_filter }
    priors: { eps: 0.1, n_particles: 100, mu: 0 }
