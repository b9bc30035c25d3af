title: A small purchase from an approved supplier skips Legal, and is ordered once it is approved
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
  item: A4 paper
  quantity: 50
tools:
  erp.order: {order: PO-1}
people:
  - approve: approval
expect:
  status: completed
  outputs:
    lane: fast
    approver: manager
    flags: [] # 20 in stock do not cover 50, and 4.00 each is the last price.
    budget: {status: within, available: 56000, charged: 200, reserved: true} # 120,000 - 64,000
    outcome: approved
    order.number: PO-1
