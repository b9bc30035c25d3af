name: credit
version: 1.0.0
title: {en: Credit due diligence, zh: 信贷尽职调查}
label: [spread.company, spread.period_end]
roles: [analyst, credit_officer]

inputs:
  statements:
    type: {list: file}
    about:
      en: "Financial statements, and whatever else there is: application, bank statements, bureau report, tax returns, schedules. Files, folders or zips"
      zh: 财务报表（必需），以及申请书、银行流水、征信报告、纳税申报表、各类明细表等。可为文件、文件夹或 zip 压缩包

  # A form shows the first few, so these are the ones that a file most often lacks.
  new_loan:
    type: number
    optional: true
    about: {en: "The loan applied for, if no application states it. In whole currency units", zh: 申请金额；资料中没有申请书时填写，以元等基本单位计}
  audit_opinion:
    type: {one_of: [unmodified, qualified, adverse, disclaimer, unaudited]}
    optional: true
    about: {en: The auditor's opinion on the statements, zh: 审计报告对报表发表的意见}
  bank_capital:
    type: number
    optional: true
    about: {en: "The lending bank's capital, for the limit on one borrower. In whole currency units", zh: 用于检查单一借款人贷款限额，以元等基本单位计}

  further_files:
    type: {list: file}
    optional: true
    about: {en: Documents that came later, zh: 后续补交的资料}
  language:
    type: {one_of: [en, zh]}
    optional: true
    about: {en: "The memo's language, if not that of the statements", zh: 报告的语言；与报表不同时填写}
  unit:
    type: text
    optional: true
    about: {en: "The unit of statements that state none, such as 万元 or thousands", zh: 报表未注明单位时填写，如万元、千元}
  currency:
    type: text
    optional: true
    about: {en: "The currency of statements that state none, such as CNY", zh: 报表未注明币种时填写，如 CNY}
  period_end:
    type: date
    optional: true
    about: {en: The closing date of statements that state none, zh: 报表未注明截止日时填写}
  revenue:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  prior_revenue:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  net_profit:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  total_assets:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  total_liabilities:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  total_equity:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  current_assets:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  current_liabilities:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}
  operating_cash_flow:
    type: number
    optional: true
    about: {en: "In whole currency units, not thousands", zh: 以元等基本单位计，不用万元}

  # What the face of the statements may not hold. Amounts are in base currency units, for the statements' period.
  debt:
    type: number
    optional: true
    about: {en: All interest-bearing debt; 0 if there is none, zh: 全部有息债务；没有则填 0}
  debt_due:
    type: number
    optional: true
    about: {en: The principal that falls due within twelve months, zh: 十二个月内到期的本金}
  interest_expense:
    type: number
    optional: true
    about: {en: The period's interest before netting any income, zh: 本期利息，不扣减利息收入}
  depreciation_and_amortisation:
    type: number
    optional: true
    about: {en: The period's charge from the notes, zh: 附注所载的本期折旧与摊销}
  guarantees:
    type: number
    optional: true
    about: {en: Guarantees given for parties outside the group, zh: 为集团以外单位提供的担保}
  largest_customer_share:
    type: number
    optional: true
    about: {en: "The largest customer's share of sales, such as 0.35", zh: 第一大客户占销售收入的比例，如 0.35}
  new_loan_rate:
    type: number
    optional: true
    about: {en: "The new loan's yearly rate, such as 0.045", zh: 新增贷款的年利率，如 0.045}
  new_loan_months:
    type: number
    optional: true
    about: {en: The months over which the new loan is repaid in equal parts, zh: 新增贷款等额偿还的月数}

  # What the rest of the file may state. A value given here stands, and is reviewed if the file has another.
  borrower:
    type: text
    optional: true
    about: {en: The borrower's name, zh: 借款人的全称}
  borrower_id:
    type: text
    optional: true
    about: {en: The borrower's company code, zh: 借款人的统一社会信用代码或注册号}
  owners:
    type: {list: text}
    optional: true
    about: {en: "The borrower's owners, each with any identifier in brackets", zh: 借款人的股东；证件号码写在名称后的括号内}
  guarantors:
    type: {list: text}
    optional: true
    about: {en: Each with any identifier in brackets, zh: 证件号码写在名称后的括号内}
  loan_kind:
    type: {one_of: [working_capital, fixed_asset]}
    optional: true
    about: {en: Only a working-capital loan is sized, zh: 仅对流动资金贷款测算额度}
  security:
    type: {one_of: [unsecured, secured]}
    optional: true
    about: {en: Whether the loan has security or a guarantee, zh: 贷款是否有抵押、质押或保证}
  sales_margin:
    type: number
    optional: true
    about: {en: "Last year's margin on sales, such as 0.10", zh: 上年度销售利润率，如 0.10}
  growth:
    type: number
    optional: true
    about: {en: "Expected growth in sales, such as 0.20", zh: 预计销售收入年增长率，如 0.20}
  cycle_days:
    type: number
    optional: true
    about: {en: The working-capital cycle in days, zh: 营运资金周转一次的天数}
  own_funds:
    type: number
    optional: true
    about: {en: The borrower's own working capital, zh: 借款人自有的营运资金}
  working_capital_loans:
    type: number
    optional: true
    about: {en: Working-capital loans from all lenders, zh: 在各家机构的流动资金贷款合计}
  other_funding:
    type: number
    optional: true
    about: {en: Working capital from other sources, zh: 其他渠道提供的营运资金}
  existing_loans:
    type: number
    optional: true
    about: {en: What the borrower already owes this bank, zh: 借款人在本行尚未偿还的贷款}
  related_person:
    type: boolean
    optional: true
    about: {en: Whether the borrower is a related person of the bank, zh: 借款人是否为本行的关系人}
  guarantee_resolution:
    type: {one_of: [shareholders, board, none]}
    optional: true
    about: {en: Who resolved on a company's guarantee, zh: 公司提供担保由哪一机构决议}
  guarantee_for_owner:
    type: boolean
    optional: true
    about: {en: Whether the borrower owns or controls the guarantor, zh: 借款人是否持股或控制保证人}
  personal_bureau_query:
    type: boolean
    optional: true
    about: {en: Whether a person's credit report was obtained, zh: 是否查询了个人信用报告}
  bureau_consent:
    type: boolean
    optional: true
    about: {en: Whether that person consented in writing, zh: 被查询人是否已书面同意}
  bureau_debt:
    type: number
    optional: true
    about: {en: Debt by the bureau's report, zh: 征信报告所载的借贷余额}
  bureau_guarantees:
    type: number
    optional: true
    about: {en: Guarantees by the bureau's report, zh: 征信报告所载的对外担保余额}
  arrears:
    type: number
    optional: true
    about: {en: Amounts past due; 0 if there are none, zh: 已逾期的金额；没有则填 0}
  impaired_debt:
    type: number
    optional: true
    about: {en: Debt classed as non-performing, zh: 被列为不良类的债务}
  scheduled_debt:
    type: number
    optional: true
    about: {en: The total of the debt schedule, zh: 借款明细表的合计数}
  tax_revenue:
    type: number
    optional: true
    about: {en: Revenue declared for tax in the last full year, zh: 最近一个完整年度纳税申报的收入}
  vat_rate:
    type: number
    optional: true
    about: {en: "The VAT in receipts, such as 0.13", zh: 银行流入所含增值税的税率，如 0.13}
  own_accounts:
    type: {list: text}
    optional: true
    about: {en: Numbers of the borrower's accounts that have no statement here, zh: 借款人名下未提供流水的账号}
  date_order:
    type: {one_of: [day_first, month_first, year_first]}
    optional: true
    about: {en: For bank statements whose dates can be read in two ways, zh: 银行流水的日期有两种读法时填写}

params:
  # Red flags
  min_current_ratio: 1.0
  min_quick_ratio: 0.7
  max_liabilities_to_assets: 0.70
  severe_liabilities_to_assets: 0.85
  max_debt_to_ebitda: 4
  max_guarantees_to_equity: 0.50
  min_interest_cover: 2
  min_debt_service_cover: 1.25
  severe_debt_service_cover: 1.0
  max_interest_to_debt: 0.20
  revenue_decline: 0.15
  growth_gap: 0.20
  max_other_receivables_to_assets: 0.10
  max_cash_and_debt_to_assets: 0.30
  max_customer_share: 0.30
  max_age_months: 18
  # The other sources, and the law
  min_receipts_to_revenue: 0.70
  vat_rate_cny: 0.13
  max_growth: 3
  max_tax_gap: 0.10
  debt_tolerance: 0.01
  schedule_tolerance: 0.10
  max_share_of_capital: 0.10
  # A complete file
  wanted_years: 3
  wanted_bank_months: 6
  interim_after_months: 6
  min_compared_months: 3
  # The scorecard. The points add up to 100.
  points_current_ratio: 12
  points_quick_ratio: 8
  points_leverage: 15
  points_debt_to_ebitda: 10
  points_interest_cover: 10
  points_debt_service_cover: 10
  points_net_loss: 15
  points_operating_cash_flow: 10
  points_revenue_decline: 10
  deduction: 5
  # Grade, review and opinion
  min_score_a: 85
  min_score_b: 70
  min_score_c: 50
  review_from_score: 60
  review_to_score: 70
  min_coverage: 0.50
  max_flags_if_favourable: 1

data:
  chart: chart.yaml
  borrower: borrower.yaml

include:
  screening: {steps: [list_check]}
fresh: [lists]
reference: [lists_date, screened_on]

language: COALESCE(inputs.language, reading.language)

steps:
  reading:
    title: {en: Sort and read the file, zh: 分类并读取资料}
    tool: borrower.read
    timeout_seconds: 3600
    with:
      files: inputs.statements
      chart: data.chart
      unit: inputs.unit
      currency: inputs.currency
      period_end: inputs.period_end
      dictionary: data.borrower
      further_files: inputs.further_files
      borrower: inputs.borrower
      owners: inputs.owners
      own_accounts: inputs.own_accounts
      date_order: inputs.date_order
    on_error: fail

  locate:
    title: {en: A model's search for unconfirmed figures, zh: 模型查找未确认的数字}
    for_each: {in: reading.doubts, key: item.key}
    agent:
      tier: fast
      prompt: prompts/locate.md
      max_tokens: 4000
      answer:
        found:
          list:
            record:
              figure:
                one_of: [revenue, prior_revenue, net_profit, total_assets, total_liabilities, total_equity,
                         current_assets, current_liabilities, operating_cash_flow]
              amount: {quoted: number}
    with:
      wanted: item.wanted
      lines: item.lines

  transcribe:
    title: {en: A model's reading of unclear pages, zh: 模型辨读不清晰的页面}
    for_each: {in: reading.pictures, key: item.key}
    agent:
      prompt: prompts/transcribe.md
      max_tokens: 4000
      answer:
        found:
          list:
            record:
              figure:
                one_of: [revenue, prior_revenue, net_profit, total_assets, total_liabilities, total_equity,
                         current_assets, current_liabilities, operating_cash_flow]
              printed: transcribed
              unit: transcribed
    with:
      wanted: item.wanted
      sheet: item.sheet

  spread:
    title: {en: Tie out the statements, zh: 报表勾稽}
    tool: statements.settle
    with:
      reading: reading
      chart: data.chart
      picks: locate
      transcripts: transcribe
      entered:
        revenue: inputs.revenue
        prior_revenue: inputs.prior_revenue
        net_profit: inputs.net_profit
        total_assets: inputs.total_assets
        total_liabilities: inputs.total_liabilities
        total_equity: inputs.total_equity
        current_assets: inputs.current_assets
        current_liabilities: inputs.current_liabilities
        operating_cash_flow: inputs.operating_cash_flow
    on_error: fail

  clarify:
    title: {en: Questions on the statements, zh: 报表疑问}
    when: spread.needs_person
    gate:
      kind: supply
      role: analyst
      reason: "{spread.question}"
      supplies: [further_files, unit, currency, period_end, revenue, prior_revenue, net_profit, total_assets,
                 total_liabilities, total_equity, current_assets, current_liabilities, operating_cash_flow]

  list_check:
    with:
      parties:
        borrower: {name: "COALESCE(file.facts.borrower, spread.company)", identifier: file.facts.borrower_id}
        owner: file.facts.owners
        guarantor: file.facts.guarantors
        party: null
        other: inputs.parties

  file:
    title: {en: Set the sources side by side, zh: 汇总各项资料}
    tool: borrower.settle
    with:
      reading: {forms: reading.forms, bank: reading.bank, documents: reading.documents, borrower: reading.borrower, questions: reading.questions}
      dictionary: data.borrower
      chart: data.chart
      periods: spread.periods
      currency: spread.currency
      given: inputs
      wanted:
        years: params.wanted_years
        bank_months: params.wanted_bank_months
        interim_after_months: params.interim_after_months
        compared_months: params.min_compared_months
    on_error: fail

  questions:
    title: {en: Questions on the file, zh: 资料疑问}
    when: file.needs_person
    gate:
      kind: supply
      role: analyst
      reason: "{file.question}"
      supplies: [further_files, borrower, borrower_id, date_order, new_loan, new_loan_rate, new_loan_months, security, growth, own_funds,
                 sales_margin, cycle_days,
                 other_funding, working_capital_loans, existing_loans, related_person, guarantee_resolution, guarantee_for_owner,
                 bureau_consent, largest_customer_share, vat_rate, guarantees, scheduled_debt, bureau_debt, bureau_guarantees,
                 arrears, impaired_debt, owners, guarantors]

  differences:
    title: {en: Values given against the file, zh: 录入值与资料不符}
    when: file.is_overridden
    gate:
      kind: confirm
      role: credit_officer
      reason: "{file.overridden}"
    with: {facts: file.facts}

  measures:
    title: {en: Debt and earnings, zh: 债务与盈利指标}
    rules: rules/measures.yaml
    with:
      now: spread.current
      months: spread.months
      inputs: inputs
      facts: file.facts
      amounts_given: [inputs.own_funds, inputs.working_capital_loans, inputs.other_funding, inputs.bank_capital, inputs.existing_loans,
                      inputs.bureau_debt, inputs.bureau_guarantees, inputs.arrears, inputs.impaired_debt, inputs.scheduled_debt,
                      inputs.tax_revenue]

  ratios:
    title: {en: Ratios, zh: 财务比率}
    rules: rules/ratios.yaml
    with: {now: spread.current, prior: spread.prior, months: spread.months, measures: measures, facts: file.facts}

  flags:
    title: {en: Red flags, zh: 风险信号}
    rules: rules/flags.yaml
    with:
      now: spread.current
      prior: spread.prior
      period_end: spread.period_end
      measures: measures
      ratios: ratios
      inputs: inputs
      facts: file.facts

  cross:
    title: {en: The books against other sources, zh: 多方数据交叉核对}
    rules: rules/cross.yaml
    with:
      facts: file.facts
      receipts: file.receipts
      tax: file.tax
      last_year: file.last_year
      currency: spread.currency
      measures: measures
      inputs: inputs

  sizing:
    title: {en: Working-capital need, zh: 营运资金需求测算}
    rules: rules/sizing.yaml
    with: {year: file.last_year, before: file.year_before, now: spread.current, measures: measures, facts: file.facts, inputs: inputs}

  legal:
    title: {en: Lending limits and legal checks, zh: 授信限额与法定检查}
    rules: rules/limits.yaml
    with:
      facts: file.facts
      has_company_guarantor: file.has_company_guarantor
      has_personal_report: file.has.personal_bureau
      inputs: inputs

  scorecard:
    title: {en: Score, zh: 评分}
    rules: rules/score.yaml
    with:
      results: flags.results
      figures: spread.figures
      tied_out: spread.tied_out
      given_values: measures.results.given_values

  rating:
    title: {en: Grade, zh: 评级}
    rules: rules/grade.yaml
    with: {score: scorecard.score, flags: flags}

  advice:
    title: {en: Opinion, zh: 意见}
    rules: rules/opinion.yaml
    with:
      scorecard: scorecard
      grade: rating.grade
      flags: flags
      debt_service: measures.debt_service
      cross: cross.tally
      loan_size: sizing.results.loan_size
      legal: legal.tally
      is_in_order: reading.in_order AND (reading.bank.reconciled OR NOT file.has.bank)

  commentary:
    title: {en: A model's commentary, zh: 模型评述}
    agent:
      prompt: prompts/commentary.md
      max_tokens: 4000
      answer: {summary: prose, strengths: {list: prose}, concerns: {list: prose}}
    # Numbers and labels only. No text of the documents may be added here, the company's name included.
    with:
      language: COALESCE(inputs.language, reading.language)
      months: spread.months
      figures:
        revenue: spread.current.revenue
        prior_revenue: spread.prior.revenue
        net_profit: spread.current.net_profit
        prior_net_profit: spread.prior.net_profit
        total_assets: spread.current.total_assets
        total_liabilities: spread.current.total_liabilities
        total_equity: spread.current.total_equity
        operating_cash_flow: spread.current.operating_cash_flow
        cash: spread.current.cash
        interest_bearing_debt: measures.debt
        interest: measures.interest
        ebitda: measures.ebitda
        period_end: spread.period_end
      ratios: ratios
      rules: flags.results
      score: scorecard.score
      grade: rating.grade

  review:
    title: {en: Review of the score, zh: 评分复核}
    after: [clarify, questions]
    when: scorecard.needs_review
    gate:
      kind: confirm
      role: credit_officer
      reason:
        en: >-
          Review the score of {scorecard.score}, with {scorecard.coverage:percent} of the scorecard checked. Review is
          forced from {params.review_from_score} to {params.review_to_score} points, or with under
          {params.min_coverage:percent} checked.
        zh: "请复核评分：{scorecard.score} 分，评分表覆盖率 {scorecard.coverage:percent}。评分在 {params.review_from_score}
          至 {params.review_to_score} 分之间，或覆盖率低于 {params.min_coverage:percent} 时，必须复核。"
    with: {scorecard: scorecard, ratios: ratios, grade: rating.grade}

  sign_off:
    title: {en: Sign-off, zh: 签批}
    after: [clarify, commentary]
    when: COALESCE(review.approved, TRUE) AND COALESCE(differences.approved, TRUE)
    gate:
      kind: sign
      role: credit_officer
      reason: {en: Sign the credit memo, zh: 签批信贷报告}
    with: {figures: spread.figures, ratios: ratios, grade: rating.grade, opinion: advice.opinion}

review: screen.yaml

outputs:
  grade: rating.grade
  score: scorecard.score
  opinion: advice.opinion
  figures: spread.figures
  ratios: ratios
  measures: measures
  scorecard: scorecard
  basis: {grade: rating.basis, opinion: advice.basis}
  flags: flags.results
  commentary: commentary
  screening: list_check
  filing:
    company: spread.company
    currency: spread.currency
    unit: spread.unit
    scope: spread.scope
    period_end: spread.period_end
    prior_period_end: spread.prior_period_end
    months: spread.months
    tied_out: spread.tied_out
  current: spread.current
  prior: spread.prior
  accounts: spread.accounts
  statements: spread.statements
  coverage: spread.coverage
  periods: spread.periods
  documents: reading.documents
  missing: file.missing
  facts: file.facts
  fact_names: file.names
  bank: reading.bank
  receipts: file.receipts
  tax: file.tax
  cross: cross
  sizing: sizing
  legal: legal
  inputs: inputs
  params: params

# A waived check keeps its result, and the memo says who waived it and why. It never brings back a withheld grade.
waivers: {role: credit_officer, checks: ["*"]}

# A key figure stands in several outputs, so its correction goes in before the statements are tied out.
corrections:
  figures.revenue: revenue
  figures.prior_revenue: prior_revenue
  figures.net_profit: net_profit
  figures.total_assets: total_assets
  figures.total_liabilities: total_liabilities
  figures.total_equity: total_equity
  figures.current_assets: current_assets
  figures.current_liabilities: current_liabilities
  figures.operating_cash_flow: operating_cash_flow
  current.revenue: revenue
  current.net_profit: net_profit
  current.total_assets: total_assets
  current.total_liabilities: total_liabilities
  current.total_equity: total_equity
  current.current_assets: current_assets
  current.current_liabilities: current_liabilities
  current.operating_cash_flow: operating_cash_flow
  prior.revenue: prior_revenue

# What a spread made by hand must hold for a shadow round.
workbook:
  cells:
    revenue: figures.revenue.value
    net_profit: figures.net_profit.value
    total_assets: figures.total_assets.value
    total_liabilities: figures.total_liabilities.value
    total_equity: figures.total_equity.value
    current_assets: figures.current_assets.value
    current_liabilities: figures.current_liabilities.value
    operating_cash_flow: figures.operating_cash_flow.value
    current_ratio: ratios.current_ratio
    grade: grade
  decimals: 2
  names:
    revenue: [Revenue, 营业收入]
    net_profit: [Net profit, 净利润]
    total_assets: [Total assets, 资产总计]
    total_liabilities: [Total liabilities, 负债合计]
    total_equity: [Total equity, 所有者权益合计]
    current_assets: [Current assets, 流动资产合计]
    current_liabilities: [Current liabilities, 流动负债合计]
    operating_cash_flow: [Operating cash flow, 经营活动现金流量净额]
    current_ratio: [Current ratio, 流动比率]
    grade: [Grade, 信用等级]

tests:
  grades: [grade, opinion]

reports: [reports/memo.html, reports/memo.md, reports/memo.docx, reports/memo.pdf, reports/spread.xlsx.jinja]
