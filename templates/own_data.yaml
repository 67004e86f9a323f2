# yaml-language-server: $schema=../schema/spec.schema.json
#
# Your participants' file as it is, whatever its columns are called.
#
# Take the # off the lines that you need, and then:
#
#   rulepf check specs/own_data.yaml   reads the file, and says what it found
#   rulepf run specs/own_data.yaml     fits every participant

model:
  type: rule_filter # a learner who keeps several rules in mind and weighs them by the feedback

# Until there is a data section, a run fits one simulated participant.
# data:
#   file: ../data/trials.csv # a row for each trial; the path starts from this spec's folder
#   features: [size, angle] # the columns that describe the stimulus
#   columns: # rulepf's name, then yours; leave out those that match already
#     subject: participant_id
#     trial: trial_number
#     feedback: true_category
#     response: key_pressed
#   values: # what your codes mean
#     feedback: { A: 0, B: 1 }
#     response: { f: 0, j: 1, otherwise: missing }
#   where: { phase: training } # keeps only these rows
#   keep: [condition] # carries these columns into summary.csv

# What you believe before seeing data. A plain number fixes a parameter.
priors:
  eps: logit_normal(0, 1.5) # error rate
  n_particles: log_uniform(1, 100) # how many rules the learner holds at once
  mu: logit_normal(-3, 1.5) # the chance that a rule is replaced on a trial
