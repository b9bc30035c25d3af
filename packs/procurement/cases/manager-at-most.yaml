title: A manager may approve exactly their limit
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  currency: USD
  amount: 10000
expect:
  outputs: {approver: manager}
