# yaml-language-server: $schema=../schema/spec.schema.json
#
# Estimates the parameters of one processing tree.
#
#   rulepf run specs/mpt_estimate.yaml --set data.file=people.csv
#   rulepf run specs/mpt_estimate.yaml --set model.file=mine.eqn --set data.file=counts.mdt

model:
  type: mpt # the two-high-threshold model, unless one of the next two lines is used
  # name: 1HT
  # file: mine.eqn
  # restrictions: [dn = do]
# Every parameter has the prior beta(2, 2), unless you give it another:
# priors:
#   g: uniform(0, 1)

# 1HT and 2HT are fitted by quadrature, and other trees by NUTS. To choose:
# inference:
#   method: nuts # or npe
