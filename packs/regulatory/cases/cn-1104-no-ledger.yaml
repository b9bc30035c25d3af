title: Without the trial balance, the balance sheet is asked for and not guessed
today: 2025-01-10
files: [samples/cn-1104/loans.csv, samples/cn-1104/control_totals.csv, samples/cn-1104/rates.csv]
inputs: {return: cn-1104, period: 2024-12-31}
expect:
  gates: [supply, confirm]
  outputs:
    cells:
      "G01:1.C": null
      "G01:26.C": null
      "G01_II:1.A": 50960.81
