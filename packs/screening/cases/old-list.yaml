title: A list that is a day too old clears nobody
today: 2026-03-31
data: samples/data
inputs:
  lists_date: 2026-02-28
  parties: [Quillon Stationers]
expect:
  outputs:
    screening: {result: not_checked, lists: [{age_days: 31}]}
  checks: {screening: not_checked}
