title: A contract that only fills the blanks of the template stays in the fast lane
today: 2026-03-16
data: samples/data
inputs:
  id: PR-101
  date: 2026-03-02
  requester: mira
  cost_centre: Facilities
  supplier: Quillon Stationers
  category: stationery
  amount: 200
  currency: USD
  contract: samples/contract.md
  template: samples/template.md
expect:
  gates: [approval]
  outputs: {lane: fast}
  checks: {standard_terms: pass}
