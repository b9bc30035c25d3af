name: contract
version: 1.0.0
title: {en: Contract review, zh: 合同审查}
label: [reading.title, inputs.contract]
roles: [lawyer]

inputs:
  contract:
    type: {list: file}
    about: {en: "The contract as DOCX, PDF or text, and after it any annexes that are files of their own", zh: 合同（DOCX、PDF 或文本），其后为单独成文的附件}
  side:
    type: text
    optional: true
    about: {en: "Our party: its name, a part of its name, or its role, such as buyer or 甲方", zh: 我方的名称、名称的一部分或角色，如买方、甲方}
  type:
    type: {one_of: [labour, sale, service, lease, loan, nda, licence, other]}
    optional: true
    about: {en: "The type of contract, if it is not the one that its title and words suggest", zh: 合同类型；与标题和用语所示不同时填写}
  language:
    type: {one_of: [en, zh]}
    optional: true
    about: {en: "The reports' language, if not that of the contract", zh: 报告的语言；与合同不同时填写}
  governing_law:
    type: {one_of: [prc, other]}
    optional: true
    about: {en: "The law that governs, if the contract does not say", zh: 合同未约定时适用的法律}
  signing_date:
    type: date
    optional: true
    about: {en: "The day of signing, if it is neither in the contract nor today", zh: 签订日；合同未载明且不是今天时填写}
  region:
    type: text
    optional: true
    about: {en: "The place of work, as minimum_wages names it", zh: 工作地点，与最低工资表中的名称一致}
  prime_rates:
    type: file
    optional: true
    about: {en: "One-year loan prime rates: from, until, rate, source", zh: "一年期贷款市场报价利率：from, until, rate, source"}
  minimum_wages:
    type: file
    optional: true
    about: {en: "Minimum wages: region, from, until, monthly, source", zh: "最低工资标准：region, from, until, monthly, source"}
  previous:
    type: {record: {findings: any}}
    from_run: contract
    optional: true
    about: {en: "The review of an earlier draft, whose decisions on unchanged clauses carry over", zh: 上一稿的审查；未变条款的决定将沿用}
  previous_draft:
    type: {list: file}
    optional: true
    about: {en: "The draft before this one, to list what has changed since", zh: 上一稿，用于列出此后的修改}
  template:
    type: {list: file}
    optional: true
    about: {en: The template that the contract should follow, zh: 合同应遵循的范本}
  colleagues:
    type: {list: text}
    optional: true
    about: {en: "Our own people, whose comments in the draft the external copy leaves out", zh: 我方人员；对外版本不保留其批注}

reference: [prime_rates, minimum_wages]

data:
  agents: agents.yaml
  blanks: blanks.yaml
  review: review.yaml
  playbooks: playbooks
  library: knowledge
  lexicon: lexicon.yaml
  clauses_en: lexicon/clauses-en.yaml
  clauses_zh: lexicon/clauses-zh.yaml

knowledge:
  law: {file: knowledge/law.jsonl, about: Summaries of PRC statutes}
  precedents: {base: precedents, optional: true, about: Clauses that were accepted or rejected before}

language: COALESCE(inputs.language, reading.language)

steps:
  reading:
    title: {en: Read the contract, zh: 读取合同}
    tool: contract.read
    timeout_seconds: 3600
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
      changes: comparing.changes
      compared: inputs.previous_draft IS NOT NULL
      book: {common: data.review, playbooks: data.playbooks, law: data.library.law}
      language: COALESCE(inputs.language, reading.language)
      governing_law: inputs.governing_law
      signing_date: inputs.signing_date
      region: inputs.region
      prime_rates: inputs.prime_rates
      minimum_wages: inputs.minimum_wages
      list_positions: model IS NOT NULL
    on_error: fail

  # From here to `gathering`, a model adds to the review. With none, only `judging` is shown as not checked.
  planning:
    title: {en: Plan the model's reading, zh: 规划模型审阅}
    when: model IS NOT NULL
    tool: contract.plan
    with:
      files: inputs.contract
      settings: data.agents
      language: COALESCE(inputs.language, reading.language)
      reading: reading
      checking: checking
      model: model
    on_error: fail

  provisions:
    title: {en: Look up the law, zh: 查阅法条}
    when: model IS NOT NULL
    tool: law.get
    with: {ids: planning.provisions}
    mandatory: false

  recalling:
    title: {en: Look for precedents, zh: 检索先例}
    when: model IS NOT NULL
    for_each: planning.queries
    tool: precedents.search
    with: {query: item, top: 2}
    mandatory: false

  # A short contract, or each segment of a long one.
  judging:
    title: {en: A model's review, zh: 模型审阅}
    for_each: {in: planning.parts, key: item.key}
    agent:
      prompt: prompts/read.md
      answer: &clauses_and_findings
        clauses:
          list:
            record:
              category:
                one_of: [
                  document_name, parties, agreement_date, effective_date, expiration_date, renewal_term,
                  notice_period_to_terminate_renewal, governing_law, most_favored_nation, non_compete, exclusivity,
                  no_solicit_of_customers, competitive_restriction_exception, no_solicit_of_employees, non_disparagement,
                  termination_for_convenience, rofr_rofo_rofn, change_of_control, anti_assignment, revenue_profit_sharing,
                  price_restrictions, minimum_commitment, volume_restriction, ip_ownership_assignment, joint_ip_ownership,
                  license_grant, non_transferable_license, affiliate_license_licensor, affiliate_license_licensee,
                  unlimited_all_you_can_eat_license, irrevocable_or_perpetual_license, source_code_escrow,
                  post_termination_services, audit_rights, uncapped_liability, cap_on_liability, liquidated_damages,
                  warranty_duration, insurance, covenant_not_to_sue, third_party_beneficiary, indemnity, price, payment,
                  delivery, acceptance, warranty, confidentiality, data_protection, termination, dispute_resolution,
                  override]
              lines: {list: line}
        findings: &findings
          list:
            record:
              line: line
              also: {list: line}
              position: {field_of: playbook}
              title: prose
              reason: prose
              basis: {one_of: [law, playbook, drafting]}
              cites: {list: cited}
              severity: {one_of: [low, medium, high]}
              wording: prose
    with:
      about: planning.about
      playbook: planning.playbook
      found: planning.found
      law: provisions.passages
      precedents: recalling.passages
      place: item.place
      lines: item.lines
      task: item.task

  # A contract of medium length. The passes differ only in `task`, so all but the first read it from the cache.
  passing:
    title: {en: "A model's review, pass by pass", zh: 模型分轮审阅}
    when: model IS NOT NULL
    for_each: {in: planning.passes, key: item.key, ordered: true}
    agent: {prompt: prompts/read.md, answer: *clauses_and_findings, cache: true}
    with:
      about: planning.about
      playbook: planning.playbook
      found: planning.found
      law: provisions.passages
      precedents: recalling.passages
      lines: planning.lines
      task: item.task

  sifting:
    title: {en: Choose clauses for a closer look, zh: 筛选需复核的条款}
    when: model IS NOT NULL
    tool: contract.sift
    with:
      files: inputs.contract
      settings: data.agents
      language: COALESCE(inputs.language, reading.language)
      reading: reading
      checking: checking
      scope: planning.scope
      answers: [judging, passing]
    on_error: fail

  researching:
    title: {en: Search the law on high-risk clauses, zh: 检索高风险条款的法律依据}
    when: model IS NOT NULL
    for_each: sifting.deep.queries
    tool: law.search
    with: {query: item, top: 2}
    mandatory: false

  examining:
    title: {en: A closer look at high-risk clauses, zh: 高风险条款复核}
    when: [model IS NOT NULL, COUNT(sifting.deep.concerns) > 0]
    agent: {tier: deep, prompt: prompts/examine.md, answer: {findings: *findings}}
    with:
      about: planning.about
      concerns: sifting.deep.concerns
      playbook: sifting.deep.playbook
      cited: sifting.deep.cited
      law: researching.passages
      lines: sifting.deep.lines

  crossing:
    title: {en: Cross-check the segments, zh: 跨段交叉核对}
    when: [model IS NOT NULL, sifting.cross.is_due]
    agent: {prompt: prompts/cross-check.md, answer: {findings: *findings}}
    with: {about: planning.about, playbook: planning.playbook, lines: sifting.cross.lines}

  gathering:
    title: {en: Gather the model's answers, zh: 汇总模型意见}
    when: model IS NOT NULL
    tool: contract.gather
    with:
      files: inputs.contract
      settings: data.agents
      language: COALESCE(inputs.language, reading.language)
      reading: reading
      checking: checking
      lexicon: data.lexicon
      clauses: {en: data.clauses_en, zh: data.clauses_zh}
      scope: planning.scope
      sifted: sifting.scope
      answers: [judging, passing]
      examined: examining
      compared: crossing
      law: [[provisions.passages], researching.passages]
    on_error: fail

  collating:
    title: {en: Gather the findings, zh: 汇总审查意见}
    tool: contract.collate
    with: {findings: checking.findings, raised: gathering.findings, previous: inputs.previous.findings}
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
  - findings: collating.findings
  - findings: checking.findings
    clauses: reading.clauses
    coverage: {complete: FALSE, files: reading.coverage.files, model: NULL}

review: screen.yaml

outputs:
  type: reading.type
  language: reading.language
  title: reading.title
  parties: reading.parties
  side: reading.side
  governing_law: reading.governing_law
  clauses: COALESCE(gathering.clauses, reading.clauses)
  findings: deciding.findings
  key_dates: checking.key_dates
  terms: checking.terms
  hidden: reading.hidden
  instructions: reading.instructions
  changes: comparing.changes
  untracked: comparing.untracked
  unchanged: comparing.unchanged
  coverage:
    complete: reading.coverage.complete AND COALESCE(gathering.coverage.complete, TRUE)
    files: reading.coverage.files
    model: gathering.coverage
  revisions: reading.revisions
  comments: reading.comments
  colleagues: inputs.colleagues
  file: reading.file

wording: [findings.title, findings.reason, findings.fallback]

tests:
  grades: [type, findings.*.severity]

reports:
  - reports/summary.html
  - reports/issues.html
  - reports/issues.xlsx.jinja
  - reports/redline-internal.docx.jinja
  - reports/redline-external.docx.jinja
