title: A fictional bank's deposits that miss their parts by three thousand dollars fail that relation
today: 2024-07-20
inputs:
  return: us-call-report
  period: 2024-06-30
  entity: "11"
  files:
    - name: FFIEC CDR Call Bulk POR 06302024.txt
      text: "IDRSSD\tFinancial Institution Name\tFinancial Institution Filing Type\n11\tFICTIONAL STATE BANK\t051\n"
    - name: FFIEC CDR Call Schedule RC 06302024.txt
      text: "IDRSSD\tRCONB528\tRCON3123\tRCONB529\tRCON2200\tRCON6631\tRCON6636\n\
        \tLOANS\tALLOWANCE\tNET LOANS\tDEPOSITS\tNONINTEREST-BEARING\tINTEREST-BEARING\n\
        11\t700\t\t700\t803\t300\t500\n"
expect:
  outputs:
    cells:
      "RC:RCONB529": 700
      "RC:RCON3123": 0 # A blank is zero.
      "RC:RCON2170": null # A column that the file lacks is not.
  checks: {C01: pass, C02: not_checked, C03: fail}
