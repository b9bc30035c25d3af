title: A slight overrun needs a reason, and a supplier under review sends it to an executive
today: 2026-03-16
data: samples/data
inputs:
  id: PR-106
  date: 2026-03-10
  requester: petra
  cost_centre: Marketing
  supplier: Vexley Events
  category: events
  amount: 8600
  currency: USD
people:
  - {supply: explanation, values: {over_budget_reason: The venue is booked.}}
expect:
  gates: [legal_review]
  outputs:
    budget: {status: over, available: 8000, charged: 8600, reserved: false} # 60,000 - 52,000
    flags: {has: [over_budget, supplier_not_approved]}
    route: escalated
    approver: executive
  checks: {budget: fail, supplier_standing: fail, supplier_score: fail}
