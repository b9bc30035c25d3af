version: "1"

formulas:
  _raised: route IN ('escalated', 'blocked')

# Who approves, by the rolling total in the base currency. If that is unknown, an executive does.
table:
  hit: unique
  rows:
    - when: NOT _raised AND route <> 'grey' AND rolling <= params.manager_limit
      then: {approver: "'manager'"}
    - when: NOT _raised AND route = 'grey' AND rolling <= params.director_limit
      then: {approver: "'budget_owner'"}
    - when: NOT _raised AND route <> 'grey' AND rolling > params.manager_limit AND rolling <= params.director_limit
      then: {approver: "'director'"}
    - when: _raised OR rolling > params.director_limit
      then: {approver: "'executive'"}
