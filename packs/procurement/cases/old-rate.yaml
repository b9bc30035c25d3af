title: A rate that is 32 days old is not used
today: 2026-04-02
data: samples/data
inputs:
  date: 2026-04-02
  requester: owen
  cost_centre: Facilities
  supplier: Quillon Stationers
  category: stationery
  currency: EUR
  amount: 100
expect:
  outputs: {request.base: null, lane: full, approver: null}
  checks: {exchange_rate: not_checked}
