# yaml-language-server: $schema=../schema/spec.schema.json
#
# A tree from an .eqn file: recognition at five shares of old items, with a guessing rate for each.
#
# For data with a row for each person and share, and the columns subject, percent_old, hit, miss, false_alarm
# and correct_rejection:
#
#   rulepf run specs/mpt_base_rates.yaml --set data.file=counts.csv --set data.split_by=percent_old
#
# Add --set data.pool=true to fit everyone's summed counts.

model:
  type: mpt
  file: trees/base_rates.eqn
  restrictions: [] # [dn = do] gives old and new items one detection rate; [dn = 0] gives the one-threshold model
