# The review screen. Names and labels are the memo's own.
title: "{filing.company}"
words: reports/parts/terms.jinja
names_from: [key_figures, ratios, measures, outputs.accounts, inputs, sizing, compared, outputs.fact_names, words, roles]
labels_from: [states, opinions, scopes, options]

names:
  statements: {en: The borrower's file, zh: 借款人资料}
  further_files: {en: Further documents, zh: 补充资料}
  own_accounts: {en: The borrower's other accounts, zh: 借款人的其他账户}
  date_order: {en: Order of dates, zh: 日期顺序}
  personal_bureau_query: {en: Personal bureau query, zh: 已查询个人征信}
  language: {en: Language, zh: 语言}
  prior: {en: A year before, zh: 上期}
  opinion: {en: Opinion, zh: 意见}
  grade: {en: Grade, zh: 评级}
  score: {en: Score, zh: 评分}
  coverage: [{en: Scorecard checked, zh: 评分表覆盖率}, percent]
  scope: {en: Scope, zh: 报表口径}
labels:
  en: English
  zh: 中文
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

  flags:
    title: {en: Red flags, zh: 风险信号}
    checks: [flags]
    results: flags

  ratios:
    title: {en: Ratios, zh: 财务比率}
    for_each: ratios
    each:
      # A bound is shown only where the exact ratio is unknown.
      when: >-
        item IS NOT UNKNOWN AND CASE key WHEN 'debt_to_ebitda_at_most' THEN ratios.debt_to_ebitda IS UNKNOWN
        WHEN 'debt_service_cover_at_least' THEN ratios.debt_service_cover IS UNKNOWN ELSE TRUE END
      correct: false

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
    each: {skip_missing: true, correct: "inputs.{key}"}

  cross:
    title: {en: The books against other sources, zh: 多方数据交叉核对}
    checks: [cross]

  sizing:
    title: {en: Working-capital need, zh: 营运资金需求测算}
    items:
      sizing.need: {when: sizing.need IS NOT UNKNOWN, correct: false}
      sizing.ceiling: {when: sizing.ceiling IS NOT UNKNOWN, correct: false}
    checks: [sizing]

  legal:
    title: {en: Lending limits and legal checks, zh: 授信限额与法定检查}
    checks: [legal, list_check]

  documents:
    title: {en: Documents, zh: 资料清单}
    for_each: documents
    each: {value: item.names, title: "{item.file}", state: item.state, labels: documents, reason: "{item.note}", correct: false}

  missing:
    title: {en: Still to ask for, zh: 尚缺资料}
    for_each: missing
    each: {title: {en: Missing, zh: 缺少}, correct: false}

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
    title: {en: What the statements do not say, zh: 报表之外的信息}
    folded: true
    items:
      inputs.audit_opinion: {}
      inputs.guarantees: {}
      inputs.largest_customer_share: {}
      inputs.new_loan: {}
      inputs.new_loan_rate: {}
      inputs.new_loan_months: {}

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
