title: A lone purchase of exactly the legal limit goes to Legal, and is no split
today: 2026-03-16
data: samples/data
inputs:
  id: PR-102
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  amount: 5000
  currency: USD
expect:
  gates: [legal_review]
  outputs:
    lane: full
    flags: {lacks: [split]}
  checks: {under_legal_limit: fail}
