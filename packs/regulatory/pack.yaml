name: regulatory
version: 1.0.0
title: {en: Regulatory reporting, zh: 监管报送}
label: [defining.return, defining.entity, defining.period]
roles: [preparer, reviewer, signatory]

inputs:
  files:
    type: {list: file}
    about: {en: The period's extracts or filed schedules, zh: 本期的源数据或已报送的报表}
  return:
    type: text
    optional: true
    class: public
    about: {en: "cn-1104, us-call-report, or a return of your own", zh: cn-1104、us-call-report 或自有报表}
  period:
    type: date
    optional: true
    class: public
    about: {en: The reporting date, zh: 报告期末日}
  entity:
    type: text
    optional: true
    about: {en: "Whose return it is, such as a bank's IDRSSD", zh: 报表所属机构，如银行的 IDRSSD}
  request:
    type: text
    optional: true
    class: internal
    about: {en: "What is wanted, in words, for a model to turn into a return and a period", zh: 用文字说明要求，由模型确定报表与报告期}
  forms:
    type: {list: text}
    optional: true
    about: {en: "Only these forms, and whatever their checks need", zh: 只编制这些表单及其校验所需的部分}
  language:
    type: {one_of: [en, zh]}
    optional: true
    class: public
    about: {en: "The reports' language, if not the return's", zh: 报告的语言；与报表不同时填写}
  definitions:
    type: {list: file}
    optional: true
    about: {en: "Your own definitions, catalogue or mapping, in YAML", zh: 自有的口径、数据目录或映射（YAML）}
  choices:
    type: text
    optional: true
    about: {en: "Answers to questions and choices between versions, as ID=OPTION,ID=OPTION", zh: "对问题的答复及版本选择，格式为 ID=OPTION,ID=OPTION"}
  supplied:
    type: {list: file}
    optional: true
    about: {en: "Files that were lacking, or that replace those of their table", zh: 此前缺少的文件，或用于替换同一张表的文件}
  adjustments:
    type: file
    optional: true
    about: {en: "A table of id, cell, amount, reason and evidence", zh: 含分录号、单元格、金额、原因和依据的表格}
  template:
    type: file
    optional: true
    about: {en: Your own workbook to fill, zh: 需要填写的自有工作簿}
  rows:
    type: text
    optional: true
    about: {en: A cell whose source rows are all to be listed, zh: 需要列出全部明细的单元格}
  prior:
    type:
      record: {run: text, return: text, entity: text, period: date, version: number, exact: any, quality: {record: {by_owner: any}}}
    from_run: regulatory
    optional: true
    about: {en: The run of the period before, zh: 上期的运行}
  prior_file:
    type: file
    optional: true
    about: {en: "What was filed for the period before, as CSV or XLSX", zh: 上期已报送的内容（CSV 或 XLSX）}
  restates:
    type: {record: {run: text, return: text, entity: text, period: date, cells: any, exact: any}}
    from_run: regulatory
    optional: true
    about: {en: The run that this one corrects, zh: 本次所更正的运行}
  candidate:
    type: {list: file}
    optional: true
    about: {en: Definitions to try beside the live ones. Nothing is filed, zh: 与现行口径对照试算的口径，不作报送}
  workbook:
    type: file
    optional: true
    about: {en: Figures worked out by hand to compare with, zh: 用于比对的手工计算结果}

data:
  shelf: {texts: returns}
  # The same files, parsed: `countersign data check` finds the catalogues here.
  catalogues: returns
  headings: headings.yaml

knowledge:
  library: {base: definitions, optional: true, about: The institution's own definitions of returns}

language: COALESCE(inputs.language, defining.language, 'en')

steps:
  planning:
    title: {en: A model's reading of the request, zh: 模型解读报送请求}
    when: inputs.request IS NOT NULL AND (inputs.return IS NULL OR inputs.period IS NULL)
    agent:
      tier: fast
      prompt: prompts/plan.md
      max_tokens: 1000
      answer:
        return: {one_of: [cn-1104, us-call-report, unclear]}
        forms: {list: {one_of: [G01, G01_II, G03, G11_I, RC, RCCI, RCN, RI, RIA, RIBI, RIBII]}}
        dates: {list: {quoted: date}}
    with: {request: inputs.request}

  asked:
    title: {en: The return and its period, zh: 报表与报告期}
    rules: rules/asked.yaml
    with:
      given: {return: inputs.return, period: inputs.period}
      planned: planning

  fetching:
    title: {en: Fetch definitions, zh: 获取口径}
    when: asked.is_whole
    tool: library.get
    with: {ids: [asked.return], as_of: asked.period}

  defining:
    title: {en: Definitions in force, zh: 确定适用口径}
    tool: returns.define
    with:
      shelf: data.shelf
      fetched: fetching.passages
      definitions: inputs.definitions
      return: asked.return
      period: asked.period
      entity: inputs.entity
      forms: COALESCE(inputs.forms, planning.forms)
      choices: inputs.choices
      language: inputs.language
    correctable: false
    on_error: fail

  choose:
    title: {en: Open choices, zh: 待定事项}
    when: defining.needs_person
    gate: {kind: supply, role: preparer, reason: "{defining.question}", supplies: [choices, return, period, entity]}

  cases:
    title: {en: Regression cases, zh: 回归用例}
    when: defining.is_ready
    tool: returns.cases
    with: {request: defining.request}
    correctable: false
    on_error: fail

  computing:
    title: {en: Compute and reconcile, zh: 计算与核对}
    when: defining.is_ready
    tool: returns.compute
    with:
      request: defining.request
      files: inputs.files
      replacements: inputs.supplied
      prior: inputs.prior
      prior_file: inputs.prior_file
      adjustments: inputs.adjustments
      headings: data.headings
      template: inputs.template
      rows: inputs.rows
    # A figure changes by an adjustment or a new extract, so that totals and checks change with it.
    correctable: false
    on_error: fail
    timeout_seconds: 3600

  trying:
    title: {en: Compute under the candidate, zh: 按候选口径试算}
    when: defining.is_ready AND inputs.candidate IS NOT NULL
    tool: returns.compute
    with:
      request: defining.request
      candidate: inputs.candidate
      files: inputs.files
      replacements: inputs.supplied
      prior: inputs.prior
      prior_file: inputs.prior_file
      adjustments: inputs.adjustments
      headings: data.headings
    correctable: false
    on_error: fail
    timeout_seconds: 3600

  supply:
    title: {en: Missing data, zh: 补充数据}
    when: COALESCE(computing.needs_person, FALSE)
    gate:
      kind: supply
      role: preparer
      reason: "{computing.question}"
      supplies: [supplied, definitions, prior, prior_file]

  filed_already:
    title: {en: Filings of this period, zh: 本期报送记录}
    when: defining.is_ready
    tool: register.total
    with: {register: "'returns'", key: defining.filer, date: defining.period, days: 1}

  filed_before:
    title: {en: Filings of the prior period, zh: 上期报送记录}
    when: defining.is_ready AND inputs.prior.period IS NOT UNKNOWN
    tool: register.total
    with: {register: "'returns'", key: defining.filer, date: inputs.prior.period, days: 1}

  filed_later:
    title: {en: Filings of later periods, zh: 后续各期报送记录}
    when: defining.is_ready AND inputs.restates IS NOT NULL
    for_each: {in: defining.later_months, key: item.end}
    tool: register.total
    with: {register: "'returns'", key: defining.filer, date: item.end, days: item.days}

  history:
    title: {en: Earlier filings, zh: 以往报送}
    when: defining.is_ready AND inputs.candidate IS NULL
    rules: rules/history.yaml
    with:
      filings: filed_already.entries
      is_restatement: inputs.restates IS NOT NULL
      prior: {run: inputs.prior.run, version: inputs.prior.version, filings: filed_before.entries}

  comparing:
    title: {en: Differences by cell, zh: 逐格比对}
    when: defining.is_ready AND (inputs.restates IS NOT NULL OR inputs.candidate IS NOT NULL OR inputs.workbook IS NOT NULL)
    tool: returns.compare
    with:
      request: defining.request
      cells: computing.cells
      restates: inputs.restates
      candidate: trying.cells
      workbook: inputs.workbook
      later_months: defining.later_months
      later_filings: filed_later
    correctable: false
    on_error: fail

  drafting:
    title: {en: A model's draft explanations, zh: 模型起草的说明}
    when: COALESCE(COUNT(computing.to_explain) > 0, FALSE)
    agent:
      prompt: prompts/explain.md
      max_tokens: 6000
      answer:
        drafts: {list: {record: {check: {quoted: text}, explanation: prose}}}
    # Figures only. No key or text of a source row may be added here.
    with: {language: defining.language, unit: defining.unit.name, anomalies: computing.to_explain}

  confirm:
    title: {en: Confirm the definitions, zh: 确认口径}
    when: NOT defining.needs_person AND inputs.candidate IS NULL
    gate: {kind: confirm, role: reviewer, reason: "{defining.confirmation}"}
    with:
      return: defining.return
      period: defining.period
      edition: defining.edition
      texts: defining.texts
      choices: defining.choices

  approve_adjustment:
    title: {en: Approve an adjustment, zh: 审批调整}
    when: defining.is_ready AND inputs.adjustments IS NOT NULL AND inputs.candidate IS NULL
    for_each: {in: computing.adjustments, key: item.id}
    gate:
      kind: decide
      role: reviewer
      reason:
        en: "Approve adjustment {item.id}: {item.lines.amount} on {item.lines.cell}, in {defining.unit.name}. Reason: {item.reason}. Evidence: {item.evidence}."
        zh: "请审批调整 {item.id}：{item.lines.cell} 调整 {item.lines.amount}（{defining.unit.name}）。原因：{item.reason}。依据：{item.evidence}。"
    with: {adjustment: item}

  sign_off:
    title: {en: Sign-off, zh: 签发}
    when: COALESCE(confirm.approved, FALSE) AND COALESCE(ALL(approve_adjustment.approved), TRUE)
    gate:
      kind: sign
      role: signatory
      reason:
        en: "Sign {defining.title} for {defining.period}. Limits breached: {COUNT(computing.alerts)}."
        zh: "请签发 {defining.period} 的{defining.title}。突破限额 {COUNT(computing.alerts)} 项。"
    with: {return: defining.return, period: defining.period, cells: computing.cells}

  filing:
    title: {en: Record the filing, zh: 登记报送}
    when: COALESCE(sign_off.approved, FALSE)
    tool: register.add
    with: {register: "'returns'", key: defining.filer, amount: 1, date: defining.period, days: 1}

review: screen.yaml

outputs:
  return: defining.return
  title: defining.title
  period: defining.period
  entity: defining.entity
  name: computing.name
  edition: defining.edition
  unit: defining.unit
  cells: computing.cells
  exact: computing.exact
  unsettled: computing.unsettled
  alerts: computing.alerts
  anomalies: computing.anomalies
  drafts: drafting.drafts
  movements: computing.movements
  adjustments: computing.adjustments
  comparisons: comparing.comparisons
  later_periods: comparing.later_periods
  quality: computing.quality
  definitions: {texts: defining.texts, choices: defining.choices}
  prior: {run: inputs.prior.run, period: inputs.prior.period, file: inputs.prior_file, by_owner: inputs.prior.quality.by_owner}
  template: {file: inputs.template, places: computing.places}
  forms: computing.forms
  listing: computing.listing
  is_trial: inputs.candidate IS NOT NULL
  version: filing.entries

# A changed definition counts by the cells that it moves.
wording: [title, definitions, listing, forms]

# A workbook may hold more decimals than are filed, so its figures are rounded as the return's are.
workbook: {cells: cells, forms: forms, unit: unit.name, decimals: own, rounding: unit.rounding_code}

# A waiver is a signed explanation. No other check can be cleared but by putting it right.
waivers: {role: reviewer, checks: ["explain:*"]}

reports:
  - reports/validation.html
  - reports/variance.html
  - reports/quality.html
  - reports/return.xlsx.jinja
  - reports/filled.xlsx.jinja
  - reports/return.csv.jinja
  - reports/return.json.jinja
  - reports/rows.csv.jinja
