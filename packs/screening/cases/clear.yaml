title: Names that are on no list are clear, and the record is signed
today: 2026-03-31
data: samples/data
inputs:
  lists_date: 2026-03-30
  parties: [Quillon Stationers, 云岫办公用品有限公司]
people:
  - approve: sign_off
expect:
  status: completed
  outputs:
    screening: {result: clear, lists: [{entries: 3, age_days: 1}]}
  checks: {screening: pass}
