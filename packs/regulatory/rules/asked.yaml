# What a person gave comes before what a model read in the request. What neither settles is missing, and is asked for.
version: "1"

formulas:
  return: COALESCE(given.return, CASE WHEN planned.return IS NOT UNKNOWN AND planned.return <> 'unclear' THEN planned.return END)
  period: COALESCE(given.period, CASE WHEN planned.dates IS NOT UNKNOWN AND COUNT(planned.dates) = 1 THEN MAX(planned.dates) END)
  is_whole: return IS NOT NULL AND period IS NOT NULL
