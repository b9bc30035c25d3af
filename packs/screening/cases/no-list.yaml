title: With no list, nobody is clear
today: 2026-03-31
inputs:
  parties: [Quillon Stationers]
expect:
  outputs: {screening.result: not_checked}
  checks: {screening: not_checked}
