title: A cent over the manager's limit needs a director
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  currency: USD
  amount: 10000.01
expect:
  outputs: {approver: director}
