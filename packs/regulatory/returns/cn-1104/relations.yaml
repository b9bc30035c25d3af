# The instructions give no tolerance. Sides are compared before rounding, so none is needed.
relations:
  # G01
  - {id: G01-4, form: G01, columns: [C], require: "[4] = SUM([4.1..4.6])", source: G01 核对关系}
  - {id: G01-10, form: G01, columns: [C], require: "[10] = SUM([10.1..10.6])", source: G01 核对关系}
  - {id: G01-12, form: G01, columns: [C], require: "[12] = [12.1] + [12.2] + [12.3]", source: G01 核对关系}
  - {id: G01-13-parties, form: G01, columns: [C], require: "[13] = SUM([13.1..13.8])", source: G01 核对关系}
  - {id: G01-13-instruments, form: G01, columns: [C], require: "[13] = SUM([13.9.1..13.9.4])", source: G01 核对关系}
  - {id: G01-17, form: G01, columns: [C], require: "[17] = [15] - [16]", source: G01 核对关系}
  - {id: G01-25, form: G01, columns: [C], require: "[25] = SUM([1..14]) + SUM([17..23]) - [24]", source: G01 核对关系}
  - {id: G01-29, form: G01, columns: [C], require: "[29] = SUM([29.1..29.6])", source: G01 核对关系}
  - {id: G01-30, form: G01, columns: [C], require: "[30] = SUM([30.1..30.6])", source: G01 核对关系}
  - {id: G01-31-parties, form: G01, columns: [C], require: "[31] = SUM([31.1..31.8])", source: G01 核对关系}
  - {id: G01-31-instruments, form: G01, columns: [C], require: "[31] = SUM([31.9.1..31.9.4])", source: G01 核对关系}
  - {id: G01-49, form: G01, columns: [C], edition: "2022", require: "[49] = SUM([26..48])", source: G01 核对关系}
  - {id: G01-49-added, form: G01, columns: [C], edition: "2024", choice: {on_lending: added}, require: "[49] = SUM([26..48])", source: G01 核对关系}
  - {id: G01-49-of-which, form: G01, columns: [C], edition: "2024", choice: {on_lending: of_which}, require: "[49] = SUM([26..44]) + SUM([46..48])", source: G01 核对关系}
  - {id: G01-59, form: G01, columns: [C], require: "[59] = [52] + [53] + [66] + [65] + [54] + [55] + [56] + [57]", source: G01 核对关系}
  - {id: G01-60, form: G01, columns: [C], require: "[60] = [49] + [50] + [59]", source: G01 核对关系}
  - {id: G01-balances, form: G01, columns: [C], require: "[25] = [60]", source: G01 核对关系}
  - {id: G01-61, form: G01, columns: [C], require: "[61] >= [26] + [27]", source: G01 核对关系}
  - {id: G01-62, form: G01, columns: [C], require: "[62] >= [6]", source: G01 核对关系}
  - {id: G01-63, form: G01, columns: [C], require: "[63] <= [25] + [24]", source: G01 核对关系}
  - {id: G01-64, form: G01, columns: [C], require: "[64] <= [49]", source: G01 核对关系}
  - {id: G01-bonds, form: G01, columns: [C], require: "[12.1] >= [12.1a] + [12.1b] + [12.1c] + [12.1d] + [12.1e]", source: G01 核对关系}
  - {id: G01-gold, form: G01, columns: [C], edition: "2024", require: "[65g] = SUM([65.1..65.3])", source: G01 核对关系}
  - {id: G01-65g-within-25, form: G01, columns: [C], edition: "2024", choice: {repeated_codes: gold}, require: "[25] >= [65g]", source: G01 核对关系}
  - {id: G01-66g-within-49, form: G01, columns: [C], edition: "2024", choice: {repeated_codes: gold}, require: "[49] >= [66g]", source: G01 核对关系}
  - {id: G01-65-within-25, form: G01, columns: [C], edition: "2024", choice: {repeated_codes: equity}, require: "[25] >= [65]", source: G01 核对关系}
  - {id: G01-66-within-49, form: G01, columns: [C], edition: "2024", choice: {repeated_codes: equity}, require: "[49] >= [66]", source: G01 核对关系}

  # G01_II
  - {id: G01_II-1, form: G01_II, columns: [A], require: "[1] = [1.1] + [1.2]", source: G01_II 核对关系}
  - {id: G01_II-1.1, form: G01_II, columns: [A], require: "[1.1] = [1.1.1] + [1.1.2]", source: G01_II 核对关系}
  - {id: G01_II-1.2, form: G01_II, columns: [A], require: "[1.2] = SUM([1.2.1..1.2.3])", source: G01_II 核对关系}
  - {id: G01_II-2, form: G01_II, columns: [A], require: "[2] <= [1]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: G01_II-2.1, form: G01_II, columns: [A], choice: {instalments: missed}, require: "[2.1] <= [2]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: G01_II-2.2, form: G01_II, columns: [A], require: "[2.2] <= [2.1]", source: {en: Follows from the definitions, zh: 由口径推得}}

  # G11_I
  - {id: G11_I-A, form: G11_I, rows: all, require: "[.A] = [.B] + [.E]", source: G11_I 核对关系}
  - {id: G11_I-B, form: G11_I, rows: all, require: "[.B] = [.C] + [.D]", source: G11_I 核对关系}
  - {id: G11_I-E, form: G11_I, rows: all, require: "[.E] = [.F] + [.G] + [.H]", source: G11_I 核对关系}
  - {id: G11_I-1, form: G11_I, columns: all, require: "[1] = [2] + [3]", source: G11_I 核对关系}
  - {id: G11_I-2, form: G11_I, columns: all, require: "[2] = SUM([2.1..2.23])", source: G11_I 核对关系}
  - {id: G11_I-4, form: G11_I, columns: all, require: "[4] = SUM([4.1..4.7])", source: G11_I 核对关系}
  - {id: G11_I-4-within-1, form: G11_I, columns: all, require: "[4] <= [1]", source: G11_I 核对关系}

  # G03
  - {id: G03-G, form: G03, rows: all, require: "[.G] = [.A] + [.B] - [.C] - [.D] + [.E] + [.F]", source: G03 核对关系}
  - {id: G03-3, form: G03, columns: all, require: "[3] = [1] + [2]", source: G03 核对关系}

  # Between forms
  - {id: G01_II-to-G01, require: "[G01_II:1.A] = [G01:62.C]", source: G01_II 核对关系}
  - {id: G11_I-to-G01, require: "[G11_I:1.A] = [G01:62.C]", source: G11_I 核对关系}
  - {id: G03-to-G01, require: "[G03:3.G] >= [G01:24.C]", source: G03 核对关系}
  # The printed relation bounds G03 only from below. Allowances on bills held at fair value can rightly explain an excess.
  - id: allowance-within-ledger
    title: {en: The loan loss allowance is within the ledger's allowances, zh: 贷款损失准备不超过总账各项减值准备}
    require: "[G03:1.G] <= [G01:24.C]"
    otherwise: explain
    source: {en: A check of ours, zh: 本包自设校验}
  # It is printed for the domestic scope. Both forms of a run have one scope, so here it holds in all three.
  - {id: overdue, require: "[G11_I:4.A] = [G01_II:2.A]", source: G11_I 核对关系}
  - {id: overdue-60, choice: {instalments: missed}, require: "[G01_II:2.1.A] = SUM([G11_I:4.3..4.7.A])", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: overdue-90, require: "[G01_II:2.2.A] = SUM([G11_I:4.4..4.7.A])", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: performing, require: "[G01_II:1.1.A] = [G11_I:1.B]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: normal, require: "[G01_II:1.1.1.A] = [G11_I:1.C]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: special-mention, require: "[G01_II:1.1.2.A] = [G11_I:1.D]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: non-performing, require: "[G01_II:1.2.A] = [G11_I:1.E]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: substandard, require: "[G01_II:1.2.1.A] = [G11_I:1.F]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: doubtful, require: "[G01_II:1.2.2.A] = [G11_I:1.G]", source: {en: Follows from the definitions, zh: 由口径推得}}
  - {id: loss, require: "[G01_II:1.2.3.A] = [G11_I:1.H]", source: {en: Follows from the definitions, zh: 由口径推得}}

  # Against the prior period. A month's end is 12 n months after the end of 2000 if it ends a year.
  - id: opening-is-last-closing
    title: {en: Allowances open as last year closed, zh: 准备年初余额等于上年末余额}
    form: G03
    rows: all
    applies: >-
      MONTHS_BETWEEN(prior_period, period) <= 12 AND
      MONTHS_BETWEEN(DATE '2000-12-31', prior_period) = 12 * ROUND(MONTHS_BETWEEN(DATE '2000-12-31', prior_period) / 12)
    require: "[.A] = [prior .G]"
    otherwise: explain
    source: "G03 填报说明 [A]"
  - id: opening-is-unchanged
    title: {en: The opening allowances stay the same within a year, zh: 准备年初余额在年内保持不变}
    form: G03
    rows: all
    applies: >-
      ROUND((MONTHS_BETWEEN(DATE '2000-12-31', prior_period) - 6.5) / 12) = ROUND((MONTHS_BETWEEN(DATE '2000-12-31', period) - 6.5) / 12)
    require: "[.A] = [prior .A]"
    otherwise: explain
    source: "G03 填报说明 [A]"

  # Limits, FROM MEMORY. A breach is filed as it is. Where the supervisor has set the bank another figure, supersede these.
  - id: limit-non-performing
    title: {en: Non-performing loans are at most 5% of loans, zh: 不良贷款率不高于 5%}
    applies: "[G01_II:1.A] > 0"
    require: "100 * [G01_II:1.2.A] / [G01_II:1.A] <= 5"
    otherwise: alert
    source: {en: Core indicators of risk supervision (from memory), zh: 商业银行风险监管核心指标（凭记忆）}
  - id: limit-cover
    title: {en: The allowance is at least 150% of non-performing loans, zh: 拨备覆盖率不低于 150%}
    applies: "[G01_II:1.2.A] > 0"
    require: "100 * [G03:1.G] / [G01_II:1.2.A] >= 150"
    otherwise: alert
    source: {en: "Set for each bank, between 120% and 150% (from memory)", zh: 由监管部门在 120% 至 150% 之间逐行确定（凭记忆）}

ties:
  - id: loans-to-ledger
    title: {en: Loan records agree with the ledger, zh: 借据明细与总账一致}
    by: [account, currency]
    left: {table: loan_facts, sum: balance}
    right: {table: ledger, sum: balance, where: is_loan}
  - id: debits-to-credits
    title: {en: The ledger balances in each currency, zh: 总账各币种借贷平衡}
    by: [currency]
    left: {table: ledger, sum: balance, where: side = 'asset'}
    right: {table: ledger, sum: -balance, where: side <> 'asset'}
