version: "1"

formulas:
  # A total counts only once it holds more than this one purchase.
  _supplier: CASE WHEN COALESCE(by_supplier.entries, 0) > 1 THEN by_supplier.total ELSE 0 END
  _category: >-
    GREATEST(CASE WHEN COALESCE(by_requester.entries, 0) > 1 THEN by_requester.total ELSE 0 END,
    CASE WHEN COALESCE(by_centre.entries, 0) > 1 THEN by_centre.total ELSE 0 END)
  _buyer: CASE WHEN COALESCE(by_buyer.entries, 0) > 1 THEN by_buyer.total ELSE 0 END
  _same_day: CASE WHEN COALESCE(by_buyer.day_entries, 0) > 1 THEN by_buyer.day_total ELSE 0 END
  combined: GREATEST(_supplier, _category)
  # What the request is routed on.
  rolling: GREATEST(ABS(base), combined)
  needs_quotes: base IS NOT UNKNOWN AND base >= params.quotes_from

rules:
  - id: supplier_not_blocked
    title: {en: The supplier is not blocked, zh: 供应商未被禁用}
    severity: high
    mandatory: true
    applies: supplier.screened
    require: NOT supplier.blocked
    reason: {en: "The supplier, its group or its account is blocked.", zh: 供应商、其集团或其账户已被禁用。}
    reason_if_pass: {en: No list blocks it by that exact name., zh: 名单中没有完全同名的禁用记录。}
    reason_if_not_applicable: {en: There is no list. Its standing is not checked., zh: 没有名单，供应商资格未检查。}

  - id: screening
    title: {en: The supplier resembles nobody on a list, zh: 供应商与名单无近似记录}
    severity: high
    mandatory: true
    applies: supplier.has_list
    require: supplier.resembles IS NULL AND supplier.lists_sound
    reason:
      en: It may be {supplier.resembles}. If it is someone else, waive this check and say how you know.
      zh: 可能为 {supplier.resembles}。如确非同一主体，请豁免本项检查并说明依据。
    reason_if_pass: {en: No other entry of the lists is like it., zh: 名单中没有其他近似记录。}
    reason_if_not_applicable: {en: No blocked list or sanctions list was given., zh: 未提供禁用名单或制裁名单。}

  - id: supplier_standing
    title: {en: The supplier is approved, zh: 供应商已获准入}
    severity: high
    mandatory: true
    require: supplier.approved
    reason: {en: "Its status is {supplier.status}.", zh: "状态为 {supplier.status}。"}

  - id: duplicate
    title: {en: Not a duplicate, zh: 非重复申请}
    require: NOT repeats
    reason: {en: "It equals {equal} in date, requester, supplier and amount.", zh: "与 {equal} 的日期、申请人、供应商和金额相同。"}
    reason_if_pass: {en: No earlier submission equals it., zh: 此前没有相同的申请。}

  - id: split
    title: {en: Not part of a split purchase, zh: 非拆分采购}
    applies: base > 0
    # A request that has entered no total, such as a duplicate, is not checked.
    require: by_supplier.entries > 0 AND combined < params.legal_limit
    reason:
      en: With {linked} it comes to {combined:amount} in {params.window_days} days; the limit is {params.legal_limit:amount}.
      zh: 与 {linked} 在 {params.window_days} 天内累计 {combined:amount}，限额为 {params.legal_limit:amount}。
    reason_if_pass: {en: No total of several purchases reaches the limit., zh: 多笔采购的累计金额均未达到限额。}
    reason_if_not_applicable: {en: A refund enters no total., zh: 退款不计入累计。}

# How much a split looks deliberate. A controller starts at rank 1.
table:
  rows:
    - when: _same_day >= params.legal_limit
      then: {rank: "'1'"}
      basis: {en: "Same day, requester and supplier, each under the limit", zh: 同日、同一申请人和供应商，单笔均低于限额}
    - when: _buyer >= params.legal_limit AND base >= params.near_limit * params.legal_limit
      then: {rank: "'2'"}
      basis: {en: "Same requester and supplier, just under the limit", zh: 同一申请人和供应商，金额略低于限额}
    - when: _buyer >= params.legal_limit
      then: {rank: "'3'"}
      basis: {en: "Same requester and supplier, each under the limit", zh: 同一申请人和供应商，单笔均低于限额}
    - when: _supplier >= params.legal_limit
      then: {rank: "'4'"}
      basis: {en: Same supplier or group, zh: 同一供应商或集团}
    - when: _category >= params.legal_limit
      then: {rank: "'5'"}
      basis: {en: Same category and requester or cost centre, zh: 同一品类，且申请人或成本中心相同}
    - when: true
      then: {rank: "NULL"}
