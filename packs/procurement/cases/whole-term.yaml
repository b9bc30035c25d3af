title: A monthly amount counts for its whole term
today: 2026-03-16
data: samples/data
inputs:
  id: PR-105
  date: 2026-03-09
  requester: mira
  cost_centre: Facilities
  supplier: Ombrel Cleaning
  category: cleaning
  amount: 400
  currency: USD
  term_months: 36
expect:
  gates: [legal_review]
  outputs:
    request.total: 14400 # 400 x 36
    lane: full
    approver: director # over 10,000
    flags: {lacks: [split]}
