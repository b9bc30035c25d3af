# The amounts that ratios are built from. A value that a person gave takes the place of the statements'.
# Flows are scaled to twelve months wherever they meet a balance.
version: "1"
formulas:
  # With no inventory line, only assets known to be liquid count: the line may exist under a label that was not recognised.
  quick_assets: >-
    COALESCE(now.current_assets - now.inventory,
    now.cash + COALESCE(now.short_term_investments, 0) + COALESCE(now.receivables, 0))

  # One debt line shows that the others are absent. None at all may mean unfamiliar labels, so debt is then unknown.
  _debt_is_listed: >-
    CASE WHEN COALESCE(now.short_term_debt, now.current_portion_of_long_term_debt, now.long_term_debt, now.bonds_payable) IS NULL
    THEN UNSETTLED('no line of debt was recognised', '未识别到任何有息债务科目') ELSE TRUE END
  _debt_is_dated: >-
    CASE WHEN now.current_liabilities IS NULL
    THEN UNSETTLED('the balance sheet does not say when debt falls due', '资产负债表未区分债务期限') ELSE _debt_is_listed END
  debt: >-
    COALESCE(inputs.debt, CASE WHEN _debt_is_listed
    THEN COALESCE(now.short_term_debt, 0) + COALESCE(now.current_portion_of_long_term_debt, 0)
    + COALESCE(now.long_term_debt, 0) + COALESCE(now.bonds_payable, 0) END)
  debt_due: >-
    COALESCE(inputs.debt_due, CASE WHEN _debt_is_dated
    THEN COALESCE(now.short_term_debt, 0) + COALESCE(now.current_portion_of_long_term_debt, 0) END)

  # Never finance costs, which are net of interest income and would flatter the cover.
  interest: COALESCE(inputs.interest_expense, _printed_interest)
  _printed_interest: >-
    CASE WHEN now.interest_expense >= 0 THEN now.interest_expense
    ELSE UNSETTLED('interest expense is negative, so it may be net of income', '利息费用为负数，可能已抵减利息收入') END
  depreciation: COALESCE(inputs.depreciation_and_amortisation, now.depreciation_and_amortisation)
  pretax_profit: COALESCE(now.profit_before_tax, now.net_profit + now.income_tax)
  ebit: pretax_profit + interest
  ebitda: (ebit + depreciation) * 12 / months
  # What was not found can only add to this, so a rule that passes on it would pass on the full figure.
  ebitda_at_least: (pretax_profit + COALESCE(interest, 0) + COALESCE(depreciation, 0)) * 12 / months
  debt_service: interest * 12 / months + debt_due
  new_loan_service: facts.new_loan * (facts.new_loan_rate + 12 / GREATEST(facts.new_loan_months, 12))
  _least_given: MIN(KNOWN(amounts_given))

rules:
  - id: given_values
    title: {en: Values given by hand, zh: 手工录入值}
    severity: high
    mandatory: true
    basis: {en: Product control, zh: 产品内置控制}
    applies: >-
      COALESCE(inputs.debt, inputs.debt_due, inputs.interest_expense, inputs.depreciation_and_amortisation, inputs.guarantees,
      inputs.largest_customer_share, inputs.new_loan, inputs.new_loan_rate, inputs.new_loan_months, inputs.sales_margin,
      inputs.growth, inputs.vat_rate, _least_given) IS NOT NULL
    require: >-
      COALESCE(inputs.debt, 0) >= 0 AND COALESCE(inputs.debt_due, 0) >= 0 AND COALESCE(inputs.interest_expense, 0) >= 0
      AND COALESCE(inputs.depreciation_and_amortisation, 0) >= 0 AND COALESCE(inputs.guarantees, 0) >= 0
      AND COALESCE(inputs.new_loan, 0) >= 0 AND COALESCE(inputs.new_loan_months, 1) > 0
      AND COALESCE(inputs.largest_customer_share, 0) BETWEEN 0 AND 1 AND COALESCE(inputs.new_loan_rate, 0) BETWEEN 0 AND 1
      AND COALESCE(inputs.sales_margin, 0) BETWEEN -1 AND 1 AND COALESCE(inputs.growth, 0) BETWEEN -1 AND params.max_growth
      AND COALESCE(inputs.vat_rate, 0) BETWEEN 0 AND 1 AND COALESCE(_least_given, 0) >= 0
    reason:
      en: An amount must not be negative, a term must be positive, and a share or a rate must be from 0 to 1.
      zh: 金额不得为负，期限须为正，占比和利率须在 0 至 1 之间。
    reason_if_pass: {en: Each value is within its range., zh: 各录入值均在合理范围内。}
    reason_if_not_applicable: {en: None was given., zh: 没有手工录入值。}
