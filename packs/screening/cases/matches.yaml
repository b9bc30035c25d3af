title: A misspelt name, an alias, a name in another order and an identifier each find their entry
today: 2026-03-31
data: samples/data
inputs:
  lists_date: 2026-03-30
  parties:
    - Drosmere Trading LLC
    - Drossmere Export House
    - Ondrey Maximovich Vellacourt
    - 某某贸易有限公司 (91330100MA0FAKE009)
    - Quillon Stationers
expect:
  outputs:
    screening:
      result: matched
      parties:
        - matches: [{id: W-1}]
        - matches: [{id: W-1, matched: Drossmere Export House}]
        - matches: [{id: W-3}]
        - matches: [{id: W-2, basis: identifier}]
        - matches: []
  checks: {screening_match_1: fail, screening_match_2: fail, screening_match_3: fail, screening_match_4: fail}
