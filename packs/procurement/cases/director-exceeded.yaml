title: A cent over the director's limit needs an executive, although the overrun is slight
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  currency: USD
  amount: 100000.01
  over_budget_reason: The old machines have failed.
expect:
  outputs: {route: grey, approver: executive}
