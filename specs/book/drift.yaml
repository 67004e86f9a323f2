# yaml-language-server: $schema=../../schema/spec.schema.json
#
# The set-up behind the book's published table for a drifting category boundary.

extends: static.yaml

scenario:
  type: drift
  path: linear # the boundary moves evenly from height 2 to height 3
