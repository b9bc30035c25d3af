# How models read a contract. docs/contract-agents.md is the manual.

tokens:
  short: 16000                # up to here, one pass
  whole: 64000                # up to here, and within the window, narrow passes; beyond, segments of at most this
  assumed_window: 128000      # for a model whose window is not known
  reserved: 12000             # of the window, for the prompt, precedents and the reply
  provision: 150              # and for each passage of law
  contents: 1000              # a segment's table of contents
  summary: 800                # its key clauses from earlier segments
  context: 250                # what the deep tier sees around each clause
  cross_check_per_part: 2500  # what the cross-check compares, for each segment

most:
  provisions: 24
  known_findings: 40
  precedent_searches: 4
  deep_clauses_per_part: 2    # for each pass or segment
  deep_clauses: 15

# The gravest first. They are looked up among the precedents, summarised for later segments, and cross-checked.
key_categories:
  - cap_on_liability
  - indemnity
  - liquidated_damages
  - payment
  - uncapped_liability
  - termination_for_convenience
  - price
  - expiration_date
  - renewal_term
  - governing_law
  - dispute_resolution
  - exclusivity
  - non_compete
  - ip_ownership_assignment
  - license_grant
  - warranty_duration
  - minimum_commitment
  - anti_assignment

# Categories in which a model's choice is not used.
left_to_code: []

tasks:
  whole: This is the whole contract. Do all of CLAUSES, FAULTS and CONFLICTS.
  segment: >-
    This is a segment of a long contract. Do CLAUSES, FAULTS and CONFLICTS for these lines only, and call nothing missing.
    `place` has the table of contents and the key clauses so far. Under the category `override`, list every line here that
    amends, replaces, disapplies or contradicts a term outside this segment.
  passes:
    clauses: Do CLAUSES only. Leave `findings` empty.
    faults: Do FAULTS only. Leave `clauses` empty.
    conflicts: Do CONFLICTS only. Leave `clauses` empty.

wording:
  space: {en: " ", zh: ""}
  list_separator: {en: "; ", zh: 、}
  note: {en: We ask for the change shown here., zh: 此处请按修订内容调整。}
  precedents: {en: "Precedents: {titles}.", zh: "参考先例：{titles}。"}
  unconfirmed:
    en: A first reading rated this high, and a closer one did not confirm it.
    zh: 初审评为高风险，复核未予确认。
  coverage_title: {en: A model read every clause, zh: 模型已审阅全部条款}
  all_read: {en: "All {clauses} clauses were read and cross-checked.", zh: "全部 {clauses} 个条款均已审阅并交叉核对。"}
  part_unread:
    en: "The review is incomplete: the model gave no usable answer for part “{part}” ({from} to {to})."
    zh: 审查不完整：模型未能就“{part}”部分（{from} 至 {to}）给出可用的回答。
  not_cross_checked: {en: The clauses were not cross-checked., zh: 各条款未经交叉核对。}
