# yaml-language-server: $schema=../schema/spec.schema.json
#
# A model of your own: here the Generalized Context Model, which remembers examples where the filter keeps rules.
# Copy templates/gcm.ts, edit it, and name your copy below. It needs no build step.

model:
  type: module
  file: ../templates/gcm.ts

# The file gives every parameter a prior. To change one, or to free one that it fixes:
# priors:
#   gamma: log_normal(0, 0.5)

training:
  simulations: 500000 # plenty for three parameters
