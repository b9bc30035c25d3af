title: An edit to the liability clause takes even a small purchase to Legal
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
  contract: samples/contract-edited.md
  template: samples/template.md
expect:
  outputs: {lane: full}
  checks: {standard_terms: fail}
