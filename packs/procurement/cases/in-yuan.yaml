title: A purchase in yuan is routed in dollars, and charged to its budget in yuan
today: 2026-03-16
data: samples/data
inputs:
  id: PR-108
  date: 2026-03-12
  requester: 林岚
  cost_centre: 上海分公司
  supplier: 云岫办公用品有限公司
  category: 办公用品
  amount: 3200
  currency: CNY
expect:
  gates: [approval]
  outputs:
    request.base: 448 # 3,200 x 0.14
    lane: fast
    budget: {status: within, currency: CNY, available: 490000, charged: 3200}
