# Worked out from the folder's own files, in thousands.
title: A sound borrower's whole file is borne out by its other sources, and is signed
today: 2026-09-30
files: samples/en-borrower
people:
  - {waive: screening, reason: The case gives no list.}
  - approve: sign_off
expect:
  status: completed
  outputs:
    facts: {new_loan: 400000, new_loan_months: 36, new_loan_rate: 0.0725, bureau_debt: 2100000, scheduled_debt: 2100000}
    sizing:
      need: {near: 2188764.29, within: 0.01} # 12,000 x 0.89 x 1.1 x (1,375 / 8,400 + 1,700 / 12,000 - 1,000 / 8,400)
      ceiling: {near: 488764.29, within: 0.01} # less own funds of 900 and loans of 800
    cross.tax_gap: 0.01 # 11,880 declared, against 12,000
    grade: A
    opinion: favourable
  checks: {receipts: pass, tax_revenue: pass, bureau_debt: pass, scheduled_debt: pass, arrears: pass, loan_size: pass}
