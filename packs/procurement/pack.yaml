name: procurement
version: 1.0.0
title: {en: Procurement approval, zh: 采购审批}
label: [inputs.id, inputs.supplier, inputs.amount, inputs.currency]
roles: [buyer, requester, lawyer, manager, budget_owner, director, executive, controller]

# The seven fields after `id` are needed. They are optional here so that a request which lacks some is returned, not refused.
inputs:
  id:
    type: text
    optional: true
    class: internal
    about: {en: "The request's number; in a batch, the file's name and the row", zh: 申请编号；批量提交时为文件名和行号}
  date:
    type: date
    optional: true
    about: {en: The date of the request, zh: 申请日期}
  requester:
    type: text
    optional: true
    about: {en: "Who wants it, by their user name if they have one", zh: 申请人；有用户名的请填用户名}
  cost_centre:
    type: text
    optional: true
    about: {en: Whose budget pays, zh: 由哪个预算支付}
  supplier:
    type: text
    optional: true
    about: {en: As the supplier table names it, zh: 与供应商名录中的名称一致}
  category:
    type: text
    optional: true
    about: {en: The kind of goods or service, zh: 货物或服务的类别}
  amount:
    type: number
    optional: true
    about: {en: "With tax; for each month if `term_months` is given; negative for a refund", zh: 含税；填写期限时为每月金额；退款为负数}
  currency:
    type: text
    optional: true
    about: {en: A code such as USD or CNY, zh: 币种代码，如 USD、CNY}
  term_months:
    type: number
    optional: true
    about: {en: For how many months the amount is paid, zh: 该金额支付的月数}
  renewals:
    type: number
    optional: true
    about: {en: How many further terms the contract allows, zh: 合同允许续期的次数}
  item:
    type: text
    optional: true
    about: {en: As the tables of prices and stock name it, zh: 与价格表和库存表中的名称一致}
  quantity:
    type: number
    optional: true
    about: {en: How many of the item, zh: 物品的数量}
  bank_account:
    type: text
    optional: true
    about: {en: The account to be paid, zh: 收款账户}
  sole_source:
    type: text
    optional: true
    about: {en: Why only this supplier will do, zh: 只能选用该供应商的理由}
  over_budget_reason:
    type: text
    optional: true
    about: {en: Why it should go ahead although the budget is short, zh: 预算不足仍需采购的理由}
  repeat_confirmed: {type: boolean, optional: true, about: Set by whoever confirms that a duplicate is a new purchase}
  language:
    type: {one_of: [en, zh]}
    optional: true
    about: {en: The language of reasons and reports, zh: 理由和报告的语言}

  contract:
    type: {list: file}
    optional: true
    about: {en: The contract and its annexes, zh: 合同及其附件}
  template:
    type: {list: file}
    optional: true
    about: {en: The approved template that the contract should match, zh: 合同应符合的已批准模板}
  quotes:
    type: {list: file}
    optional: true
    about: {en: "A file for each quote, or one table of them", zh: 每份报价一个文件，或一张汇总表}
  message:
    type: file
    optional: true
    about: {en: "The request in words, from which a model takes the fields that are not given", zh: 申请原文；未填写的字段由模型从中提取}

  budgets: {type: file, optional: true, about: "cost_centre, currency, budget, spent"}
  suppliers: {type: file, optional: true, about: "supplier, group, status"}
  blocked: {type: file, optional: true, about: "supplier, bank_account"}
  rates: {type: file, optional: true, about: "currency, date, rate"}
  prices: {type: file, optional: true, about: "item, date, currency, unit_price"}
  stock: {type: file, optional: true, about: "item, quantity"}

row_id: id
for_whom: [requester]
recused: facts.supplier.interested
fresh: [suppliers, blocked, lists]
reference: [budgets, rates, prices, stock, template, lists_date, screened_on]
reference_hidden_from: [requester]
headings:
  id: [request id, 申请编号, 单号]
  date: [request date, 日期, 申请日期]
  requester: [requestor, requested by, 申请人]
  cost_centre: [cost center, 成本中心]
  supplier: [vendor, 供应商]
  category: [类别, 品类, 采购类别]
  amount: [金额, 含税金额]
  currency: [币种, 货币]

params:
  base_currency: USD
  # A rolling total at or above this goes to Legal. All amounts here are in the base currency.
  legal_limit: 5000
  window_days: 30
  # Which party we are in a contract: our name, or a role. `--set side=` overrides it for one request.
  our_side: buyer
  # A purchase of at least this share of the limit is "just under" it.
  near_limit: 0.80
  sensitive_categories: [legal services, personal data processing, hazardous materials, 法律服务, 个人信息处理, 危险化学品]
  # In lower case. Purchases have nothing in common because their requester, cost centre or category is one of these.
  placeholders: [unknown, unspecified, uncategorised, uncategorized, none, n/a, na, "-", 未知, 未分类, 无]
  # The authority matrix: the most that each may approve.
  manager_limit: 10000
  director_limit: 100000
  # How far a request may exceed what is left of the budget and still be the budget owner's to approve.
  grey_overrun: 0.10
  rate_max_age_days: 31
  min_supplier_score: 60
  account_change_days: 30
  price_rise: 0.10
  quotes_from: 25000
  quotes_needed: 3

data:
  words: words.yaml

language: COALESCE(inputs.language, 'en')

optional_connections: [erp]
tools:
  erp.budget:
    connection: erp
    name: budget
    version: "1"
    description: Gives a cost centre's budget, and what is spent or committed apart from the orders that came from here.
    parameters: {cost_centre: text, date: date}
    returns: {record: {currency: text, budget: number, spent: number, period: text}}
  erp.order:
    connection: erp
    name: order
    version: "1"
    description: Places an order.
    parameters:
      reference: text
      date: date
      cost_centre: text
      supplier: text
      category: text
      amount: number
      currency: text
      bank_account: {type: text, optional: true}
    returns: {record: {order: text}}

# Legal's review is the contract pack's own. The fast lane never comes to it.
include:
  contract:
    steps: [reading, checking]
    when: [inputs.contract IS NOT NULL, screening.lane = 'full']
  # Its inputs, thresholds and dictionary. The look-up screens the supplier, which saves each request a step.
  screening: {steps: []}

knowledge:
  precedents: {base: precedents, optional: true, about: Earlier decisions of our lawyers}

steps:
  # ---- The request

  wording:
    title: {en: Read the message, zh: 读取申请原文}
    when: inputs.message IS NOT NULL
    tool: procurement.words
    with: {file: inputs.message}
    on_error: fail

  stated:
    title: {en: Fields from the message, zh: 从原文提取字段}
    when: inputs.message IS NOT NULL
    agent:
      tier: fast
      prompt: prompts/fields.md
      max_tokens: 1000
      answer:
        date: {list: {quoted: date}}
        cost_centre: {list: {quoted: text}}
        supplier: {list: {quoted: text}}
        category: {list: {quoted: text}}
        amount: {list: {quoted: number}}
        currency: {list: {quoted: text}}
        term_months: {list: {quoted: number}}
    with: {message: wording}

  request:
    title: {en: Check the request, zh: 核对申请}
    tool: procurement.request
    with:
      given:
        id: inputs.id
        date: inputs.date
        requester: inputs.requester
        cost_centre: inputs.cost_centre
        supplier: inputs.supplier
        category: inputs.category
        amount: inputs.amount
        currency: inputs.currency
        term_months: inputs.term_months
        renewals: inputs.renewals
        item: inputs.item
        quantity: inputs.quantity
        bank_account: inputs.bank_account
      stated: stated
      currencies: data.words.tables.currencies

  erp_budget:
    title: {en: The budget in the ERP, zh: ERP 预算}
    when: request.complete
    tool: erp.budget
    with: {cost_centre: request.cost_centre, date: request.date}
    mandatory: false

  facts:
    title: {en: Look up the reference tables, zh: 查询基础数据}
    tool: procurement.look_up
    with:
      request: request
      base_currency: params.base_currency
      rate_max_age_days: params.rate_max_age_days
      sensitive_categories: params.sensitive_categories
      erp_budget: erp_budget
      budgets: inputs.budgets
      suppliers: inputs.suppliers
      blocked: inputs.blocked
      rates: inputs.rates
      prices: inputs.prices
      stock: inputs.stock
      words: data.words.tables
      lists: inputs.lists
      parties: inputs.parties
      dictionary: CASE WHEN inputs.blocked IS UNKNOWN AND inputs.lists IS UNKNOWN THEN NULL ELSE data.dictionary END
      threshold: params.match_threshold
      max_age_days: params.list_max_age_days
      lists_date: inputs.lists_date
      today: COALESCE(inputs.screened_on, today)
    on_error: fail

  value:
    title: {en: Value over the whole term, zh: 全期总额}
    rules: rules/value.yaml
    with:
      request: {complete: request.complete, amount: request.amount, term_months: request.term_months, renewals: request.renewals}
      rate: facts.rate
      budget: {rate: facts.budget.rate, amount: facts.budget.amount, spent: facts.budget.spent, committed: facts.budget.committed}
      blocked: facts.supplier.blocked

  # ---- What other requests have done. No call stands between these steps, so they share one transaction.

  earlier:
    title: {en: Equal requests, zh: 相同申请}
    after: [value]
    when: request.date || request.keys.requester || request.keys.supplier || request.amount IS NOT UNKNOWN
    tool: register.add
    with:
      register: "'procurement requests'"
      key: request.date || '|' || request.keys.requester || '|' || request.keys.supplier || '|' || request.amount
      amount: "0"
      date: request.date
      note: request.id

  reservation:
    title: {en: Reserve the budget, zh: 预占预算}
    when:
      - value.spends
      - &is_new NOT earlier.outside_batch OR COALESCE(inputs.repeat_confirmed, FALSE)
      - value.charged + value.room IS NOT UNKNOWN
    tool: register.reserve
    with:
      register: &budgets "'procurement budgets'"
      key: facts.budget.account
      amount: value.charged
      limit: value.room
      date: request.date

  by_supplier:
    title: {en: Total with the supplier's group, zh: 同一供应商集团累计}
    when: [value.counts, *is_new]
    tool: register.add
    with:
      register: "'procurement by supplier, ' || facts.base_currency"
      key: facts.supplier.group_key
      amount: value.base
      date: request.date
      days: params.window_days
      around: true
      note: request.id

  by_buyer:
    title: {en: The requester's small purchases there, zh: 申请人在该供应商的小额采购累计}
    when: [value.counts, *is_new, value.base < params.legal_limit]
    tool: register.add
    with:
      register: "'procurement by requester and supplier, ' || facts.base_currency"
      key: request.keys.requester || '|' || facts.supplier.group_key
      amount: value.base
      date: request.date
      days: params.window_days
      around: true

  by_requester:
    title: {en: The requester's total in the category, zh: 申请人同类采购累计}
    when:
      - value.counts
      - *is_new
      - &has_category request.keys.category NOT IN (params.placeholders)
      - request.keys.requester NOT IN (params.placeholders)
    tool: register.add
    with:
      register: "'procurement by requester and category, ' || facts.base_currency"
      key: request.keys.requester || '|' || request.keys.category
      amount: value.base
      date: request.date
      days: params.window_days
      around: true
      note: request.id

  by_centre:
    title: {en: The cost centre's total in the category, zh: 成本中心同类采购累计}
    when: [value.counts, *is_new, *has_category, request.keys.cost_centre NOT IN (params.placeholders)]
    tool: register.add
    with:
      register: "'procurement by cost centre and category, ' || facts.base_currency"
      key: request.keys.cost_centre || '|' || request.keys.category
      amount: value.base
      date: request.date
      days: params.window_days
      around: true
      note: request.id

  links:
    title: {en: Linked requests, zh: 关联申请}
    after: [reservation, by_buyer]
    tool: procurement.link
    with:
      request: request.fingerprint
      equal: earlier
      totals:
        - CASE WHEN by_supplier.total >= params.legal_limit THEN by_supplier END
        - CASE WHEN by_requester.total >= params.legal_limit THEN by_requester END
        - CASE WHEN by_centre.total >= params.legal_limit THEN by_centre END

  # ---- Three opinions

  finance:
    title: {en: Finance, zh: 财务意见}
    after: [links]
    rules: rules/finance.yaml
    with:
      complete: request.complete
      defects: request.defects
      base_currency: facts.base_currency
      base: value.base
      charged: value.charged
      room: value.room
      currency: facts.budget.currency
      reserved: reservation.reserved
      held: reservation.total

  sourcing:
    title: {en: Sourcing, zh: 采购意见}
    rules: rules/sourcing.yaml
    with:
      base: value.base
      supplier:
        screened: facts.supplier.screened
        blocked: facts.supplier.blocked
        has_list: facts.supplier.has_list
        lists_sound: facts.supplier.lists_sound
        resembles: facts.supplier.resembles
        approved: facts.supplier.approved
        status: facts.supplier.status
      repeats: earlier.outside_batch
      equal: links.equal.id
      linked: links.linked.id
      by_supplier: {total: by_supplier.total, entries: by_supplier.entries}
      by_requester: {total: by_requester.total, entries: by_requester.entries}
      by_centre: {total: by_centre.total, entries: by_centre.entries}
      by_buyer: {total: by_buyer.total, entries: by_buyer.entries, day_total: by_buyer.day_total, day_entries: by_buyer.day_entries}

  offers:
    title: {en: Read the quotes, zh: 读取报价}
    when: inputs.quotes IS NOT NULL
    tool: procurement.quotes
    with: {files: inputs.quotes, supplier: request.supplier, words: data.words.quotes}
    on_error: fail

  diligence:
    title: {en: "Sourcing: supplier, price and quotes", zh: 采购意见：供应商、价格与报价}
    when: >-
      facts.supplier.has_details OR inputs.bank_account IS NOT NULL OR inputs.item IS NOT NULL OR inputs.quotes IS NOT NULL
      OR COALESCE(sourcing.needs_quotes, FALSE)
    rules: rules/diligence.yaml
    with:
      request: request
      total: value.total
      supplier: facts.supplier
      last_price: facts.last_price
      in_stock: facts.in_stock
      offers: offers
      needs_quotes: sourcing.needs_quotes
      sole_source: inputs.sole_source

  comparing:
    title: {en: Compare with the template, zh: 与模板比对}
    when: inputs.contract IS NOT NULL
    tool: contract.compare
    with: {files: inputs.contract, template: inputs.template, blanks: data.blanks}
    on_error: fail

  screening:
    title: {en: Whether Legal must review it, zh: 是否需要法务审查}
    rules: rules/lane.yaml
    with:
      rolling: sourcing.rolling
      has_contract: inputs.contract IS NOT NULL
      unchanged: comparing.unchanged
      established: facts.supplier.approved
      sensitive: facts.sensitive
      is_new: *is_new

  reading:
    with: {side: "COALESCE(inputs.side, params.our_side)"}

  checking:
    with: {language: "COALESCE(inputs.language, 'en')"}

  # A contract that is too long to be read whole goes to a lawyer.
  contract_text:
    title: {en: The contract's text, zh: 合同全文}
    when: checking IS NOT NULL
    for_each: inputs.contract
    tool: procurement.words
    with: {file: item}
    on_error: not_checked
    mandatory: false

  earlier_rulings:
    title: {en: Precedents, zh: 先例}
    when: checking IS NOT NULL
    tool: precedents.search
    with: {query: "request.category || ' ' || COALESCE(reading.title, '')", top: "3"}
    mandatory: false

  counsel:
    title: {en: A model's reading of the contract, zh: 模型审阅合同}
    when: COUNT(contract_text) IS NOT UNKNOWN
    agent:
      prompt: prompts/counsel.md
      max_tokens: 1500
      answer:
        risk: {one_of: [low, medium, high]}
        concerns: {list: {record: {quote: {quoted: text}, why: prose}}}
        precedents: {list: cited}
      invariants:
        - {require: "answer.risk = 'low' OR COUNT(answer.concerns) > 0", reason: A risk above low needs a quote that shows it.}
    with:
      contract: contract_text
      already_found: checking.findings.title
      precedents: earlier_rulings.passages
      language: COALESCE(inputs.language, 'en')

  legal:
    title: {en: Legal, zh: 法务意见}
    rules: rules/legal.yaml
    with:
      lane: screening.lane
      has_contract: inputs.contract IS NOT NULL
      severities: checking.findings.severity
      judged: counsel.risk
      knows_our_side: NOT reading.needs_side

  # ---- The decision

  decision:
    title: {en: Decision table, zh: 决策表}
    rules: rules/decision.yaml
    with:
      complete: request.complete
      blocked: facts.supplier.blocked
      risk: legal.risk
      overrun: finance.overrun
      has_reason: inputs.over_budget_reason IS NOT NULL
      sole_source: inputs.sole_source IS NOT NULL
      objections: sourcing.tally.failed_high + COALESCE(diligence.tally.failed_high, 0)
      remarks: sourcing.tally.fail + COALESCE(diligence.tally.fail, 0)
      is_new: *is_new
      unchecked: finance.tally.not_checked + sourcing.tally.not_checked
      raised:
        - CASE WHEN NOT request.complete THEN 'incomplete' END
        - CASE WHEN earlier.outside_batch THEN 'duplicate' END
        - CASE WHEN sourcing.results.split = 'fail' THEN 'split' END
        - CASE WHEN request.amount < 0 THEN 'refund' END
        - CASE WHEN finance.status = 'over' THEN 'over_budget' END
        - CASE WHEN facts.supplier.blocked THEN 'blocked' WHEN NOT facts.supplier.approved THEN 'supplier_not_approved' END
        - CASE WHEN sourcing.results.screening = 'fail' THEN 'possible_match' END
      also_raised: diligence.flags

  authority:
    title: {en: Authority matrix, zh: 审批权限表}
    rules: rules/authority.yaml
    with: {rolling: sourcing.rolling, route: decision.route}

  # ---- People, one after another. A rejection or an expiry at any gate ends the request.

  completion:
    title: {en: Returned to the requester, zh: 退回申请人}
    when: decision.route = 'returned'
    gate:
      kind: supply
      role: requester
      reason: {en: "Put these right: {request.defects}.", zh: "请补正：{request.defects}。"}
      supplies: [date, requester, cost_centre, supplier, category, amount, currency, term_months, renewals, quantity]
      expire_after: 30d

  repeat_check:
    title: {en: A repeated request, zh: 重复申请确认}
    when: [request.complete, earlier.outside_batch]
    gate:
      kind: confirm
      role: buyer
      reason:
        en: It equals {links.equal.id} in date, requester, supplier and amount. Approve only if it is a new purchase.
        zh: 本申请与 {links.equal.id} 的日期、申请人、供应商和金额相同。确属另一笔采购时方可批准。
      confirms: repeat_confirmed
      expire_after: 30d

  explanation:
    title: {en: Reason for going over budget, zh: 超预算理由}
    when: [decision.route = 'needs_reason', &is_wanted "COALESCE(repeat_check.approved, TRUE)"]
    gate:
      kind: supply
      role: requester
      reason:
        en: It is {facts.budget.currency} {finance.over_by:amount} over what is left of the budget. Say why it should go ahead.
        zh: 超出可用预算 {facts.budget.currency} {finance.over_by:amount}，请说明理由。
      supplies: [over_budget_reason]
      expire_after: 30d

  legal_review:
    title: {en: A lawyer's decision, zh: 律师意见}
    after: [completion, explanation]
    when: ["decision.route NOT IN ('returned', 'needs_reason', 'blocked')", *is_wanted, legal.needs_lawyer]
    gate:
      kind: decide
      role: lawyer
      reason: "{legal.basis}"
      remind_after: 2d
      expire_after: 20d
    with:
      risk: legal.risk
      findings: checking.findings.title
      concerns: counsel.concerns.why.text
      supplier: request.supplier
      category: request.category
      amount: value.total
      currency: request.currency

  approval:
    title: {en: Approval, zh: 审批}
    when: ["decision.route NOT IN ('returned', 'needs_reason')", *is_wanted, "COALESCE(legal_review.approved, TRUE)"]
    gate:
      kind: sign
      role: executive
      role_from: authority.approver
      reason:
        en: "{request.currency} {value.total:amount} to {request.supplier}. {decision.basis}"
        zh: "向 {request.supplier} 采购 {request.currency} {value.total:amount}。{decision.basis}"
      stake: sourcing.rolling
      standing: true
      standing_when: screening.lane = 'fast' AND decision.route = 'standard'
      # A card shows none of the opinions, so anything but the standard route needs a signature.
      chat: decision.route = 'standard'
      remind_after: 2d
      escalate: {after: 5d, to: executive}
      expire_after: 10d
    with: &order
      reference: request.id
      date: request.date
      cost_centre: request.cost_centre
      supplier: request.supplier
      category: request.category
      amount: value.total
      currency: request.currency
      bank_account: request.bank_account

  # ---- After approval

  overspend:
    title: {en: Commit the overspend, zh: 计入超预算支出}
    when: COALESCE(approval.approved, FALSE) AND finance.status = 'over'
    tool: register.add
    with: {register: *budgets, key: facts.budget.account, amount: value.charged, date: request.date}

  placing:
    title: {en: Hand the order to the ERP, zh: 向 ERP 下单}
    when: value.spends
    tool: erp.order
    with: *order
    approved_by: approval
    on_error: ask

keep_entries_when: approval.approved

review: screen.yaml

outputs:
  id: request.id
  lane: screening.lane
  route: decision.route
  approver: authority.approver
  flags: decision.flags
  outcome: >-
    CASE WHEN COALESCE(approval.approved, FALSE) THEN 'approved'
    WHEN COALESCE(approval.expired, legal_review.expired, explanation.expired, repeat_check.expired, completion.expired, FALSE) THEN 'expired'
    ELSE 'rejected' END
  request:
    date: request.date
    requester: request.requester
    cost_centre: request.cost_centre
    supplier: request.supplier
    category: request.category
    amount: request.amount
    currency: request.currency
    total: value.total
    base: value.base
    base_currency: facts.base_currency
    bank_account: request.bank_account
    sole_source: inputs.sole_source
    over_budget_reason: inputs.over_budget_reason
  defects: request.defects
  budget:
    status: finance.status
    account: facts.budget.account
    currency: facts.budget.currency
    amount: facts.budget.amount
    spent: facts.budget.spent
    committed: facts.budget.committed
    available: finance.available
    charged: value.charged
    reserved: COALESCE(reservation.reserved, FALSE)
  split: {rank: sourcing.rank, basis: sourcing.basis, total: sourcing.rolling, linked: links.linked}
  legal: {risk: legal.risk, basis: legal.basis, findings: checking.findings, counsel: counsel, changes: comparing.changes}
  decision: {row: decision.row, basis: decision.basis, is_clear: decision.is_clear}
  order:
    idempotency_key: CASE WHEN COALESCE(approval.approved, FALSE) AND value.spends THEN links.key END
    number: placing.order

wording: [legal.findings.title, legal.findings.reason, legal.findings.fallback]

# Otherwise a requester could choose their own lane and approver, or have the ERP place a second order.
correct_inputs_only: true
final_once_written: true
corrections:
  id: id
  request.date: date
  request.requester: requester
  request.cost_centre: cost_centre
  request.supplier: supplier
  request.category: category
  request.amount: amount
  request.currency: currency
  request.bank_account: bank_account

# Nobody can waive a blocked supplier or an incomplete request.
waivers: {role: controller, checks: ["*"], except: [supplier_not_blocked, request_complete]}

tests:
  grades: [lane, route, approver]

reports: [reports/card.html, reports/approval.html, reports/order.json.jinja, reports/change.json.jinja]
overview:
  outputs: [id, request, budget, split, flags, outcome]
  reports: [reports/overview.html, reports/overview.xlsx.jinja]
