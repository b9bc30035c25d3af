# The books against the other sources. A failure makes the opinion conditional; it moves neither score nor grade.
version: "1"
formulas:
  vat_rate: >-
    COALESCE(facts.vat_rate, CASE currency WHEN 'CNY' THEN params.vat_rate_cny WHEN 'USD' THEN 0
    ELSE UNSETTLED('vat_rate is missing', '缺少增值税税率（vat_rate）') END)
  net_receipts: receipts.operating / (1 + vat_rate)
  receipts_to_revenue: receipts.operating / ((1 + vat_rate) * receipts.revenue)
  # Receipts in other currencies are not counted, so with any the share is only a floor.
  _receipts_suffice: >-
    CASE WHEN receipts_to_revenue >= params.min_receipts_to_revenue THEN TRUE
    WHEN receipts.has_foreign THEN UNSETTLED('receipts in other currencies were not counted', '其他币种的收入未计入')
    ELSE FALSE END

  _given_tax_gap: inputs.tax_revenue / last_year.amounts.revenue - 1
  _declared_gap: >-
    CASE WHEN COUNT(tax.gap) > 0 THEN GREATEST(MAX(tax.gap), -MIN(tax.gap))
    WHEN facts.tax_revenue IS NULL THEN facts.tax_revenue
    ELSE UNSETTLED('no return is for a period of the statements', '纳税申报表的期间与财务报表均不对应') END
  tax_gap: COALESCE(ABS(_given_tax_gap), _declared_gap)

rules:
  - id: receipts
    title: {en: Receipts against revenue, zh: 流水与收入的匹配}
    severity: high
    basis: {en: Product default (min_receipts_to_revenue), zh: 产品默认值（min_receipts_to_revenue）}
    require: _receipts_suffice
    reason:
      en: >-
        Operating receipts net of VAT are {net_receipts:0} over {receipts.months} months, or {receipts_to_revenue:percent} of
        revenue of {receipts.revenue:0} for as long; under {params.min_receipts_to_revenue:percent} is flagged. Left out:
        {receipts.own:0} from own accounts, {receipts.loans:0} of loans and {receipts.other:0} of other receipts.
      zh: "{receipts.months} 个月的经营性流入（不含增值税）为 {net_receipts:0}，占同期营业收入 {receipts.revenue:0} 的 \
        {receipts_to_revenue:percent}，低于 {params.min_receipts_to_revenue:percent} 即预警。已剔除：本单位账户互转 {receipts.own:0}，\
        借款 {receipts.loans:0}，其他 {receipts.other:0}。"

  - id: tax_revenue
    title: {en: Tax revenue against the books, zh: 纳税申报收入与账面收入}
    severity: high
    basis: {en: Product default (max_tax_gap), zh: 产品默认值（max_tax_gap）}
    require: tax_gap <= params.max_tax_gap
    reason:
      en: Revenue declared for tax is up to {tax_gap:percent} away from book revenue; over {params.max_tax_gap:percent} is flagged.
      zh: 纳税申报收入与账面收入最多相差 {tax_gap:percent}，超过 {params.max_tax_gap:percent} 即预警。

  - id: bureau_debt
    title: {en: Bureau debt against the books, zh: 征信负债与账面负债}
    severity: high
    basis: {en: Product default (debt_tolerance), zh: 产品默认值（debt_tolerance）}
    require: facts.bureau_debt <= measures.debt * (1 + params.debt_tolerance)
    reason:
      en: The bureau reports debt of {facts.bureau_debt:0}, and the books {measures.debt:0}; more than the books is flagged.
      zh: 征信报告的借贷余额为 {facts.bureau_debt:0}，账面有息债务为 {measures.debt:0}，高于账面即预警。

  - id: scheduled_debt
    title: {en: Debt schedule against the books, zh: 借款明细与账面负债}
    basis: {en: Product default (schedule_tolerance), zh: 产品默认值（schedule_tolerance）}
    require: ABS(facts.scheduled_debt - measures.debt) <= measures.debt * params.schedule_tolerance
    reason:
      en: >-
        The schedule adds up to {facts.scheduled_debt:0}, and the books show {measures.debt:0};
        a gap of over {params.schedule_tolerance:percent} is flagged.
      zh: 借款明细合计 {facts.scheduled_debt:0}，账面有息债务为 {measures.debt:0}，相差超过 {params.schedule_tolerance:percent} 即预警。

  - id: bureau_guarantees
    title: {en: Bureau guarantees against those declared, zh: 征信对外担保与申报数}
    basis: {en: Product default (debt_tolerance), zh: 产品默认值（debt_tolerance）}
    applies: facts.bureau_guarantees IS NOT NULL
    require: facts.bureau_guarantees = 0 OR facts.bureau_guarantees <= facts.guarantees * (1 + params.debt_tolerance)
    reason:
      en: The bureau reports guarantees of {facts.bureau_guarantees:0}, and the borrower {facts.guarantees:0}.
      zh: 征信报告的对外担保为 {facts.bureau_guarantees:0}，借款人申报 {facts.guarantees:0}。
    reason_if_not_applicable: {en: No bureau report states guarantees., zh: 没有载明对外担保的征信报告。}

  - id: arrears
    title: {en: Arrears, zh: 逾期与不良记录}
    severity: high
    basis: {en: Product default, zh: 产品默认规则}
    require: COALESCE(facts.impaired_debt, 0) <= 0 AND facts.arrears <= 0
    reason:
      en: "Arrears: {facts.arrears:0}. Non-performing debt: {facts.impaired_debt:0}. Any of either is flagged."
      zh: 逾期金额：{facts.arrears:0}；不良类余额：{facts.impaired_debt:0}。任一项大于零即预警。

  - id: auditors_report
    title: {en: Signs of a modified audit opinion, zh: 非无保留审计意见的迹象}
    severity: high
    basis: {en: Product control, zh: 产品内置控制}
    applies: facts.modified_opinion IS NOT NULL
    require: inputs.audit_opinion IS NOT NULL
    reason:
      en: A report has the heading "{facts.modified_opinion}". Read it, and give audit_opinion, which the score then heeds.
      zh: 报告中有标题“{facts.modified_opinion}”。请阅读后录入 audit_opinion，评分将据此调整。
    reason_if_pass: {en: A person has given the opinion., zh: 审计意见已由人工录入。}
    reason_if_not_applicable:
      en: No heading of a modified opinion was found. That does not show a clean one.
      zh: 未发现非无保留意见的标题，但这不表明审计意见为无保留意见。
