title: A small purchase in a sensitive category still goes to Legal
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Facilities
  supplier: Quillon Stationers
  category: hazardous materials
  currency: USD
  amount: 200
expect:
  gates: [legal_review]
  outputs: {lane: full}
  checks: {ordinary_category: fail, under_legal_limit: pass}
