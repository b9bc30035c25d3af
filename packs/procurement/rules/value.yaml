version: "1"

formulas:
  # With every month and every renewal, in the request's own currency.
  total: request.amount * COALESCE(request.term_months, 1) * (1 + COALESCE(request.renewals, 0))
  # Never rounded, so that no amount crosses a limit by rounding.
  base: total * rate
  # In the budget's currency.
  charged: CASE WHEN budget.rate = 1 THEN total ELSE ROUND(total * budget.rate, 2) END
  # What requests may take in all.
  room: budget.amount - budget.spent - budget.committed
  # A refund enters no total: it must neither hide a split nor make room in a budget.
  spends: request.complete AND total > 0 AND NOT blocked
  counts: spends AND base IS NOT UNKNOWN
