# yaml-language-server: $schema=../schema/spec.schema.json
#
# How many participants would show that one group makes more errors than another? This trains one network, then
# simulates whole studies and analyses each as specs/groups.yaml would. The answer is in power.csv.

extends: static.yaml

validation:
  checks: [power]
  power:
    participants: [15, 30] # in each group
    # blocks: [8, 16] # to try longer sessions too; each length trains a network
    studies: 200
    parameter: eps
    difference: 1 # in logit_eps: from an error rate near 0.12 to one near 0.27
    population: # of the first group, on the unconstrained scale
      eps: { mean: -2, sd: 0.5 }
      n_particles: { mean: 2.5, sd: 0.6 }
      mu: { mean: -3, sd: 0.7 }
