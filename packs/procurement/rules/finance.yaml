version: "1"

formulas:
  # What was left before this request.
  available: room - held + CASE WHEN reserved THEN charged ELSE 0 END
  over_by: GREATEST(charged - available, 0)
  status: >-
    CASE WHEN charged + room IS UNKNOWN THEN 'not_checked' WHEN charged <= 0 THEN 'within'
    WHEN reserved IS UNKNOWN THEN 'not_checked' WHEN reserved THEN 'within' ELSE 'over' END
  overrun: >-
    CASE WHEN status <> 'over' THEN 'none' WHEN over_by <= available * params.grey_overrun THEN 'slight' ELSE 'large' END

rules:
  - id: request_complete
    title: {en: The request is complete, zh: 申请信息完整}
    severity: high
    mandatory: true
    require: complete
    reason: {en: "To put right: {defects}.", zh: "待补正：{defects}。"}
    reason_if_pass: {en: Every field is given., zh: 各字段齐全。}

  - id: exchange_rate
    title: {en: The value in the base currency, zh: 本位币金额}
    mandatory: true
    require: ABS(base) >= 0
    reason: "{base_currency} {base:amount}"

  # An overrun is for the decision table to route, so only not knowing blocks a signature.
  - id: budget_known
    title: {en: The budget could be checked, zh: 预算可核对}
    mandatory: true
    require: >-
      charged + room <= room OR status <> 'not_checked'
      OR UNSETTLED('nothing is reserved for a duplicate or a blocked supplier', '重复申请或禁用供应商不预占预算')
    reason: {en: "{currency} {room:amount} is neither spent nor committed.", zh: "未支出且未承诺的预算为 {currency} {room:amount}。"}

  - id: budget
    title: {en: Within budget, zh: 未超预算}
    severity: high
    applies: charged > 0
    require: charged <= available
    reason:
      en: It needs {currency} {charged:amount}, and {available:amount} was available.
      zh: 需要 {currency} {charged:amount}，可用 {available:amount}。
    reason_if_not_applicable: {en: A refund neither uses nor frees any budget., zh: 退款不占用也不释放预算。}
