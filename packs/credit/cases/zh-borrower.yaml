# Worked out from the folder's own files, in ten thousands of yuan.
title: Good books are not borne out by the bank, the tax return or the bureau, and the request is too large
today: 2026-03-31
files: samples/zh-borrower
expect:
  gates: [sign_off]
  outputs:
    figures:
      revenue: {value: 48000000, state: confirmed}
      prior_revenue: {value: 43200000, state: confirmed}
      net_profit: {value: 3600000, state: confirmed}
      total_assets: {value: 29452000, state: confirmed}
      total_liabilities: {value: 12560000, state: confirmed}
      total_equity: {value: 16892000, state: confirmed}
      current_assets: {value: 17252000, state: confirmed}
      current_liabilities: {value: 7360000, state: confirmed}
      operating_cash_flow: {value: 4120000, state: confirmed}
    measures.debt: 8400000 # 320 + 520
    facts: {new_loan: 5000000, bureau_debt: 11400000}
    sizing.ceiling: {near: 2653428.57, within: 0.01} # 4,800 x 0.9 x 1.1 x (550 / 3,360 + 680 / 4,800 - 400 / 3,360) - 300 - 320
    cross.tax_gap: 0.16 # 4,032 declared, against 4,800
    ratios.new_loan_cover: {near: 0.7733, within: 0.0001} # 688 / (500 x 1.0435 + 48 + 320)
    score: 95
    grade: C # The cover under 1 is a flag of high severity.
    opinion: conditional
  checks: {receipts: fail, tax_revenue: fail, bureau_debt: fail, loan_size: fail, severe_new_loan_cover: fail, scheduled_debt: pass}
