title: A price more than a tenth above the last is flagged
today: 2026-03-16
data: samples/data
inputs:
  date: 2026-03-02
  requester: owen
  cost_centre: Facilities
  supplier: Quillon Stationers
  category: stationery
  currency: USD
  item: A4 paper
  quantity: 50
  amount: 220.01 # 50 x 4.00 x 1.1 = 220
expect:
  outputs: {flags: [price_rise]}
  checks: {price: fail}
