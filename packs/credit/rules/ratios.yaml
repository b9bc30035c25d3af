version: "1"
formulas:
  current_ratio: now.current_assets / now.current_liabilities
  quick_ratio: measures.quick_assets / now.current_liabilities

  liabilities_to_assets: now.total_liabilities / now.total_assets
  debt_to_equity: measures.debt / _equity
  debt_to_ebitda: measures.debt / _ebitda
  debt_to_ebitda_at_most: _debt_at_most / _ebitda_at_least
  guarantees_to_equity: facts.guarantees / _equity

  interest_cover: measures.ebit / _interest
  debt_service_cover: measures.ebitda / _debt_service
  debt_service_cover_at_least: measures.ebitda_at_least / _debt_service
  new_loan_cover: measures.ebitda / (measures.new_loan_service + measures.debt_service)
  interest_to_debt: measures.interest * 12 / months / measures.debt

  net_margin: now.net_profit / _revenue
  return_on_assets: now.net_profit * 12 / months / now.total_assets
  return_on_equity: now.net_profit * 12 / months / _equity

  revenue_growth: now.revenue / _prior_revenue - 1
  receivables_growth: now.receivables / _prior_receivables - 1
  inventory_growth: now.inventory / _prior_inventory - 1

  other_receivables_to_assets: now.other_receivables / now.total_assets
  cash_to_assets: now.cash / now.total_assets
  debt_to_assets: measures.debt / now.total_assets

  # Divisors whose sign would turn a bad ratio into a good one.
  _equity: >-
    CASE WHEN now.total_equity > 0 THEN now.total_equity
    ELSE UNDEFINED('equity is not positive', '所有者权益不为正') END
  _ebitda: >-
    CASE WHEN measures.ebitda > 0 THEN measures.ebitda
    ELSE UNDEFINED('EBITDA is not positive', 'EBITDA 不为正') END
  _ebitda_at_least: >-
    CASE WHEN measures.ebitda_at_least > 0 THEN measures.ebitda_at_least
    ELSE UNDEFINED('EBITDA is not positive on the lines found', '按已识别科目计算的 EBITDA 不为正') END
  _interest: >-
    CASE WHEN measures.interest > 0 THEN measures.interest
    ELSE UNDEFINED('there is no interest to cover', '没有利息支出') END
  _debt_service: >-
    CASE WHEN measures.debt_service > 0 THEN measures.debt_service
    ELSE UNDEFINED('there is no interest or principal to cover', '没有应付本息') END
  _revenue: >-
    CASE WHEN now.revenue > 0 THEN now.revenue
    ELSE UNDEFINED('revenue is not positive', '营业收入不为正') END
  _prior_revenue: >-
    CASE WHEN prior.revenue > 0 THEN prior.revenue
    ELSE UNDEFINED('prior revenue is not positive', '上期营业收入不为正') END

  _debt_at_most: CASE WHEN measures.debt IS UNKNOWN THEN now.total_liabilities ELSE measures.debt END
  # An interim's comparative balance sheet is the last year end, which cannot be set against a year's growth in revenue.
  _prior_receivables: >-
    CASE WHEN months = 12 THEN prior.receivables
    ELSE UNSETTLED('an interim report has no balance of a year before', '中期报告没有上年同期的余额') END
  _prior_inventory: >-
    CASE WHEN months = 12 THEN prior.inventory
    ELSE UNSETTLED('an interim report has no balance of a year before', '中期报告没有上年同期的余额') END
