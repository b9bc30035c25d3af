# Added up as in cn-1104-domestic, with the rows of the overseas branch.
title: The legal entity's return takes in its overseas branch, and no subsidiary
today: 2025-01-10
files: samples/cn-1104
inputs: {return: cn-1104, period: 2024-12-31, choices: scope=legal_entity}
expect:
  gates: [confirm]
  outputs:
    cells:
      "G01:1.C": 261.31
      "G01:3.C": 3452.12
      "G01:26.C": 29284.83
      "G01:27.C": 17583.83
      "G01_II:1.A": 51681.96
      "G01_II:1.1.1.A": 49781.65
      "G01_II:1.1.2.A": 453.63
      "G01_II:1.2.A": 1446.68
      "G01_II:1.2.1.A": 282.37
      "G01_II:1.2.2.A": 149.61
      "G01_II:1.2.3.A": 1014.70
      "G11_I:1.A": 51681.96
