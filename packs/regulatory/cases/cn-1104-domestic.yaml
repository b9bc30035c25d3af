# The cells were added up from the sample's rows by a separate calculation: balance times rate, in ten thousands of yuan,
# of the domestic units. Loans leave out what is closed or entrusted, and placements and reverse repos with institutions.
title: The sample bank's first return is signed once the lack of a prior period is explained
today: 2025-01-10
files: samples/cn-1104
inputs: {return: cn-1104, period: 2024-12-31}
people:
  - approve: confirm
  - {waive: "explain:no-prior", reason: It is the first return.}
  - approve: sign_off
expect:
  status: completed
  outputs:
    edition: "2024"
    version: 1
    cells:
      "G01:1.C": 261.31
      "G01:3.C": 3452.12
      "G01:26.C": 28628.94
      "G01:27.C": 17583.83
      "G01_II:1.A": 50960.81
      "G01_II:1.1.1.A": 49122.11
      "G01_II:1.1.2.A": 392.02
      "G01_II:1.2.A": 1446.68
      "G01_II:1.2.1.A": 282.37
      "G01_II:1.2.2.A": 149.61
      "G01_II:1.2.3.A": 1014.70
      "G11_I:1.A": 50960.81
