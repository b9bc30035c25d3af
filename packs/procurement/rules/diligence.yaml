version: "1"

formulas:
  _unit_price: request.amount / request.quantity
  _few_quotes: needs_quotes AND sole_source IS NULL AND COALESCE(offers.count, 0) < params.quotes_needed
  _dearer: request.amount > request.quantity * last_price * (1 + params.price_rise)
  _new_account: >-
    (request.bank_account IS NOT NULL AND NOT supplier.account_matches) OR (supplier.account_changed IS NOT NULL
    AND DAYS_BETWEEN(supplier.account_changed, GREATEST(request.date, today)) <= params.account_change_days)
  _flags:
    - CASE WHEN _new_account THEN 'bank_account' END
    - CASE WHEN supplier.conflicted THEN 'conflict_of_interest' END
    - CASE WHEN _dearer THEN 'price_rise' END
    - CASE WHEN in_stock >= COALESCE(request.quantity, 1) THEN 'in_stock' END
    - CASE WHEN _few_quotes THEN 'too_few_quotes' END
    - CASE WHEN COUNT(offers.shared) > 0 THEN 'linked_quotes' END
  flags: KNOWN(_flags)

rules:
  - id: supplier_score
    title: {en: The supplier's score, zh: 供应商评分}
    applies: supplier.score IS NOT NULL
    require: supplier.score >= params.min_supplier_score
    reason: {en: "It scores {supplier.score}; the least is {params.min_supplier_score}.", zh: "评分 {supplier.score}，最低要求 {params.min_supplier_score}。"}
    reason_if_not_applicable: {en: It has no score., zh: 没有评分。}

  - id: supplier_licence
    title: {en: The supplier's licence is current, zh: 供应商资质有效}
    severity: high
    mandatory: true
    applies: supplier.licence_until IS NOT NULL
    require: supplier.licence_until >= request.date
    reason: {en: "It runs until {supplier.licence_until}.", zh: "有效期至 {supplier.licence_until}。"}
    reason_if_not_applicable: {en: No licence is on record., zh: 未登记资质期限。}

  - id: conflict_of_interest
    title: {en: No declared conflict of interest, zh: 无已申报的利益冲突}
    severity: high
    mandatory: true
    require: NOT supplier.conflicted
    reason: {en: The requester has declared an interest in this supplier., zh: 申请人已申报与该供应商存在利益关系。}
    reason_if_pass: {en: The requester has declared none., zh: 申请人未申报利益关系。}

  - id: bank_account
    title: {en: The bank account is the established one, zh: 收款账户未变更}
    severity: high
    mandatory: true
    applies: request.bank_account IS NOT NULL OR supplier.account_changed IS NOT NULL
    require: NOT _new_account
    reason:
      en: It differs from the supplier table's, or changed in the last {params.account_change_days} days. A controller must confirm it with the supplier, and then waive this check.
      zh: 与供应商主数据不一致，或在 {params.account_change_days} 天内变更过。须由财务主管向供应商独立核实后豁免。
    reason_if_pass: {en: "It is the supplier table's, and has not changed lately.", zh: 与供应商主数据一致，且近期未变更。}
    reason_if_not_applicable: {en: The request names no account., zh: 申请未指定账户。}

  - id: price
    title: {en: The price against the last order, zh: 与上次采购价比较}
    applies: request.item IS NOT NULL AND last_price IS NOT NULL
    require: NOT _dearer
    reason: {en: "{_unit_price:amount} each, against {last_price:amount} last time.", zh: "单价 {_unit_price:amount}，上次为 {last_price:amount}。"}
    reason_if_not_applicable: {en: No earlier order is of this item., zh: 该物品没有历史订单。}

  - id: stock
    title: {en: Not already in stock, zh: 库存不足以满足}
    severity: low
    applies: request.item IS NOT NULL
    require: in_stock < COALESCE(request.quantity, 1)
    reason: {en: "{in_stock} in stock.", zh: "现有库存 {in_stock}。"}
    reason_if_not_applicable: {en: The request names no item., zh: 申请未指定物品。}

  - id: quotes
    title: {en: "Enough quotes, or a reason for one source", zh: 报价数量足够或有单一来源理由}
    applies: needs_quotes
    require: NOT _few_quotes
    reason:
      en: "Quotes: {COALESCE(offers.count, 0)} of the {params.quotes_needed} needed. Reason for one source: {COALESCE(sole_source, 'none')}."
      zh: "报价 {COALESCE(offers.count, 0)} 份，要求 {params.quotes_needed} 份。单一来源理由：{COALESCE(sole_source, '无')}。"
    reason_if_not_applicable: {en: "The value is under {params.quotes_from:amount}.", zh: "金额低于 {params.quotes_from:amount}。"}

  - id: quotes_independent
    title: {en: The quotes are independent, zh: 报价相互独立}
    severity: high
    applies: COALESCE(offers.count, 0) > 1
    require: COUNT(offers.shared) = 0
    reason: {en: "They share a phone number or an account: {offers.shared}.", zh: "存在相同的电话或账号：{offers.shared}。"}
    reason_if_pass: {en: No two share a phone number or an account., zh: 各报价的电话和账号均不相同。}
    reason_if_not_applicable: {en: There are no quotes to compare., zh: 没有可比较的报价。}

  - id: quote_agrees
    title: {en: The request agrees with the quote, zh: 申请与报价一致}
    applies: offers IS NOT NULL
    require: offers.amount IN (request.amount, total)
    reason: {en: "The supplier quoted {offers.amount:amount}.", zh: "供应商报价 {offers.amount:amount}。"}
    reason_if_not_applicable: {en: No quote was given., zh: 未提供报价。}
