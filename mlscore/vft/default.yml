# What the team values. Copy this file, edit it, and pass it as --values FILE.
# The weights of the branches sum to 1, and so do the classes of each branch.
version: 1

# Threats that a rule names.
known:
  weight: 0.25
  # Classes are ATT&CK tactics or techniques; "other" stands for all the rest.
  # With none listed, every class counts the same.
  # classes: {credential-access: 0.4, T1486: 0.4, other: 0.2}

# Threats that only the models see.
unknown:
  weight: 0.25

# The chance that an alert is real.
precision:
  weight: 0.5

# How much the host matters, from 0 to 1. Take its weight from the others.
# asset:
#   weight: 0.1
#   importance: {"dc*": 1, "10.20.0.0/16": 0.8, other: 0.3}
