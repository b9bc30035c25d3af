title: Without our side, a lawyer is asked for it, and the faults that need no side are still found
today: 2027-03-01
files: samples/zh-equipment-sale.docx
expect:
  gates: [ask_side]
  checks: {instalments: fail, words_and_figures: fail, arbitration_or_court: fail}
