# The review screen. Names and labels are the memo's own.
title: "{filing.company}"
words: reports/parts/terms.jinja
names_from: [key_figures, ratios, measures, outputs.accounts, inputs, sizing, compared, outputs.fact_names, words, roles]
labels_from: [states, opinions, scopes, options]

names:
  statements: {en: The borrower's file, zh: 借款人资料}
  further_files: {en: Further documents, zh: 补充资料}
  own_accounts: {en: The borrower's other accounts, zh: 借款人的其他账户}
  first: {en: First entry, zh: 首笔}
  last: {en: Last entry, zh: 末笔}
  date_order: {en: Order of dates, zh: 日期顺序}
  personal_bureau_query: {en: Personal bureau query, zh: 已查询个人征信}
  parties: {en: More names to screen, zh: 其他筛查对象}
  language: {en: Language, zh: 语言}
  prior: {en: A year before, zh: 上期}
  opinion: {en: Opinion, zh: 意见}
  grade: {en: Grade, zh: 评级}
  score: {en: Score, zh: 评分}
  coverage: [{en: Scorecard checked, zh: 评分表覆盖率}, percent]
  scope: {en: Scope, zh: 报表口径}
  # A form is drawn before there is a run, whose outputs name the facts.
  borrower: {en: Borrower, zh: 借款人}
  borrower_id: {en: Company code, zh: 统一社会信用代码}
  owners: {en: Owners, zh: 股东}
  guarantors: {en: Guarantors, zh: 保证人}
  loan_kind: {en: Kind of loan, zh: 贷款品种}
  security: {en: Security, zh: 担保方式}
  working_capital_loans: {en: Existing working-capital loans, zh: 现有流动资金贷款}
  existing_loans: {en: Existing loans from this bank, zh: 在本行的贷款余额}
  related_person: {en: Related person of the bank, zh: 是否为本行关系人}
  guarantee_resolution: {en: Guarantor's resolution, zh: 担保决议}
  guarantee_for_owner: {en: Guarantee for an owner, zh: 是否为股东或实际控制人担保}
  bureau_consent: {en: Consent to the bureau query, zh: 个人征信查询书面授权}
  bureau_debt: {en: Debt by the bureau, zh: 征信报告借贷余额}
  bureau_guarantees: {en: Guarantees by the bureau, zh: 征信报告对外担保余额}
  arrears: {en: Arrears, zh: 逾期金额}
  impaired_debt: {en: Non-performing debt, zh: 不良类余额}
  scheduled_debt: {en: Debt by the schedule, zh: 借款明细合计}
  own_funds: {en: Own funds, zh: 自有资金}
  other_funding: {en: Other working capital, zh: 其他渠道提供的营运资金}
  tax_revenue: {en: Revenue declared for tax, zh: 纳税申报收入}
  sales_margin: [{en: Margin on sales, zh: 销售利润率}, percent]
  cycle_days: [{en: Cycle days, zh: 营运资金周转天数}, times]
  vat_rate: [{en: VAT rate, zh: 增值税税率}, percent]
labels:
  en: English
  zh: 中文
  day_first: {en: Day first (31/12/2026), zh: 日在前（31/12/2026）}
  month_first: {en: Month first (12/31/2026), zh: 月在前（12/31/2026）}
  year_first: {en: Year first (26/12/31), zh: 年在前（26/12/31）}
  borrower: {en: Borrower, zh: 借款人}
  owner: {en: Owner, zh: 股东}
  guarantor: {en: Guarantor, zh: 保证人}
  other: {en: Other party, zh: 其他相关方}
  unmodified: {en: Unmodified, zh: 无保留意见}
  qualified: [{en: Qualified, zh: 保留意见}, warn]
  adverse: [{en: Adverse, zh: 否定意见}, bad]
  disclaimer: [{en: Disclaimer, zh: 无法表示意见}, bad]
  unaudited: [{en: Unaudited, zh: 未经审计}, warn]

# What is worked out changes by correcting what it is worked out from.
headline:
  opinion: {reason: "{basis.opinion}", correct: false}
  grade: {reason: "{basis.grade}", correct: false}
  score: {correct: false}
  scorecard.coverage: {correct: false}

groups:
  figures:
    title: {en: Key figures, zh: 关键数字}
    note: {en: "In whole {filing.currency}", zh: "以 {filing.currency} 的基本单位计"}
    for_each: figures
    each: {check: "'figure.' || key"}

  missing:
    title: {en: Still to ask for, zh: 尚缺资料}
    for_each: missing
    each: {title: "{item}", shown: "''", state: "'missing'", doubtful: false, correct: false}

  bank:
    title: {en: Bank statements, zh: 银行流水}
    for_each: bank.accounts
    each:
      check: "'bank.account_' || key"
      correct: false
      details:
        item.holder: {title: {en: Holder, zh: 户名}, correct: false}
        item.is_borrowers: {title: {en: The borrower's, zh: 属于借款人}, when: NOT item.is_borrowers, correct: false}
        item.currency: {correct: false}
        item.from: {title: {en: From, zh: 起始日}, correct: false}
        item.to: {title: {en: To, zh: 截止日}, correct: false}
        item.rows: {title: {en: Entries, zh: 笔数}, correct: false}
        item.opening: {title: {en: Opening balance, zh: 期初余额}, correct: false}
        item.credits: {title: {en: In, zh: 收入}, correct: false}
        item.debits: {title: {en: Out, zh: 支出}, correct: false}
        item.closing: {title: {en: Closing balance, zh: 期末余额}, correct: false}
        item.files: {title: {en: Files, zh: 文件}, correct: false}

  breaks:
    title: {en: Breaks in the bank statements, zh: 流水不连续之处}
    for_each: bank.breaks
    each: {title: "{item.account}", reason: "{item.reason}", state: "'broken'", labels: accounts, doubtful: false, correct: false}

  cross:
    title: {en: The books against other sources, zh: 多方数据交叉核对}
    items:
      receipts.operating:
        title: {en: Operating receipts, zh: 经营性流入}
        reason: {en: Any receipts that were left out are shown as its sources., zh: 如有已剔除的流入，列为本项的出处。}
        when: receipts.operating IS NOT UNKNOWN
        sources: bank.left_out
        correct: false
        details:
          receipts.credits: {title: {en: All receipts, zh: 流入合计}, correct: false}
          receipts.own: {title: {en: Less own accounts, zh: 减：本单位账户互转}, correct: false}
          receipts.loans: {title: {en: Less loans, zh: 减：借款}, correct: false}
          receipts.other: {title: {en: Less other, zh: 减：其他非经营流入}, correct: false}
      cross.receipts_to_revenue: {when: cross.receipts_to_revenue IS NOT UNKNOWN, correct: false}
    checks: [cross]
    results: flags

  sizing:
    title: {en: Loan sizing, zh: 贷款额度测算}
    items:
      sizing.need:
        when: sizing.need IS NOT UNKNOWN
        format: times
        correct: false
        details:
          sizing.revenue: {title: {en: Last year's revenue, zh: 上年度销售收入}, correct: false}
          sizing.margin: {correct: inputs.sales_margin}
          sizing.growth: {correct: inputs.growth}
          sizing.cycle_days: {correct: inputs.cycle_days}
      sizing.ceiling:
        when: sizing.ceiling IS NOT UNKNOWN
        format: times
        correct: false
        details:
          sizing.own_funds: {correct: inputs.own_funds}
          sizing.loans: {correct: inputs.working_capital_loans}
          sizing.other_funding: {correct: inputs.other_funding}
      facts.new_loan: {skip_missing: true, doubtful: false, correct: inputs.new_loan}
    checks: [sizing]

  screening:
    title: {en: Screening, zh: 名单筛查}
    for_each: screening.parties
    each:
      value: item.role
      title: "{item.name}"
      # With a list absent or stale, finding nothing clears nobody. A match has a check, which comes first.
      state: CASE WHEN COUNT(item.matches) > 0 THEN 'matched' WHEN screening.result = 'clear' THEN 'clear' END
      labels: {matched: [{en: Possible match, zh: 疑似命中}, bad], clear: [{en: No match, zh: 未命中}, good]}
      doubtful: false
      sources:
        borrower: CASE item.role WHEN 'borrower' THEN facts.borrower END
        owners: CASE item.role WHEN 'owner' THEN facts.owners END
        guarantors: CASE item.role WHEN 'guarantor' THEN facts.guarantors END
      details: {item.identifiers: {}}
    checks: [list_check]

  legal:
    title: {en: Lending limits and legal checks, zh: 授信限额与法定检查}
    checks: [legal]

  ratios:
    title: {en: Ratios, zh: 财务比率}
    for_each: ratios
    each:
      # A bound is shown only where the exact ratio is unknown.
      when: >-
        item IS NOT UNKNOWN AND CASE key WHEN 'debt_to_ebitda_at_most' THEN ratios.debt_to_ebitda IS UNKNOWN
        WHEN 'debt_service_cover_at_least' THEN ratios.debt_service_cover IS UNKNOWN ELSE TRUE END
      correct: false

  flags:
    title: {en: Red flags, zh: 风险信号}
    checks: [flags]
    results: flags

  measures:
    title: {en: Debt and earnings, zh: 债务与盈利指标}
    items:
      measures.debt: {correct: inputs.debt}
      measures.debt_due: {correct: inputs.debt_due}
      measures.interest: {correct: inputs.interest_expense}
      measures.depreciation: {correct: inputs.depreciation_and_amortisation}
      measures.ebitda: {correct: false, doubtful: false}
      measures.debt_service: {correct: false, doubtful: false}

  facts:
    title: {en: What the rest of the file states, zh: 其他资料所载事实}
    for_each: facts
    each: {when: "key <> 'tax_period'", skip_missing: true, correct: "inputs.{key}"}

  documents:
    title: {en: Documents, zh: 资料清单}
    for_each: documents
    each: {value: item.names, title: "{item.file}", state: item.state, labels: documents, reason: "{item.note}", correct: false}

  commentary:
    title: {en: A model's commentary, zh: 模型评述}
    items:
      commentary.summary: {title: {en: Summary, zh: 概述}, when: commentary.summary IS NOT UNKNOWN}
      commentary.strengths: {title: {en: Strengths, zh: 优势}, when: COUNT(commentary.strengths) > 0, by_model: true}
      commentary.concerns: {title: {en: Concerns, zh: 关注点}, when: COUNT(commentary.concerns) > 0, by_model: true}

  filing:
    title: {en: How the statements were read, zh: 报表口径}
    items:
      filing.period_end: {}
      filing.months: {}
      filing.currency: {}
      filing.unit: {}
      filing.scope: {}

  given:
    title: {en: What the file does not say, zh: 资料之外的信息}
    folded: true
    items:
      inputs.audit_opinion: {}
      inputs.guarantees: {when: facts.guarantees IS NULL}
      inputs.largest_customer_share: {when: facts.largest_customer_share IS NULL}
      inputs.new_loan: {when: facts.new_loan IS NULL}
      inputs.new_loan_rate: {when: facts.new_loan_rate IS NULL}
      inputs.new_loan_months: {when: facts.new_loan_months IS NULL}

  accounts:
    title: {en: Accounts, zh: 报表科目}
    folded: true
    for_each: accounts
    each:
      value: current.{item.id}
      title: "{item.name}"
      skip_missing: true
      doubtful: false
      details:
        "prior.{item.id}": {title: {en: A year before, zh: 上期}}

gates:
  review: {show: [grade]}
  sign_off: {show: [grade, opinion]}
