# The reference method of the PRC's rules on working-capital loans, on the last full year. What a person gave comes first.
version: "1"
formulas:
  revenue: year.amounts.revenue
  margin: COALESCE(facts.sales_margin, year.amounts.operating_profit / revenue)
  growth: COALESCE(facts.growth, revenue / before.amounts.revenue - 1)

  # Each balance is the mean of the year's opening and closing ones, or the closing one alone.
  _stock: (COALESCE(year.amounts.inventory, 0) + COALESCE(before.amounts.inventory, year.amounts.inventory, 0)) / 2
  _receivables: (year.amounts.receivables + COALESCE(before.amounts.receivables, year.amounts.receivables)) / 2
  _prepayments: (COALESCE(year.amounts.prepayments, 0) + COALESCE(before.amounts.prepayments, year.amounts.prepayments, 0)) / 2
  _payables: (year.amounts.payables + COALESCE(before.amounts.payables, year.amounts.payables)) / 2
  _advances: >-
    (COALESCE(year.amounts.advances_received, 0) + COALESCE(before.amounts.advances_received, year.amounts.advances_received, 0)) / 2
  stock_days: 360 * _stock / year.amounts.cost_of_sales
  receivable_days: 360 * _receivables / revenue
  prepayment_days: 360 * _prepayments / year.amounts.cost_of_sales
  payable_days: 360 * _payables / year.amounts.cost_of_sales
  advance_days: 360 * _advances / revenue
  cycle_days: COALESCE(facts.cycle_days, stock_days + receivable_days + prepayment_days - payable_days - advance_days)

  need: revenue * (1 - margin) * (1 + growth) * cycle_days / 360
  own_funds: COALESCE(facts.own_funds, GREATEST(now.current_assets - now.current_liabilities, 0))
  loans: COALESCE(facts.working_capital_loans, now.short_term_debt, CASE WHEN measures.debt >= 0 THEN 0 END)
  other_funding: COALESCE(facts.other_funding, 0)
  ceiling: GREATEST(need - own_funds - loans - other_funding, 0)

rules:
  - id: loan_size
    title: {en: Loan against working-capital need, zh: 申请金额与营运资金需求}
    basis:
      en: Reference method of the PRC rules on working-capital loans (product default)
      zh: 《流动资金贷款管理办法》的参考测算方法（产品默认规则）
    applies: COALESCE(facts.new_loan, 0) > 0 AND (facts.loan_kind IS UNKNOWN OR facts.loan_kind = 'working_capital')
    require: facts.new_loan <= ROUND(ceiling, 2)
    reason:
      en: >-
        The request is {facts.new_loan:0}, and the ceiling {ceiling:0}: a need of {need:0}, less own funds of {own_funds:0},
        loans of {loans:0} and other funding of {other_funding:0}.
      zh: "申请金额 {facts.new_loan:0}，新增贷款上限 {ceiling:0}：营运资金需求 {need:0}，减自有资金 {own_funds:0}、\
        现有贷款 {loans:0} 及其他渠道资金 {other_funding:0}。"
    reason_if_not_applicable: {en: No working-capital loan is applied for., zh: 未申请流动资金贷款。}
