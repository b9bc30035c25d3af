# The figures are those of samples/gold.jsonl: the consolidated ones, not the parent's that follow them.
title: Falling revenue, rising receivables and thin cover give a C
today: 2026-03-31
files: samples/zh-annual-report.pdf
expect:
  gates: [sign_off]
  outputs:
    filing: {currency: CNY, period_end: 2025-12-31, tied_out: true}
    figures:
      revenue: {value: 1809257163.84, state: confirmed}
      prior_revenue: {value: 2186473905.28, state: confirmed}
      net_profit: {value: 24044227.85, state: confirmed}
      total_assets: {value: 3315470846.29, state: confirmed}
      total_liabilities: {value: 1959549680.38, state: confirmed}
      total_equity: {value: 1355921165.91, state: confirmed}
      current_assets: {value: 1728585371.84, state: confirmed}
      current_liabilities: {value: 1437136680.38, state: confirmed}
      operating_cash_flow: {value: 65268924.04, state: confirmed}
    measures.debt: 1230000000 # 605 + 140 + 485 million
    ratios:
      revenue_growth: {near: -0.1725, within: 0.0001}
      interest_cover: {near: 1.5928, within: 0.0001} # (30,459,090.60 + 51,386,044.92) / 51,386,044.92
    score: 55 # 12 + 8 + 15 for liquidity and leverage, 15 + 10 for profit and cash flow, less 5 for receivables
    grade: C
    opinion: conditional
  checks:
    revenue_decline: fail
    interest_cover: fail
    receivables_growth: fail
    inventory_growth: pass
