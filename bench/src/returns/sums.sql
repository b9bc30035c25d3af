-- For DuckDB: the sums behind G01_II, G11_I and the tie to the ledger, with none of the checks and nothing stored.
WITH quotes AS (
  SELECT currency, quoted_in, CAST(rate * CASE units WHEN 100 THEN 0.01 ELSE 1 END AS DECIMAL(18, 8)) AS rate
  FROM read_csv('rates.csv', types = {'rate': 'DECIMAL(12, 6)'})
), rates AS (
  SELECT q.currency, CAST(q.rate * coalesce(dollar.rate, 1) AS DECIMAL(20, 10)) AS rate
  FROM quotes q LEFT JOIN quotes dollar ON q.quoted_in = dollar.currency
  UNION ALL SELECT 'CNY', 1
), loans AS (
  SELECT *, borrower = 'person' AND coalesce(purpose, '') <> 'business' AS is_consumer,
    greatest(principal_days, interest_days, CASE WHEN renewal = 'roll_over' THEN data_date - original_maturity END) AS days
  FROM read_csv('loans.csv', types = {'balance': 'DECIMAL(18, 2)', 'missed_principal': 'DECIMAL(18, 2)', 'monthly': 'TEXT'})
  WHERE unit = 'domestic' AND status = 'open' AND product NOT IN ('placement', 'entrusted')
    AND NOT (product = 'reverse_repo' AND borrower = 'institution')
)
SELECT sum(balance * rate) AS amount,
  sum(CASE WHEN days = 0 THEN 0 WHEN is_consumer AND monthly = 'Y' AND days <= 90 THEN missed_principal ELSE balance END * rate) AS overdue,
  sum(balance) AS balance, account, currency, grade,
  CASE WHEN used_in <> 'mainland' THEN 'overseas'
       WHEN product = 'bills_bought' OR (product = 'discount' AND borrower = 'institution') THEN 'bills'
       WHEN product = 'other_bills_bought' THEN 'other_bills'
       WHEN is_consumer THEN 'personal'
       ELSE left(coalesce(use_industry, borrower_industry), 1)
  END AS sector,
  CASE WHEN days = 0 THEN 0 WHEN days <= 30 THEN 1 WHEN days <= 60 THEN 2 WHEN days <= 90 THEN 3
       WHEN days <= 180 THEN 4 WHEN days <= 270 THEN 5 WHEN days <= 360 THEN 6 ELSE 7
  END AS band
FROM loans JOIN rates USING (currency)
GROUP BY ALL
