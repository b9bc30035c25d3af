# The review screen. Names and labels are the card's own.
title: "{request.supplier}"
words: reports/parts/terms.jinja
names_from: [fields, roles]
labels_from: [routes, outcomes, lanes, risks, budgets, flags, roles]

names:
  id: {en: Request number, zh: 申请编号}
  reference: {en: Request number, zh: 申请编号}
  amount: {en: Amount, zh: 金额}
  currency: {en: Currency, zh: 币种}
  term_months: {en: Months, zh: 期限（月）}
  renewals: {en: Renewals, zh: 续期次数}
  item: {en: Item, zh: 物品}
  quantity: {en: Quantity, zh: 数量}
  repeat_confirmed: {en: Confirmed as a new purchase, zh: 已确认为另一笔采购}
  quotes: {en: Quotes, zh: 报价}
  message: {en: The request in words, zh: 申请原文}
  budgets: {en: Budgets, zh: 预算表}
  suppliers: {en: Suppliers, zh: 供应商名录}
  blocked: {en: Blocked suppliers, zh: 禁用名单}
  rates: {en: Exchange rates, zh: 汇率表}
  prices: {en: Earlier prices, zh: 历史价格}
  stock: {en: Stock, zh: 库存}
  route: {en: Decision table, zh: 决策结果}
  lane: {en: Lane, zh: 通道}
  approver: {en: Approver, zh: 审批人}
  flags: {en: Flags, zh: 提示}
  total: {en: Over the whole term, zh: 全期总额}
  base: {en: In the base currency, zh: 折合本位币}
  rate: {en: Exchange rate, zh: 汇率}
  budget.amount: {en: Budget, zh: 预算额}
  status: {en: Against the budget, zh: 预算情况}
  spent: {en: Spent, zh: 已支出}
  committed: {en: Committed, zh: 已承诺}
  available: {en: Available, zh: 可用预算}
  charged: {en: This request, zh: 本次申请}
  risk: {en: Legal risk, zh: 法律风险}
  findings: {en: Finding, zh: 审查意见}
  concerns: {en: A model's concern, zh: 模型关注点}
labels:
  en: English
  zh: 中文

headline:
  request.total: {title: {en: "Total, {request.currency}", zh: "总额（{request.currency}）"}}
  split.total:
    title: {en: "Against limits, {request.base_currency}", zh: "计入限额（{request.base_currency}）"}
    when: request.currency <> request.base_currency
  route: {reason: "{decision.basis}"}
  budget.status: {}
  legal.risk: {reason: "{legal.basis}"}
  approver: {}

groups:
  request:
    title: {en: The request, zh: 申请内容}
    items:
      request.supplier: {}
      request.amount: {}
      request.currency: {}
      inputs.term_months: {}
      request.base: {when: request.currency <> request.base_currency}
      request.category: {}
      request.cost_centre: {}
      request.requester: {}
      request.date: {}
      request.bank_account: {}
      request.sole_source: {correct: inputs.sole_source, skip_missing: true}
      request.over_budget_reason: {correct: inputs.over_budget_reason, skip_missing: true}
      lane: {}

  finance:
    title: {en: Finance, zh: 财务意见}
    note: {en: "In {budget.currency}", zh: "单位：{budget.currency}"}
    items:
      budget.amount: {doubtful: false}
      budget.spent: {doubtful: false}
      budget.committed: {doubtful: false, skip_missing: true}
      budget.available: {doubtful: false}
      budget.charged: {doubtful: false}
    checks: [finance]

  sourcing:
    title: {en: Sourcing, zh: 采购意见}
    items:
      split.total: {title: {en: "Total over {params.window_days} days", zh: "{params.window_days} 天累计"}, doubtful: false}
    checks: [sourcing, diligence]

  legal:
    title: {en: Legal, zh: 法务意见}
    checks: [legal]
    for_each: legal.findings
    each:
      id: item.id
      value: item.severity
      labels: severities
      title: "{COALESCE(NULLIF(item.clause, '') || ' ', '')}{item.title}"
      reason: "{item.reason}"
      severity: item.severity
      doubtful: item.severity <> 'low'
      sources: item.quote
      check: item.rule
      details: {item.quote: {}}

  counsel:
    title: {en: A model's reading of the contract, zh: 模型审阅合同}
    for_each: legal.counsel.concerns
    each:
      value: item.why
      title: {en: A model's concern, zh: 模型关注点}
      doubtful: true
      sources: item.quote
      details: {item.quote: {}}

  changes:
    title: {en: Departures from the template, zh: 与模板的差异}
    for_each: legal.changes
    each:
      when: item.kind <> 'renumbered' AND NOT item.fills_blank
      value: item.quote
      reason: "“{COALESCE(item.old, '')}” → “{COALESCE(item.new, '')}”"
      title: {en: "Clause {COALESCE(item.clause, item.old_clause, '')}", zh: "条款 {COALESCE(item.clause, item.old_clause, '')}"}
      doubtful: true
      sources: {now: item.quote, before: item.old_quote}
      details: {item.old_quote: {title: {en: The template says, zh: 模板原文}}}
