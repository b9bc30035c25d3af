# A user's mapping of a consumer lender's tape, in dollars. It treats the lender's own country as domestic.
# The tape has no grades, industries, security or missed principal, and gives a delay only as a band.
tables:
  tape:
    files: [loans]
    key: [row]
    columns:
      row: id
      loan_purpose: text
      loan_status:
        codes: [Current, In Grace Period, Late (16-30 days), Late (31-120 days), Fully Paid, Charged Off]
      balance: {type: number, min: 0}
    controls:
      - {table: control_totals, by: [loan_purpose, loan_status], rows: loans, sums: {balance: balance}}
  control_totals:
    key: [loan_purpose, loan_status]
    columns: {loan_purpose: text, loan_status: text, loans: integer, balance: number}

layers:
  loans:
    sql: |
      SELECT balance, 'USD' AS currency, 'person' AS borrower, 'loan' AS product, 'mainland' AS used_in, TRUE AS monthly,
        CASE loan_status WHEN 'Fully Paid' THEN 'settled' WHEN 'Charged Off' THEN 'written_off' ELSE 'open' END AS status,
        CASE loan_purpose WHEN 'small_business' THEN 'business' WHEN 'car' THEN 'car' WHEN 'house' THEN 'home' ELSE 'other' END AS purpose,
        CASE loan_status WHEN 'In Grace Period' THEN 1 WHEN 'Late (16-30 days)' THEN 16 WHEN 'Late (31-120 days)' THEN 31 ELSE 0 END AS principal_days,
        CASE loan_status WHEN 'In Grace Period' THEN 15 WHEN 'Late (16-30 days)' THEN 30 WHEN 'Late (31-120 days)' THEN 120 END AS days_at_most,
        0 AS interest_days, CAST(NULL AS DECIMAL(20, 2)) AS missed_principal, CAST(NULL AS DATE) AS original_maturity,
        CAST(NULL AS TEXT) AS unit, CAST(NULL AS TEXT) AS account, CAST(NULL AS TEXT) AS grade, CAST(NULL AS TEXT) AS renewal,
        CAST(NULL AS TEXT) AS use_industry, CAST(NULL AS TEXT) AS borrower_industry, CAST(NULL AS BOOLEAN) AS secured_by_purchase,
        CAST(NULL AS BOOLEAN) AS technical_delay, CAST(NULL AS BOOLEAN) AS credit_impaired
      FROM tape
