title: A cent more than a slight overrun goes to an executive
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Marketing
  supplier: Quillon Stationers
  category: printing
  currency: USD
  amount: 8800.01 # 8,000 is left.
  over_budget_reason: The fair cannot be moved.
expect:
  outputs: {route: escalated, approver: executive}
