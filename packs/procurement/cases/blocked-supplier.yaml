title: Nothing is reserved for a blocked supplier
today: 2026-03-16
data: samples/data
inputs:
  id: PR-107
  date: 2026-03-11
  requester: petra
  cost_centre: Marketing
  supplier: Drossmere Trading
  category: gifts
  amount: 350
  currency: USD
expect:
  outputs:
    route: blocked
    flags: {has: [blocked]}
    budget.reserved: false
  checks: {supplier_not_blocked: fail}
