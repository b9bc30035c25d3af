# The figures are those of samples/gold.jsonl, and the rest is worked out from pages 6 to 9, in thousands.
title: A healthy US-style report earns every point
today: 2026-03-31
files: samples/en-annual-report.pdf
expect:
  gates: [sign_off]
  outputs:
    filing: {currency: USD, period_end: 2025-12-31, months: 12, tied_out: true}
    figures:
      revenue: {value: 712283000, state: confirmed}
      prior_revenue: {value: 650807000, state: confirmed}
      net_profit: {value: 82949000, state: confirmed}
      total_assets: {value: 672030000, state: confirmed}
      total_liabilities: {value: 284045000, state: confirmed}
      total_equity: {value: 387985000, state: confirmed}
      current_assets: {value: 356807000, state: confirmed}
      current_liabilities: {value: 145240000, state: confirmed}
      operating_cash_flow: {value: 118637000, state: confirmed}
    measures:
      debt: 121000000 # 15,000 + 106,000
      ebitda: 145335000 # 107,030 + 7,415 + 30,890
    ratios:
      current_ratio: {near: 2.4567, within: 0.0001} # 356,807 / 145,240
      quick_ratio: {near: 1.6963, within: 0.0001} # (356,807 - 110,439) / 145,240
      interest_cover: {near: 15.4343, within: 0.0001} # (107,030 + 7,415) / 7,415
      debt_service_cover: {near: 6.4838, within: 0.0001} # 145,335 / (7,415 + 15,000)
    score: 100
    grade: A
    opinion: favourable
  checks:
    # The report's statements say nothing of these, and no list was given.
    guarantees: not_checked
    screening: not_checked
