# The extracts of a fictional bank.
codes:
  currency: {CNY: [RMB], USD: []}
  grade: [normal, watch, bad]

tables:
  loans:
    owner: Credit operations
    system: Loan system
    key: [id]
    as_of: date
    columns:
      id: id
      date: date
      account: text
      currency: {codes: currency}
      sector: text
      grade: {codes: grade}
      days: integer
      balance: number
    controls:
      - {table: totals, rows: rows}
  totals:
    columns: {rows: integer}
  rates:
    owner: Treasury
    system: Market data
    key: [currency]
    as_of: date
    columns: {date: date, currency: {codes: currency}, rate: {type: number, decimals: 4}}
  ledger:
    owner: Finance
    system: General ledger
    key: [account]
    columns: {account: text, balance: number}

layers:
  converted:
    sql: SELECT l.*, l.balance * r.rate AS amount FROM loans l JOIN rates r ON l.currency = r.currency
    flag:
      long_overdue: {when: days > 90 AND grade <> 'bad', reason: Over 90 days overdue but performing}
  facts:
    sql: SELECT account, sector, grade, days, days AS days_at_most, amount FROM converted
