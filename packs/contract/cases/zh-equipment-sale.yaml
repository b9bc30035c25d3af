# Each finding is a fault that samples/source/zh-equipment-sale.html has on purpose, in the clause beside it.
title: The buyer's review of a sale under PRC law finds its faults, and none in the sums that are right
today: 2027-03-01
files: samples/zh-equipment-sale.docx
inputs: {side: 买方}
expect:
  gates: [ruling]
  outputs:
    type: sale
    language: zh
    findings:
      has:
        - {rule: repealed_law} # The preamble cites 合同法.
        - {rule: deposit_cap} # 2: 250,000 is 25% of the price
        - {rule: instalments} # 3: 30% + 60% + 20%
        - {rule: words_and_figures, quote: {contains: 壹万贰仟元}} # 4.1: against 10,200
        - {rule: inspection_period} # 4.3: three days
        - {rule: penalty_asymmetry} # 5.1 and 5.2
        - {rule: injury_excluded} # 5.4
        - {rule: arbitration_or_court} # 7
      lacks:
        - {rule: no_force_majeure} # 6
        - {rule: no_warranty_clause} # 4.4
  checks: {table_line: pass, table_total: pass}
