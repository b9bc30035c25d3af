# A rule that fails is a red flag. One that lacks its data is not checked, and is never a pass.
# `exact OR bound` passes when either does, and fails only on the exact ratio.
version: "1"
rules:
  # Liquidity
  - id: current_ratio
    title: {en: Current ratio, zh: 流动比率}
    severity: medium
    basis: {en: Product default (min_current_ratio), zh: 产品默认值（min_current_ratio）}
    require: ratios.current_ratio >= params.min_current_ratio
    reason:
      en: The current ratio is {ratios.current_ratio:2}; the floor is {params.min_current_ratio:2}.
      zh: 流动比率为 {ratios.current_ratio:2}，下限为 {params.min_current_ratio:2}。

  - id: quick_ratio
    title: {en: Quick ratio, zh: 速动比率}
    severity: medium
    basis: {en: Product default (min_quick_ratio), zh: 产品默认值（min_quick_ratio）}
    require: ratios.quick_ratio >= params.min_quick_ratio
    reason:
      en: The quick ratio is {ratios.quick_ratio:2}; the floor is {params.min_quick_ratio:2}.
      zh: 速动比率为 {ratios.quick_ratio:2}，下限为 {params.min_quick_ratio:2}。

  # Leverage
  - id: leverage
    title: {en: Leverage, zh: 资产负债率}
    severity: medium
    basis: {en: Product default (max_liabilities_to_assets), zh: 产品默认值（max_liabilities_to_assets）}
    require: ratios.liabilities_to_assets <= params.max_liabilities_to_assets
    reason:
      en: >-
        Liabilities are {ratios.liabilities_to_assets:percent} of assets;
        the limit is {params.max_liabilities_to_assets:percent}.
      zh: 资产负债率为 {ratios.liabilities_to_assets:percent}，上限为 {params.max_liabilities_to_assets:percent}。

  - id: severe_leverage
    title: {en: Severe leverage, zh: 资产负债率过高}
    severity: high
    basis: {en: Product default (severe_liabilities_to_assets), zh: 产品默认值（severe_liabilities_to_assets）}
    require: ratios.liabilities_to_assets <= params.severe_liabilities_to_assets
    reason:
      en: >-
        Liabilities are {ratios.liabilities_to_assets:percent} of assets;
        over {params.severe_liabilities_to_assets:percent} is severe.
      zh: 资产负债率为 {ratios.liabilities_to_assets:percent}，超过 {params.severe_liabilities_to_assets:percent} 为严重。

  - id: negative_equity
    title: {en: Negative equity, zh: 资不抵债}
    severity: high
    basis: {en: Product default, zh: 产品默认规则}
    require: now.total_equity > 0
    reason:
      en: Equity is {now.total_equity:0}; it must be above zero.
      zh: 所有者权益为 {now.total_equity:0}，应大于零。

  - id: negative_ebitda
    title: {en: Negative EBITDA, zh: EBITDA 为负}
    severity: high
    basis: {en: Product default, zh: 产品默认规则}
    require: measures.ebitda > 0 OR measures.ebitda_at_least > 0
    reason:
      en: >-
        A year's EBITDA is {CASE WHEN measures.ebitda IS UNKNOWN THEN 'at least ' ELSE '' END}{measures.ebitda_at_least:0};
        it must be above zero.
      zh: 年度 EBITDA {CASE WHEN measures.ebitda IS UNKNOWN THEN '至少' ELSE '' END}为 {measures.ebitda_at_least:0}，应大于零。

  - id: debt_to_ebitda
    title: {en: Debt to EBITDA, zh: 有息债务与 EBITDA 之比}
    severity: medium
    basis: {en: Product default (max_debt_to_ebitda), zh: 产品默认值（max_debt_to_ebitda）}
    require: >-
      (ratios.debt_to_ebitda <= params.max_debt_to_ebitda OR ratios.debt_to_ebitda_at_most <= params.max_debt_to_ebitda)
      AND (measures.ebitda IS UNKNOWN OR measures.ebitda > 0 OR measures.debt = 0)
    reason:
      en: Debt to EBITDA is {ratios.debt_to_ebitda:2}; it must be at most {params.max_debt_to_ebitda:2}, with EBITDA above zero.
      zh: 有息债务与 EBITDA 之比：{ratios.debt_to_ebitda:2}。上限为 {params.max_debt_to_ebitda:2}，且 EBITDA 应大于零。
    reason_if_pass:
      en: Debt is at most {ratios.debt_to_ebitda_at_most:2} times EBITDA; the limit is {params.max_debt_to_ebitda:2}.
      zh: 有息债务至多为 EBITDA 的 {ratios.debt_to_ebitda_at_most:2} 倍，上限为 {params.max_debt_to_ebitda:2} 倍。

  - id: guarantees
    title: {en: Outside guarantees, zh: 对外担保}
    severity: medium
    basis: {en: Product default (max_guarantees_to_equity), zh: 产品默认值（max_guarantees_to_equity）}
    require: facts.guarantees <= params.max_guarantees_to_equity * GREATEST(now.total_equity, 0)
    reason:
      en: >-
        Guarantees are {facts.guarantees:0} against equity of {now.total_equity:0};
        the limit is {params.max_guarantees_to_equity:percent} of equity.
      zh: "对外担保为 {facts.guarantees:0}，所有者权益为 {now.total_equity:0}，\
        上限为权益的 {params.max_guarantees_to_equity:percent}。"

  - id: unseen_debt
    title: {en: Interest out of line with debt, zh: 利息与债务规模不匹配}
    severity: medium
    basis: {en: Product default (max_interest_to_debt), zh: 产品默认值（max_interest_to_debt）}
    require: measures.interest = 0 OR (measures.debt > 0 AND ratios.interest_to_debt <= params.max_interest_to_debt)
    reason:
      en: >-
        Interest is {measures.interest:0} on debt of {measures.debt:0}. Over {params.max_interest_to_debt:percent}
        a year suggests debt that was not recognised, or was repaid just before the closing date.
      zh: "利息为 {measures.interest:0}，有息债务为 {measures.debt:0}。\
        年化比例超过 {params.max_interest_to_debt:percent} 时，可能有债务未被识别，或在期末前临时偿还。"

  # Cover
  - id: interest_cover
    title: {en: Interest cover, zh: 利息保障倍数}
    severity: medium
    basis: {en: Product default (min_interest_cover), zh: 产品默认值（min_interest_cover）}
    require: ratios.interest_cover >= params.min_interest_cover
    reason:
      en: EBIT is {ratios.interest_cover:2} times interest; the floor is {params.min_interest_cover:2}.
      zh: 利息保障倍数为 {ratios.interest_cover:2}，下限为 {params.min_interest_cover:2}。

  - id: debt_service_cover
    title: {en: Debt service cover, zh: 偿债覆盖率}
    severity: medium
    basis:
      en: Lender convention, not law (min_debt_service_cover)
      zh: 贷款机构惯例，非法律规定（min_debt_service_cover）
    require: >-
      ratios.debt_service_cover >= params.min_debt_service_cover
      OR ratios.debt_service_cover_at_least >= params.min_debt_service_cover
    reason:
      en: >-
        EBITDA is {CASE WHEN ratios.debt_service_cover IS UNKNOWN THEN 'at least ' ELSE '' END}{ratios.debt_service_cover_at_least:2}
        times a year's interest and principal; the floor is {params.min_debt_service_cover:2}.
      zh: "EBITDA {CASE WHEN ratios.debt_service_cover IS UNKNOWN THEN '至少' ELSE '' END}为一年应付本息的 \
        {ratios.debt_service_cover_at_least:2} 倍，下限为 {params.min_debt_service_cover:2}。"

  - id: severe_debt_service_cover
    title: {en: Debt service not covered, zh: 偿债覆盖严重不足}
    severity: high
    basis: {en: Product default (severe_debt_service_cover), zh: 产品默认值（severe_debt_service_cover）}
    require: >-
      ratios.debt_service_cover >= params.severe_debt_service_cover
      OR ratios.debt_service_cover_at_least >= params.severe_debt_service_cover
    reason:
      en: >-
        EBITDA is {CASE WHEN ratios.debt_service_cover IS UNKNOWN THEN 'at least ' ELSE '' END}{ratios.debt_service_cover_at_least:2}
        times a year's interest and principal; under {params.severe_debt_service_cover:2} is severe.
      zh: "EBITDA {CASE WHEN ratios.debt_service_cover IS UNKNOWN THEN '至少' ELSE '' END}为一年应付本息的 \
        {ratios.debt_service_cover_at_least:2} 倍，低于 {params.severe_debt_service_cover:2} 为严重。"

  - id: new_loan_cover
    title: {en: Debt service cover with the new loan, zh: 含新增贷款的偿债覆盖率}
    severity: medium
    basis:
      en: Lender convention, not law (min_debt_service_cover)
      zh: 贷款机构惯例，非法律规定（min_debt_service_cover）
    applies: facts.new_loan > 0
    require: ratios.new_loan_cover >= params.min_debt_service_cover
    reason:
      en: With the new loan, the cover is {ratios.new_loan_cover:2}; the floor is {params.min_debt_service_cover:2}.
      zh: 计入新增贷款后，偿债覆盖率为 {ratios.new_loan_cover:2}，下限为 {params.min_debt_service_cover:2}。

  - id: severe_new_loan_cover
    title: {en: New loan not covered, zh: 新增贷款后偿债覆盖严重不足}
    severity: high
    basis: {en: Product default (severe_debt_service_cover), zh: 产品默认值（severe_debt_service_cover）}
    applies: facts.new_loan > 0
    require: ratios.new_loan_cover >= params.severe_debt_service_cover
    reason:
      en: With the new loan, the cover is {ratios.new_loan_cover:2}; under {params.severe_debt_service_cover:2} is severe.
      zh: 计入新增贷款后，偿债覆盖率为 {ratios.new_loan_cover:2}，低于 {params.severe_debt_service_cover:2} 为严重。

  # Earnings and trend
  - id: revenue_decline
    title: {en: Revenue decline, zh: 营业收入下降}
    severity: medium
    basis: {en: Product default (revenue_decline), zh: 产品默认值（revenue_decline）}
    require: ratios.revenue_growth > -params.revenue_decline
    reason:
      en: Revenue changed by {ratios.revenue_growth:percent}; a fall of {params.revenue_decline:percent} or more is flagged.
      zh: 营业收入同比变动 {ratios.revenue_growth:percent}，下降 {params.revenue_decline:percent} 以上即预警。

  - id: net_loss
    title: {en: Net loss, zh: 本期亏损}
    severity: medium
    basis: {en: Product default, zh: 产品默认规则}
    require: now.net_profit >= 0
    reason:
      en: Net profit is {now.net_profit:0}.
      zh: 净利润为 {now.net_profit:0}。

  - id: two_loss_years
    title: {en: Losses in both periods, zh: 连续两期亏损}
    severity: high
    basis: {en: Product default, zh: 产品默认规则}
    require: now.net_profit >= 0 OR prior.net_profit >= 0
    reason:
      en: Net profit is {now.net_profit:0}, after {prior.net_profit:0} a year before.
      zh: 本期净利润为 {now.net_profit:0}，上年同期为 {prior.net_profit:0}。

  - id: operating_cash_flow
    title: {en: Operating cash flow, zh: 经营活动现金流}
    severity: low
    basis: {en: Product default, zh: 产品默认规则}
    require: now.operating_cash_flow > 0
    reason:
      en: Operating cash flow is {now.operating_cash_flow:0}; it should be above zero.
      zh: 经营活动现金流量净额为 {now.operating_cash_flow:0}，应大于零。

  - id: profit_without_cash
    title: {en: Profit without cash in both periods, zh: 连续两期盈利而经营现金流为负}
    severity: medium
    basis: {en: Product default, zh: 产品默认规则}
    require: now.operating_cash_flow >= 0 OR prior.operating_cash_flow >= 0 OR now.net_profit <= 0 OR prior.net_profit <= 0
    reason:
      en: >-
        Operating cash flow is {now.operating_cash_flow:0} on net profit of {now.net_profit:0},
        after {prior.operating_cash_flow:0} on {prior.net_profit:0}.
      zh: "本期经营现金流为 {now.operating_cash_flow:0}，净利润为 {now.net_profit:0}；\
        上年同期分别为 {prior.operating_cash_flow:0} 和 {prior.net_profit:0}。"

  - id: receivables_growth
    title: {en: Receivables outgrowing revenue, zh: 应收账款增速远超收入}
    severity: medium
    basis: {en: Product default (growth_gap), zh: 产品默认值（growth_gap）}
    require: ratios.receivables_growth - ratios.revenue_growth < params.growth_gap
    reason:
      en: >-
        Receivables changed by {ratios.receivables_growth:percent} and revenue by {ratios.revenue_growth:percent};
        a lead of {params.growth_gap * 100:0} points or more is flagged.
      zh: "应收账款变动 {ratios.receivables_growth:percent}，营业收入变动 {ratios.revenue_growth:percent}，\
        高出 {params.growth_gap * 100:0} 个百分点以上即预警。"

  - id: inventory_growth
    title: {en: Inventory outgrowing revenue, zh: 存货增速远超收入}
    severity: medium
    basis: {en: Product default (growth_gap), zh: 产品默认值（growth_gap）}
    require: ratios.inventory_growth - ratios.revenue_growth < params.growth_gap
    reason:
      en: >-
        Inventory changed by {ratios.inventory_growth:percent} and revenue by {ratios.revenue_growth:percent};
        a lead of {params.growth_gap * 100:0} points or more is flagged.
      zh: "存货变动 {ratios.inventory_growth:percent}，营业收入变动 {ratios.revenue_growth:percent}，\
        高出 {params.growth_gap * 100:0} 个百分点以上即预警。"

  - id: other_receivables
    title: {en: Other receivables, zh: 其他应收款占比}
    severity: medium
    basis: {en: Product default (max_other_receivables_to_assets), zh: 产品默认值（max_other_receivables_to_assets）}
    require: ratios.other_receivables_to_assets <= params.max_other_receivables_to_assets
    reason:
      en: >-
        Other receivables are {ratios.other_receivables_to_assets:percent} of assets;
        the limit is {params.max_other_receivables_to_assets:percent}.
      zh: "其他应收款占总资产的 {ratios.other_receivables_to_assets:percent}，\
        上限为 {params.max_other_receivables_to_assets:percent}。"

  - id: cash_and_debt
    title: {en: High cash beside high debt, zh: 存贷双高}
    severity: medium
    basis: {en: Product default (max_cash_and_debt_to_assets), zh: 产品默认值（max_cash_and_debt_to_assets）}
    require: >-
      ratios.cash_to_assets <= params.max_cash_and_debt_to_assets
      OR ratios.debt_to_assets <= params.max_cash_and_debt_to_assets
    reason:
      en: >-
        Cash is {ratios.cash_to_assets:percent} of assets and debt {ratios.debt_to_assets:percent};
        both over {params.max_cash_and_debt_to_assets:percent} is flagged.
      zh: "货币资金占总资产的 {ratios.cash_to_assets:percent}，有息债务占 {ratios.debt_to_assets:percent}，\
        两者均超过 {params.max_cash_and_debt_to_assets:percent} 即预警。"

  - id: customer_concentration
    title: {en: Customer concentration, zh: 客户集中度}
    severity: medium
    basis: {en: Product default (max_customer_share), zh: 产品默认值（max_customer_share）}
    require: facts.largest_customer_share <= params.max_customer_share
    reason:
      en: >-
        The largest customer takes {facts.largest_customer_share:percent} of sales;
        the limit is {params.max_customer_share:percent}.
      zh: 第一大客户占销售额的 {facts.largest_customer_share:percent}，上限为 {params.max_customer_share:percent}。

  # The statements as evidence
  - id: audit_opinion
    title: {en: Audit opinion, zh: 审计意见}
    severity: high
    basis: {en: Product default, zh: 产品默认规则}
    require: inputs.audit_opinion = 'unmodified'
    reason:
      en: The audit opinion was given as "{inputs.audit_opinion}"; anything but unmodified is flagged.
      zh: 录入的审计意见为“{inputs.audit_opinion}”，非无保留意见（unmodified）即预警。

  - id: stale_statements
    title: {en: Age of the statements, zh: 报表时效}
    severity: medium
    basis: {en: Product default (max_age_months), zh: 产品默认值（max_age_months）}
    require: today <= ADD_MONTHS(period_end, params.max_age_months)
    reason:
      en: The statements close on {period_end}; over {params.max_age_months} months before {today} is flagged.
      zh: 报表截止日为 {period_end}，距 {today} 超过 {params.max_age_months} 个月即预警。
