title: From 25,000 a request needs three quotes
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Engineering
  supplier: Tarnwick Computers
  category: computers
  currency: USD
  amount: 25000
expect:
  outputs: {flags: [too_few_quotes]}
  checks: {quotes: fail}
