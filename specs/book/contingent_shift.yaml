# yaml-language-server: $schema=../../schema/spec.schema.json
#
# The set-up behind the book's published table for a reversal that the learner's own success sets off.

extends: static.yaml

scenario:
  type: contingent_shift
  streak: 6 # the feedback reverses after six correct responses in a row,
  max_flips: 1 # and only once
