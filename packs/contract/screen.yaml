# The review screen. Labels are the reports' own.
title: "{title}"
words: reports/parts/review.jinja
names_from: [roles]
labels_from: [severities, decisions, bases, types, laws, kinds, against]

names:
  contract: {en: Contract, zh: 合同}
  side: {en: Our side, zh: 我方}
  type: {en: Type of contract, zh: 合同类型}
  language: {en: Language, zh: 语言}
  governing_law: {en: Governing law, zh: 适用法律}
  signing_date: {en: Date of signing, zh: 签订日期}
  region: {en: Place of work, zh: 工作地点}
  prime_rates: {en: Loan prime rates, zh: 贷款市场报价利率}
  minimum_wages: {en: Minimum wages, zh: 最低工资标准}
  previous: {en: Review of the earlier draft, zh: 上一稿的审查}
  previous_draft: {en: Previous draft, zh: 上一稿}
  template: {en: Template, zh: 范本}
  colleagues: {en: Our own people, zh: 我方人员}
  quote: {en: The contract says, zh: 合同原文}
  reason: {en: Reason, zh: 理由}
  severity: {en: Severity, zh: 风险等级}
  basis: {en: Basis, zh: 依据类型}
  law: {en: Law, zh: 法律依据}
  fallback: {en: Our positions, zh: 谈判立场}
  note: {en: To the other side, zh: 对外意见}
  old: {en: Words to strike, zh: 删除}
  new: {en: Proposed wording, zh: 建议措辞}
labels:
  en: English
  zh: 中文
  governing_law.other: {en: Not PRC law, zh: 非中国法律}

headline:
  type: {correct: inputs.type}
  side.name: {title: {en: Our side, zh: 我方}, correct: inputs.side}
  governing_law: {labels: laws, correct: inputs.governing_law}

groups:
  # A finding is corrected before it reaches its gate, which then opens again on the new words.
  findings:
    title: {en: Findings, zh: 审查意见}
    for_each: findings
    each:
      id: item.id
      value: item.severity
      title: "{COALESCE(NULLIF(item.clause, '') || ' ', '')}{item.title}"
      reason: "{item.reason}"
      state: item.decision
      severity: item.severity
      by_model: item.by = 'model'
      sources: {here: item.quote, also: item.also.quote}
      check: CASE WHEN item.by = 'code' THEN item.rule END
      gate: {step: ruling, key: item.id, approved: accepted, rejected: dismissed}
      correct: collating.findings.{key}.severity
      details:
        item.quote: {correct: false}
        item.edit.old: {correct: false}
        item.edit.new: {correct: "collating.findings.{key}.edit.new", by_model: item.by = 'model'}
        item.note: {correct: "collating.findings.{key}.note", by_model: item.by = 'model'}
        item.fallback: {correct: false}
        item.basis: {correct: false}
        item.law.title: {title: {en: Law, zh: 法律依据}}

  changes:
    title: {en: Changes since the previous draft or template, zh: 与上一稿或范本的差异}
    for_each: changes
    each:
      when: item.kind <> 'renumbered'
      value: item.kind
      title: {en: "Clause {COALESCE(item.clause, item.old_clause, '')}", zh: "条款 {COALESCE(item.clause, item.old_clause, '')}"}
      state: CASE WHEN item.against = 'previous_draft' AND NOT item.tracked THEN 'untracked' ELSE item.against END
      labels: {untracked: [{en: Not tracked, zh: 未留痕}, bad]}
      sources: {now: item.quote, before: item.old_quote}
      correct: false
      details:
        item.old: {title: {en: Before, zh: 修改前}, correct: false}
        item.new: {title: {en: Now, zh: 修改后}, correct: false}

  parties:
    title: {en: Parties, zh: 当事人}
    for_each: parties
    each: {value: item.name, title: "{item.called}", correct: false}

  dates:
    title: {en: Key dates, zh: 关键日期}
    for_each: key_dates
    each: {value: item.date, title: "{item.what}", sources: item.quote}

  given:
    title: {en: What the contract may not say, zh: 合同之外的信息}
    folded: true
    items:
      inputs.signing_date: {}
      inputs.region: {}

gates:
  ruling: {approve: {en: Accept, zh: 采纳}, reject: {en: Dismiss, zh: 不采纳}}
  sign_off: {show: []}
