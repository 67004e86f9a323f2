# yaml-language-server: $schema=../schema/spec.schema.json
#
# Do two groups differ in their error rate? One person's 64 trials say little, so this fits a population to each
# group, and reports the differences between them in group_contrasts.csv.
#
# For your own data: --set data.file=trials.csv --set group.by=condition

extends: static.yaml

data:
  simulate: # two groups of made-up people, until data.file replaces them
    participants: 30 # in each group
    priors: # what both groups have in common
      n_particles: log_normal(2.5, 0.6, lower=1, upper=100)
      mu: logit_normal(-3, 0.7)
    groups:
      control: { priors: { eps: "logit_normal(-2, 0.5)" } } # an error rate near 0.12
      distracted: { priors: { eps: "logit_normal(-1.2, 0.5)" } } # and near 0.23

group:
  by: group # the column that names each person's group
  hyperpriors: # on the unconstrained scale; n_particles and mu get defaults
    eps:
      mean: normal(-1.5, 1, upper=0) # logit_eps ends at 0, because eps is at most 0.5
      sd: gamma(3, 5)
