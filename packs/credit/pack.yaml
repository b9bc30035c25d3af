name: credit
version: 1.0.0
title: {en: Credit due diligence, zh: 信贷尽职调查}
label: [spread.company, spread.period_end]
roles: [analyst, credit_officer]

inputs:
  statements:
    type: {list: file}
    about: "The borrower's file, as files, folders or zips. It must have financial statements"
  further_files: {type: {list: file}, optional: true, about: Documents that came later}
  language: {type: {one_of: [en, zh]}, optional: true, about: "The memo's language, if not that of the statements"}
  unit: {type: text, optional: true, about: "The unit of statements that state none, such as 万元 or thousands"}
  currency: {type: text, optional: true, about: "The currency of statements that state none, such as CNY"}
  period_end: {type: date, optional: true, about: The closing date of statements that state none}
  revenue: {type: number, optional: true, about: In base currency units}
  prior_revenue: {type: number, optional: true, about: In base currency units}
  net_profit: {type: number, optional: true, about: In base currency units}
  total_assets: {type: number, optional: true, about: In base currency units}
  total_liabilities: {type: number, optional: true, about: In base currency units}
  total_equity: {type: number, optional: true, about: In base currency units}
  current_assets: {type: number, optional: true, about: In base currency units}
  current_liabilities: {type: number, optional: true, about: In base currency units}
  operating_cash_flow: {type: number, optional: true, about: In base currency units}

  # What the face of the statements may not hold. Amounts are in base currency units, for the statements' period.
  debt: {type: number, optional: true, about: All interest-bearing debt; 0 if there is none}
  debt_due: {type: number, optional: true, about: The principal that falls due within twelve months}
  interest_expense: {type: number, optional: true, about: The period's interest before netting any income}
  depreciation_and_amortisation: {type: number, optional: true, about: The period's charge from the notes}
  guarantees: {type: number, optional: true, about: Guarantees given for parties outside the group}
  largest_customer_share: {type: number, optional: true, about: "The largest customer's share of sales, such as 0.35"}
  audit_opinion:
    type: {one_of: [unmodified, qualified, adverse, disclaimer, unaudited]}
    optional: true
    about: The auditor's opinion on the statements
  new_loan: {type: number, optional: true, about: The loan applied for}
  new_loan_rate: {type: number, optional: true, about: "Its yearly rate, such as 0.045"}
  new_loan_months: {type: number, optional: true, about: The months over which it is repaid in equal parts}

  # What the rest of the file may state. A value given here stands, and is reviewed if the file has another.
  borrower: {type: text, optional: true, about: The borrower's name}
  borrower_id: {type: text, optional: true, about: Its company code}
  owners: {type: {list: text}, optional: true, about: "Its owners, each with any identifier in brackets"}
  guarantors: {type: {list: text}, optional: true, about: "Its guarantors, likewise"}
  loan_kind: {type: {one_of: [working_capital, fixed_asset]}, optional: true, about: Only a working-capital loan is sized}
  security: {type: {one_of: [unsecured, secured]}, optional: true, about: Whether the loan has security or a guarantee}
  sales_margin: {type: number, optional: true, about: "Last year's margin on sales, such as 0.10"}
  growth: {type: number, optional: true, about: "Expected growth in sales, such as 0.20"}
  cycle_days: {type: number, optional: true, about: The working-capital cycle in days}
  own_funds: {type: number, optional: true, about: The borrower's own working capital}
  working_capital_loans: {type: number, optional: true, about: Working-capital loans from all lenders}
  other_funding: {type: number, optional: true, about: Working capital from other sources}
  bank_capital: {type: number, optional: true, about: The lending bank's capital}
  existing_loans: {type: number, optional: true, about: What the borrower already owes this bank}
  related_person: {type: boolean, optional: true, about: Whether the borrower is a related person of the bank}
  guarantee_resolution: {type: {one_of: [shareholders, board, none]}, optional: true, about: Who resolved on a company's guarantee}
  guarantee_for_owner: {type: boolean, optional: true, about: Whether the borrower owns or controls the guarantor}
  personal_bureau_query: {type: boolean, optional: true, about: Whether a person's credit report was obtained}
  bureau_consent: {type: boolean, optional: true, about: Whether that person consented in writing}
  bureau_debt: {type: number, optional: true, about: Debt by the bureau's report}
  bureau_guarantees: {type: number, optional: true, about: Guarantees by the bureau's report}
  arrears: {type: number, optional: true, about: Amounts past due; 0 if there are none}
  impaired_debt: {type: number, optional: true, about: Debt classed as non-performing}
  scheduled_debt: {type: number, optional: true, about: The total of the debt schedule}
  tax_revenue: {type: number, optional: true, about: Revenue declared for tax in the last full year}
  vat_rate: {type: number, optional: true, about: "The VAT in receipts, such as 0.13"}
  own_accounts: {type: {list: text}, optional: true, about: Numbers of the borrower's accounts that have no statement here}
  date_order: {type: {one_of: [day_first, month_first, year_first]}, optional: true, about: For bank statements that do not show it}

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

reports: [reports/memo.html, reports/memo.md, reports/memo.docx, reports/memo.pdf, reports/spread.xlsx.jinja]
