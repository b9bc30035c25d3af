title: {en: Loan return of a fictional bank, zh: 虚构银行贷款报表}
unit: {name: {en: ten thousand yuan, zh: 万元}, size: 10000, base: {en: yuan, zh: 元}, decimals: 2, rounding: half_away}
editions:
  "2024": {from: 2024-01-01, until: 2024-12-31}
  "2025": {from: 2025-01-01}

facts:
  facts: {ranges: {days: days_at_most}, alternatives: [grade]}

forms:
  L:
    title: {en: Loans, zh: 贷款}
    source: Instructions, part 1
    table: facts
    sum: amount
    columns:
      A: {title: All}
      B: {title: Performing, where: "grade IN ('normal', 'watch')"}
      C: {title: Non-performing, where: grade = 'bad'}
    rows:
      "1": {title: All loans}
      "1.1": {title: Farming, where: sector = 'farming'}
      "1.2": {title: Trade, where: sector = 'trade'}
      "1.3": {title: Other, where: "sector NOT IN ('farming', 'trade')"}
      "2": {title: Overdue, columns: [A], where: days > 0}
      "3":
        title: Long overdue
        columns: [A]
        versions:
          - {edition: "2024", where: days > 90, source: "2024 instructions, row 3"}
          - {edition: "2025", where: days > 60, source: "2025 instructions, row 3"}
  B:
    title: {en: Balances, zh: 余额}
    table: ledger
    sum: balance
    rows:
      loans: {title: Loans, where: "account IN ('1301', '1302')"}
      liquid: {title: Liquid assets, where: account = '1001'}
      due: {title: Liquid liabilities, where: account = '2011'}
      liquidity: {title: "Liquidity, in per cent", formula: "100 * [liquid] / [due]"}

relations:
  - {id: sectors, form: L, columns: all, require: "[1] = SUM([1.1..1.3])"}
  - {id: grades, form: L, rows: all, require: "[.A] = [.B] + [.C]"}
  - {id: loans, require: "[L:1.A] = [B:loans]"}
  - {id: liquidity, title: Liquidity ratio, require: "[B:liquidity] >= 25", otherwise: alert}

ties:
  - id: ledger
    by: [account]
    left: {table: facts, sum: amount}
    right: {table: ledger, sum: balance, where: "account IN ('1301', '1302')"}

movements: {share: 0.20, amount: 10}

cases:
  - name: Dollars are converted
    period: 2024-12-31
    given:
      loans: |
        id,currency,sector,grade,days,balance
        1,USD,trade,normal,0,10000
      rates: |
        currency,rate
        USD,7.5
    expect: {"L:1.2.B": 7.5, "L:1.1.A": 0}
