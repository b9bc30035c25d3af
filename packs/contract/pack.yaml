name: contract
version: 1.0.0
title: {en: Contract review, zh: 合同审查}
roles: [lawyer]

inputs:
  contract:
    type: {list: file}
    about: The contract as DOCX, PDF or text, and after it any annexes that are files of their own
  side: {type: text, optional: true, about: "Our party: its name, a part of its name, or its role, such as buyer or 甲方"}
  type:
    type: {one_of: [labour, sale, service, lease, loan, nda, licence, other]}
    optional: true
    about: The type of contract, if it is not the one that its title and words suggest
  language: {type: {one_of: [en, zh]}, optional: true, about: "The reports' language, if not that of the contract"}
  governing_law: {type: {one_of: [prc, other]}, optional: true, about: "The law that governs, if the contract does not say"}
  signing_date: {type: date, optional: true, about: "The day of signing, if it is neither in the contract nor today"}
  region: {type: text, optional: true, about: "The place of work, as minimum_wages names it"}
  prime_rates: {type: file, optional: true, about: "One-year loan prime rates: from, until, rate, source"}
  minimum_wages: {type: file, optional: true, about: "Minimum wages: region, from, until, monthly, source"}
  previous:
    type: {record: {findings: any}}
    from_run: contract
    optional: true
    about: The review of an earlier draft, whose decisions on unchanged clauses carry over
  previous_draft: {type: {list: file}, optional: true, about: "The draft before this one, to list what has changed since"}
  template: {type: {list: file}, optional: true, about: The template that the contract should follow}

data:
  blanks: blanks.yaml
  review: review.yaml
  playbooks: playbooks
  library: knowledge
  lexicon: lexicon.yaml
  clauses_en: lexicon/clauses-en.yaml
  clauses_zh: lexicon/clauses-zh.yaml

language: COALESCE(inputs.language, reading.language)

steps:
  reading:
    title: {en: Read the contract, zh: 读取合同}
    tool: contract.read
    with:
      files: inputs.contract
      lexicon: data.lexicon
      clauses: {en: data.clauses_en, zh: data.clauses_zh}
      side: inputs.side
      type: inputs.type
    on_error: fail

  comparing:
    title: {en: Compare with the previous draft or template, zh: 与上一稿或模板比对}
    tool: contract.compare
    with:
      files: inputs.contract
      previous_draft: inputs.previous_draft
      template: inputs.template
      blanks: data.blanks
    on_error: fail

  ask_side:
    title: {en: Which party we are, zh: 确认我方}
    when: reading.needs_side
    gate: {kind: supply, role: lawyer, reason: "{reading.question}", supplies: [side]}

  checking:
    title: {en: Check the terms, zh: 条款审查}
    tool: contract.check
    with:
      files: inputs.contract
      reading: reading
      book: {common: data.review, playbooks: data.playbooks, law: data.library.law}
      language: COALESCE(inputs.language, reading.language)
      governing_law: inputs.governing_law
      signing_date: inputs.signing_date
      region: inputs.region
      prime_rates: inputs.prime_rates
      minimum_wages: inputs.minimum_wages
    on_error: fail

  collating:
    title: {en: Gather the findings, zh: 汇总审查意见}
    tool: contract.collate
    with: {findings: checking.findings, previous: inputs.previous.findings}
    on_error: fail

  # Approving accepts a finding, and rejecting dismisses it.
  ruling:
    title: {en: A lawyer's decision on each finding, zh: 律师逐项确认}
    after: [ask_side]
    for_each: {in: collating.open, key: item.id}
    gate:
      kind: decide
      role: lawyer
      reason: "[{item.severity}, {item.basis}] {COALESCE(NULLIF(item.clause, '') || ' ', '')}{item.title}"
    with: {quote: item.quote, reason: item.reason, note: item.note, edit: item.edit}

  deciding:
    title: {en: Record the decisions, zh: 记录确认结果}
    tool: contract.decide
    with: {findings: collating.findings, answers: ruling}
    on_error: fail

  sign_off:
    title: {en: Sign-off, zh: 签批}
    gate: {kind: sign, role: lawyer, reason: {en: Sign the review, zh: 签批审查意见}}
    with: {findings: deciding.findings}

# A waived check keeps its result, and the reports say who waived it and why.
waivers: {role: lawyer, checks: ["*"]}

meanwhile:
  findings: collating.findings

outputs:
  type: reading.type
  language: reading.language
  title: reading.title
  parties: reading.parties
  side: reading.side
  governing_law: reading.governing_law
  clauses: reading.clauses
  findings: deciding.findings
  key_dates: checking.key_dates
  terms: checking.terms
  hidden: reading.hidden
  instructions: reading.instructions
  changes: comparing.changes
  untracked: comparing.untracked
  unchanged: comparing.unchanged
  coverage: reading.coverage
  file: reading.file
