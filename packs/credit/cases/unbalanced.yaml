title: A balance sheet that does not balance gets no grade
today: 2026-03-31
inputs:
  statements:
    name: statements.csv
    text: |
      Fictional Works Inc.
      Balance Sheets
      (in thousands of US dollars)
      ,"December 31, 2025","December 31, 2024"
      Total current assets,400,380
      Total assets,1000,900
      Total current liabilities,200,190
      Total liabilities,600,550
      Total equity,300,350

      Fictional Works Inc.
      Statements of Income
      (in thousands of US dollars)
      ,"Year ended December 31, 2025","Year ended December 31, 2024"
      Revenue,2000,1800
      Net income,100,90
expect:
  gates: [clarify]
  outputs:
    filing.tied_out: false # 600 + 300 is not 1,000
    figures.total_equity.state: needs_review
    score: null
    grade: null
    opinion: withheld
