title: A director may approve exactly their limit, which here uses up the budget
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  currency: USD
  amount: 100000
  sole_source: Only they service our machines.
expect:
  outputs:
    approver: director
    budget: {status: within, available: 100000} # 400,000 - 300,000
  checks: {quotes: pass}
