# yaml-language-server: $schema=../schema/spec.schema.json
#
# Rules or remembered examples? The rule filter against a model in a file of its own.
#
#   rulepf run specs/gcm_vs_filter.yaml                              for a demo participant
#   rulepf run specs/gcm_vs_filter.yaml --set data.file=people.csv   for your own participants

candidates:
  filter:
    model: { type: rule_filter }
  gcm:
    model: { type: module, file: ../templates/gcm.ts }

inference:
  method: npe # a classifier, which needs only the simulators; smc gives exact evidences and elpd.csv

training:
  simulations: 500000
