# yaml-language-server: $schema=../schema/spec.schema.json
#
# Does a person learn (the rule filter), or answer by a fixed list of rules (the rule mixture)?
# Both models have an exact evidence, so no network is trained.
#
#   rulepf run specs/filter_vs_mixture.yaml                              for simulated learners
#   rulepf run specs/filter_vs_mixture.yaml --set data.file=people.csv   for your own participants

candidates:
  filter:
    model: { type: rule_filter }
    inference: { method: smc }
  mixture:
    model:
      type: rule_mixture
      mirror: fold # the same prior for eps as the filter has, which makes the contest fair
    inference: { method: quadrature }

data:
  simulate: { participants: 6 } # from the first candidate; data.file replaces them
