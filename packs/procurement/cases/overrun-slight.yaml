title: An overrun of a tenth of what is left is the budget owner's to approve
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Marketing
  supplier: Quillon Stationers
  category: printing
  currency: USD
  amount: 8800 # 8,000 is left.
  over_budget_reason: The fair cannot be moved.
expect:
  outputs: {route: grey, approver: budget_owner}
