# Each finding is a fault that samples/source/en-services.html has on purpose, in the clause beside it.
title: The customer's review of a services agreement finds its faults and dates
today: 2027-03-01
files: samples/en-services.docx
inputs: {side: customer}
expect:
  gates: [ruling]
  outputs:
    type: service
    findings:
      has:
        - {rule: words_and_figures, quote: {contains: "sixty (30)"}} # 2.3
        - {rule: one_sided_termination} # 2.3
        - {rule: instalments} # 3.2: 40% + 40% + 30%
        - {rule: broken_reference} # 3.2: there is no Section 9.2
        - {rule: penalty_rate} # 3.3: 3% a month
        - {rule: one_sided_change} # 3.4
        - {rule: blanks} # Schedule 1, 2
        - {rule: cap_overridden} # Schedule 1, 3
      lacks:
        - {rule: no_governing_law} # 6
        - {rule: no_dispute_clause} # 6
        - {rule: no_force_majeure} # 4.2
    clauses:
      has:
        - {category: governing_law, quote: {contains: England and Wales}}
        - {category: cap_on_liability, quote: {contains: shall not exceed the fees}}
        - {category: renewal_term, quote: {contains: automatically renews}}
    # Signing, the start, the last day for notice (90 days before the end), and the end.
    key_dates: [{date: 2027-03-01}, {date: 2027-04-01}, {date: 2028-12-31}, {date: 2029-03-31}]
