// An unruled statement of two pages, whose dates have no year.
#let rows = csv("en-bank.csv")
#set text(font: "Liberation Sans", 9pt)
#set page(paper: "a5", flipped: true, footer: context [
  Every name and figure is fictional. #h(1fr) Page #counter(page).display() of #counter(page).final().first()
])
#text(14pt)[Tarnwick Savings Bank: Account Statement]

Account name: Quillmere Valve Works Inc. \
Account number: XXXXXXXX1186 \
Statement period: July 1, 2025 through September 30, 2025 \
Currency: USD

#table(
  columns: (auto, 1fr, auto, auto, auto), align: (left, left, right, right, right), stroke: none, inset: (x: 8pt, y: 5pt),
  table.header("Date", "Description", "Withdrawals", "Deposits", "Balance"),
  "", "Beginning balance", "", "", "410,000.00",
  ..rows.flatten(),
  "", "Ending balance", "", "", rows.last().last(),
)
