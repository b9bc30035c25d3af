# The review screen, and the return as a grid.
title: "{title} · {period}"
words: reports/parts/terms.jinja
names_from: [roles]

names:
  files: {en: Extracts, zh: 源数据}
  return: {en: Return, zh: 报表}
  period: {en: Reporting date, zh: 报告期}
  entity: {en: Entity, zh: 填报机构}
  request: {en: The request in words, zh: 报送要求}
  forms: {en: Forms, zh: 表单}
  language: {en: Language, zh: 语言}
  definitions: {en: Your own definitions, zh: 自有口径}
  choices: {en: Choices, zh: 口径选择}
  supplied: {en: Further files, zh: 补充文件}
  adjustments: {en: Adjustments, zh: 调整分录}
  template: {en: Template, zh: 模板}
  rows: {en: Cell whose rows are listed, zh: 需列明细的单元格}
  prior: {en: Run of the period before, zh: 上期运行}
  prior_file: {en: What was filed before, zh: 上期报送文件}
  restates: {en: Run that this one corrects, zh: 被更正的运行}
  candidate: {en: Definitions to try, zh: 候选口径}
  workbook: {en: Figures to compare with, zh: 手工底稿}
  edition: {en: Edition, zh: 版本}
  adjustment: {en: Adjustment, zh: 调整}
  id: {en: Entry, zh: 分录}
  reason: {en: Reason, zh: 原因}
  evidence: {en: Evidence, zh: 依据}
  lines: {en: Line, zh: 行}
  cell: {en: Cell, zh: 单元格}
  amount: {en: Amount, zh: 金额}
  before: {en: Before, zh: 调整前}
  after: {en: After, zh: 调整后}
labels:
  en: English
  zh: 中文

headline:
  period: {correct: inputs.period}
  entity: {correct: inputs.entity, skip_missing: true}
  edition: {}
  unit.name: {title: {en: Unit, zh: 单位}}

groups:
  anomalies:
    title: {en: To put right or explain, zh: 待更正或说明}
    for_each: anomalies
    each: {id: item.check, check: item.check}

  alerts:
    title: {en: Limits breached, zh: 突破限额}
    for_each: alerts
    each: {id: item.check, check: item.check}

  drafts:
    title: {en: A model's draft explanations, zh: 模型起草的说明}
    for_each: drafts
    each: {value: item.explanation, title: "{item.check}"}

  # No cell can be overwritten. A figure changes by an adjustment, a new extract, or another answer here.
  choices:
    title: {en: Questions of definition, zh: 口径问题}
    for_each: defining.choices
    each:
      id: item.id
      value: item.answer
      title: "{item.ask}"
      reason: "{item.source}"
      state: CASE WHEN item.answer IS NULL THEN 'open' WHEN item.by_person THEN 'chosen' ELSE 'proposed' END
      labels:
        open: [{en: To be chosen, zh: 待选择}, bad]
        chosen: [{en: Chosen, zh: 已选择}, good]
        proposed: [{en: Proposed, zh: 建议}, plain]
      shown: item.about
      correct: {path: inputs.choices, values: item.options.choices, titles: item.options.about}

  adjustments:
    title: {en: Adjustments, zh: 调整分录}
    note: "{unit.name}"
    for_each: adjustments
    each:
      id: item.id
      value: item.lines.amount
      title: "{item.id} · {item.lines.cell}"
      reason: "{item.reason}"
      gate: {step: approve_adjustment, key: item.id}
      details: {item.evidence: {}}

gates:
  confirm: {show: [return, period, edition]}
  sign_off: {show: [return, period]}

grids:
  forms: forms
  cells: cells
  exact: exact
  unit: {en: "In {unit.name}", zh: "单位：{unit.name}"}
  adjusted: adjustments.lines.cell
  rows: {step: computing, argument: rows, field: listing}

# As their catalogue says. Read otherwise, a stray quotation mark would shift the rows of an excerpt.
unquoted: [FFIEC CDR Call]
