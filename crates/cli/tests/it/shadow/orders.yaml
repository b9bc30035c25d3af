name: orders
version: '1'
title: Orders
roles: [clerk, manager]
release: {signed_by: [manager]}

inputs:
  amount: number
  note: {type: text, optional: true}
  quote: {type: file, optional: true}

params: {limit: 100, fee: 2}

tools:
  erp.order:
    connection: erp
    name: order
    version: '1'
    description: Places an order.
    parameters: {amount: number}
    returns: {record: {order: text}}
  # more tools

steps:
  reserving:
    tool: register.reserve
    with: {register: "'budget'", key: "'all'", amount: inputs.amount, limit: 100000}
  sorting:
    when: inputs.note IS NOT NULL
    agent: {prompt: sort.md, max_tokens: 200, answer: {kind: {one_of: [goods, services]}}}
    with: {note: inputs.note}
  approval:
    gate: {kind: decide, role: manager, reason: Order this}
    with: &order {amount: inputs.amount + params.fee}
  order:
    tool: erp.order
    with: *order
    approved_by: approval
  # more steps

outputs:
  lane: CASE WHEN inputs.amount > params.limit THEN 'full' ELSE 'fast' END
  total: inputs.amount + params.fee
  third: inputs.amount / 3
  kind: sorting.kind
  reserved: reserving.total
  order: order.order

workbook:
  cells: {lane: lane, total: total, third: third, kind: kind}
  names: {total: [Total ordered, 订单合计]}
  decimals: 2
