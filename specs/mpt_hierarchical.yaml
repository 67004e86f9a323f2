# yaml-language-server: $schema=../schema/spec.schema.json
#
# 1HT against 2HT for a whole group at once, as in the second part of BayesFlow's tutorial on model comparison.
# People differ in detection and guessing, and the result is one pair of probabilities for the group.
#
#   rulepf run specs/mpt_hierarchical.yaml                              for a simulated demo group
#   rulepf run specs/mpt_hierarchical.yaml --set data.file=people.csv   for everyone in your file

model:
  type: mpt
  hierarchical: true # each person's probit(d) and probit(g) are drawn from the group's bivariate normal

candidates:
  1HT:
    model: { name: 1HT }
  2HT:
    model: { name: 2HT }

priors:
  mu_d: normal(0, 0.25) # the group's means, on the probit scale, where 0 is a probability of 0.5
  mu_g: normal(0, 0.25)
  lambda_d: uniform(0, 3) # how much people differ: their SD is about 0.35 times this
  lambda_g: uniform(0, 3)

task:
  people: 50 # a range such as [20, 80] serves any group within it
  trials: 100

inference:
  method: npe # these models have no simple likelihood, so a classifier learns from simulated groups

training:
  simulations: 300000

validation:
  test_sets: 5000
