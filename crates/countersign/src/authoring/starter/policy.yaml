# yaml-language-server: $schema=../.schemas/rules.json
version: "1"

# Each rule gives a check. A mandatory one blocks signing unless it passes.
rules:
  - id: positive
    title: The amount is above zero
    mandatory: true
    require: amount > 0
    reason: The amount is {amount:amount}.

# The first row that is true decides. Expressions are SQL, so a text has quotes of its own.
table:
  rows:
    - when: amount <= params.limit
      then: {lane: "'fast'"}
    - when: true
      then: {lane: "'full'"}
