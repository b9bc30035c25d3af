title: A request with no cost centre and no amount goes back to the requester
today: 2026-03-16
data: samples/data
inputs:
  id: PR-109
  date: 2026-03-12
  requester: owen
  supplier: Quillon Stationers
  category: stationery
  currency: USD
expect:
  gates: [completion]
  outputs:
    route: returned
    flags: {has: [incomplete]}
    budget.status: not_checked
