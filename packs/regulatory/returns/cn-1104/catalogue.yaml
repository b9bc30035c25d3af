# The five extracts, and the layers that turn them into what the forms add up.
# Amounts are in whole units of their currency, never in thousands.

# The answers to the questions in return.yaml. A default applies where its question is not asked.
parameters: {scope: domestic, roll_overs: always, floors: note, accounting: new, dropped_allowances: counted}

codes:
  currency:
    CNY: [RMB, 人民币, "156"]
    USD: [美元, "840"]
    EUR: [欧元, "978"]
    JPY: [日元, "392"]
    HKD: [港币, 港元, "344"]
    GBP: [英镑, "826"]
    AUD: [澳大利亚元, 澳元, "036"]
    CAD: [加拿大元, 加元, "124"]
    CHF: [瑞士法郎, "756"]
    SGD: [新加坡元, "702"]
    NZD: [新西兰元, "554"]
    KRW: [韩元, "410"]
    MOP: [澳门元, "446"]
    TWD: [新台币, "901"]
    THB: [泰铢, "764"]
    MYR: [林吉特, "458"]
    RUB: [卢布, "643"]
  unit:
    domestic: [境内, 境内分支机构]
    overseas_branch: [境外分行]
    domestic_subsidiary: [境内附属公司]
    overseas_subsidiary: [境外附属公司]
    eliminations: [合并抵销]
  status: {open: [未结清, 存续], settled: [结清, 已结清], written_off: [核销, 已核销], sold: [转让, 已转让]}
  borrower: {company: [单位, 企业, 对公], person: [个人, 自然人], institution: [金融机构, 同业]}
  product:
    loan: [贷款, 一般贷款]
    trade_finance: [贸易融资]
    discount: [贴现]
    bills_bought: [买断式转贴现]
    other_bills_bought: [买断其他票据类资产]
    lease: [融资租赁]
    reverse_repo: [买入返售]
    overdraft: [透支]
    advance: [垫款]
    credit_card: [信用卡]
    placement: [拆放同业]
    entrusted: [委托贷款]
  purpose:
    business: [经营, 生产经营]
    car: [汽车, 购车]
    home: [住房, 购买住房]
    commercial_premises: [商业用房]
    mixed_premises: [商住两用房]
    study: [助学]
    other: [其他, 其他消费]
  place: {mainland: [境内, 内地], hong_kong: [香港], macao: [澳门], taiwan: [台湾], abroad: [境外, 国外]}
  grade:
    normal: [正常, 正常类]
    special_mention: [关注, 关注类]
    substandard: [次级, 次级类]
    doubtful: [可疑, 可疑类]
    loss: [损失, 损失类]
  renewal: {none: [无], extension: [展期], roll_over: [借新还旧]}
  # The most detailed row of G01 that an account belongs to. Income and expense accounts go to 57.1.
  # The accounts under each `net_` code are set off together: a debit goes to row 23, and a credit to row 47.
  item: ["1", "2", "3", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "5", "6", "7", "8",
         "10.1", "10.2", "10.3", "10.4", "10.5", "10.6", "11",
         "12.1", "12.1a", "12.1b", "12.1c", "12.1d", "12.1e", "12.2", "12.3", "12.3.1",
         "13.1", "13.2", "13.3", "13.4", "13.5", "13.6", "13.7", "13.8", "14", "15", "16", "18", "19", "20", "21", "22",
         "23", "23.1", "23.2", "23.3", "23.4", "24",
         "26", "27", "28", "29.1", "29.2", "29.3", "29.5", "29.6", "30.1", "30.2", "30.3", "30.4", "30.5", "30.6",
         "31.1", "31.2", "31.3", "31.4", "31.5", "31.6", "31.7", "31.8", "32", "33", "34", "36", "37", "38", "40", "41",
         "43", "44", "45", "46", "47", "47.1", "47.2", "48",
         "50", "52", "53", "54", "55", "56", "57", "57.1", "65", "66",
         net_fiscal, net_branches, net_exchange, off_balance, subtotal]
  instrument: {bonds: [债券], bills: [票据], loans: [贷款], other: [其他]}
  memo:
    loans: [各项贷款]
    deposits: [各项存款]
    trading_book: [交易账簿]
    gold_to_institutions: [对金融机构黄金租赁]
    gold_to_companies: [对非金融企业黄金租赁]
    gold_to_others: [对其他机构黄金租赁]
    gold_borrowed: [借入黄金]
  allowance:
    loans: [贷款损失准备]
    # Under the 2017 standard on financial instruments
    amortised_cost: [以摊余成本计量金融资产的减值准备]
    fair_value: [以公允价值计量且其变动计入其他综合收益金融资产的减值准备]
    other_new: [其他减值准备（新准则）]
    # Under the standard before it
    available_for_sale: [可供出售金融资产减值准备]
    held_to_maturity: [持有至到期投资减值准备]
    equity_investments: [长期股权投资减值准备]
    bad_debts: [坏账准备]
    foreclosed: [抵债资产减值准备]
    fixed_assets: [固定资产减值准备]
    investment_property: [投资性房地产减值准备]
    intangibles: [无形资产减值准备]
    goodwill: [商誉减值准备]
    other_old: [其他减值准备（旧准则）]

tables:
  loans:
    title: {en: Loan records, zh: 贷款借据明细}
    files: ["loans*", "贷款明细*", "借据明细*", "贷款借据*"]
    owner: Credit operations
    system: Loan system
    key: [loan_id]
    as_of: data_date
    columns:
      loan_id: {type: id, headings: [借据号, 借据编号, 信贷借据号], class: personal}
      data_date: {type: date, headings: [数据日期, 报告日期, 采集日期]}
      unit: {codes: unit, optional: true, required: false, headings: [机构类别]}
      account: {type: id, headings: [科目号, 科目代码, 科目编号]}
      currency: {codes: currency, headings: [币种]}
      balance: {type: amount, min: 0, headings: [本金余额, 贷款余额, 借据余额]}
      status: {codes: status, headings: [借据状态, 贷款状态]}
      borrower: {codes: borrower, headings: [客户类型, 借款人类型]}
      product: {codes: product, headings: [业务品种, 业务种类]}
      # Needed only for a person.
      purpose: {codes: purpose, required: false, headings: [贷款用途, 个人贷款用途]}
      secured_by_purchase: {type: boolean, optional: true, required: false, headings: [是否以所购住房抵押]}
      used_in: {codes: place, headings: [资金使用地, 投向地区]}
      # Codes of GB/T 4754-2017 that start with the section's letter: C, C30 or C3011.
      use_industry: {required: false, headings: [投向行业, 贷款投向行业]}
      borrower_industry: {required: false, headings: [客户所属行业, 借款人行业]}
      grade: {codes: grade, headings: [五级分类], owner: Risk management}
      monthly: {type: boolean, headings: [是否按月分期还款]}
      # Under the terms now in force, so an extended loan counts from its extended maturity.
      principal_days: {type: integer, min: 0, headings: [本金逾期天数]}
      interest_days: {type: integer, min: 0, headings: [利息逾期天数]}
      # Only where the delay is known as a band: the two above are then its lower end.
      days_at_most: {type: integer, min: 0, optional: true, required: false, headings: [逾期天数上限]}
      missed_principal: {type: amount, min: 0, required: false, headings: [已逾期本金, 拖欠本金]}
      renewal: {codes: renewal, required: false, headings: [续作方式]}
      original_maturity: {type: date, required: false, headings: [原合同到期日, 原始到期日期]}
      technical_delay: {type: boolean, optional: true, required: false, headings: [是否技术性逾期]}
      credit_impaired: {type: boolean, optional: true, required: false, headings: [是否已发生信用减值]}
    controls:
      - {table: control_totals, by: [currency], rows: loans, sums: {balance: balance}}

  control_totals:
    title: {en: Control totals of the loan records, zh: 借据控制总数}
    files: ["control*totals*", "控制总数*"]
    owner: Credit operations
    system: Loan system
    key: [currency]
    columns:
      currency: {codes: currency, headings: [币种]}
      loans: {type: integer, min: 0, headings: [笔数]}
      balance: {type: amount, headings: [余额合计, 本金余额]}

  trial_balance:
    title: {en: Trial balance, zh: 科目余额表}
    files: ["trial*balance*", "科目余额*", "试算平衡*"]
    owner: Finance
    system: General ledger
    key: [account, currency, unit]
    as_of: data_date
    columns:
      data_date: {type: date, headings: [数据日期, 报告日期, 会计日期]}
      unit: {codes: unit, optional: true, required: false, headings: [机构类别]}
      account: {type: id, headings: [科目号, 科目代码, 科目编号]}
      currency: {codes: currency, headings: [币种]}
      # A ledger leaves the other side blank.
      debit: {type: amount, required: false, headings: [期末借方余额, 借方余额]}
      credit: {type: amount, required: false, headings: [期末贷方余额, 贷方余额]}
      # Only for equity in a foreign currency: credit less debit, in yuan at the rates of its day.
      historical_yuan: {type: amount, optional: true, required: false, headings: [历史汇率折人民币]}

  account_mapping:
    title: {en: Accounts and their rows of G01, zh: 科目与 G01 项目对照}
    files: ["account*mapping*", "科目映射*", "科目对照*"]
    owner: Regulatory reporting
    system: Chart of accounts
    class: internal
    key: [account]
    columns:
      account: {type: id, headings: [科目号, 科目代码, 科目编号]}
      item: {codes: item, headings: [G01项目, 报表项目]}
      bears_interest: {type: boolean, headings: [是否生息或付息, 是否计息]}
      # Needed only for rows 13 and 31.
      instrument: {codes: instrument, required: false, headings: [回购品种]}
      memo: {codes: memo, required: false, headings: [附注项目]}

  rates:
    title: {en: Exchange rates on the reporting date, zh: 报告日汇率}
    files: ["rates*", "exchange*rates*", "汇率*"]
    owner: Treasury
    system: Market data
    class: public
    optional: true
    key: [currency]
    as_of: data_date
    columns:
      data_date: {type: date, headings: [数据日期, 汇率日期]}
      currency: {codes: currency, headings: [币种]}
      # `units` of the currency cost `rate` of `quoted_in`.
      units: {type: integer, min: 1, headings: [外币单位, 单位]}
      rate: {type: number, decimals: 6, min: 0.000001, headings: [汇率, 中间价]}
      quoted_in: {codes: currency, headings: [标价货币]}

  allowances:
    title: {en: "Allowances since the start of the year, in yuan", zh: 减值准备本年变动（元）}
    files: ["allowances*", "减值准备*"]
    owner: Finance
    system: Impairment system
    key: [kind, unit]
    as_of: data_date
    columns:
      data_date: {type: date, headings: [数据日期, 报告日期]}
      unit: {codes: unit, optional: true, required: false, headings: [机构类别]}
      kind: {codes: allowance, headings: [准备类别, 项目]}
      opening: {type: amount, headings: [年初余额]}
      charged: {type: amount, headings: [当年新提取]}
      written_off: {type: amount, min: 0, headings: [冲销]}
      sold: {type: amount, min: 0, headings: [卖出资产]}
      recovered: {type: amount, min: 0, headings: [转回]}
      other: {type: amount, headings: [其他变化]}
      closing: {type: amount, headings: [期末余额]}

layers:
  # Yuan for one unit, to ten decimals, which is exact for two quotes of four.
  yuan_rates:
    sql: |
      SELECT r.currency, r.quoted_in,
        CASE WHEN r.quoted_in = 'CNY' THEN divide(r.rate, r.units, 10)
             WHEN r.quoted_in = 'USD' AND dollar.quoted_in = 'CNY' THEN divide(r.rate * dollar.rate, r.units * dollar.units, 10)
        END AS rate
      FROM rates r LEFT JOIN rates dollar ON r.quoted_in = dollar.currency
    exclude:
      yuan: {when: currency = 'CNY', reason: {en: Yuan need no rate, zh: 人民币无需折算}}
    flag:
      wrong_quote:
        when: (currency IN ('USD', 'EUR', 'JPY', 'HKD')) <> (quoted_in = 'CNY')
        reason:
          en: USD, EUR, JPY and HKD take the official rate in yuan, and other currencies cross through USD
          zh: 美元、欧元、日元、港币应取对人民币的官方汇率，其他币种应通过美元套算
      # The loans and the ledger share each rate, so no relation can show a wrong one. The bounds are ours, and wide.
      unlikely_rate:
        when: >-
          coalesce(CASE WHEN currency IN ('JPY', 'KRW') THEN rate < 0.001 OR rate > 0.2
                        WHEN currency IN ('TWD', 'THB', 'RUB') THEN rate < 0.01 OR rate > 0.8
                        WHEN currency IN ('HKD', 'MOP') THEN rate < 0.2 OR rate > 5
                        ELSE rate < 1 OR rate > 30
                   END, FALSE)
        reason:
          en: The rate is far from any that this currency has had. Check `units`, and that the quote is not upside down
          zh: 汇率远超该币种的合理范围，请核对“外币单位”及标价方向

  # Loans

  live_loans:
    sql: |
      SELECT *, left(coalesce(use_industry, borrower_industry), 3) AS industry,
        greatest(principal_days, interest_days) AS days_late,
        CASE WHEN borrower <> 'person' THEN TRUE
             WHEN product = 'credit_card' AND purpose IS NULL THEN FALSE
             WHEN borrower = 'person' THEN purpose = 'business'
        END AS is_business
      FROM loans
    exclude:
      out_of_scope:
        when: unit IS NOT NULL AND unit <> 'domestic' AND ($scope = 'domestic' OR ($scope = 'legal_entity' AND unit <> 'overseas_branch'))
        reason: {en: Booked outside the reporting scope, zh: 不在报送口径内}
      settled: {when: status = 'settled' AND balance = 0, reason: {en: Repaid in full, zh: 已结清}}
      written_off: {when: status = 'written_off', reason: {en: Written off, zh: 已核销}}
      sold: {when: status = 'sold', reason: {en: Sold and off the balance sheet, zh: 已转让出表}}
      entrusted: {when: product = 'entrusted', reason: {en: Lent at a client's own risk, zh: 委托贷款，本行不承担风险}}
      interbank:
        when: product = 'placement' OR (product = 'reverse_repo' AND borrower = 'institution')
        reason: {en: Placements and reverse repos with financial institutions are not loans, zh: 同业拆放及同业买入返售不属于各项贷款}
    flag:
      settled_with_balance:
        when: status = 'settled'
        reason: {en: Marked as repaid but has a balance, zh: 状态为结清但仍有余额}
      missed_over_balance:
        when: coalesce(missed_principal > balance, FALSE)
        reason: {en: The missed principal is more than the balance, zh: 已逾期本金大于本金余额}
      nothing_missed:
        when: coalesce(monthly AND principal_days > 0 AND missed_principal = 0 AND balance > 0, FALSE)
        reason: {en: "Its principal is late, but the missed principal is zero", zh: 本金已逾期，但已逾期本金为零}
      no_original_maturity:
        when: coalesce(renewal = 'roll_over', FALSE) AND original_maturity IS NULL
        reason: {en: Rolled over but has no original maturity, zh: 借新还旧缺少原合同到期日}

  # A roll-over does not stop the clock, and the longer delay decides. `greatest` passes over NULL, hence the first branch.
  aged_loans:
    sql: |
      SELECT *,
        CASE WHEN principal_days IS NULL OR interest_days IS NULL THEN NULL
             WHEN renewal IS NULL OR renewal <> 'roll_over' THEN days_late
             WHEN $roll_overs = 'once_late' AND days_late = 0 THEN CASE WHEN coalesce(days_at_most, 0) = 0 THEN 0 END
             WHEN original_maturity IS NOT NULL THEN greatest(days_late, $as_of - original_maturity)
        END AS days_overdue,
        CASE WHEN industry IN (
            'A', 'A01', 'A02', 'A03', 'A04', 'A05', 'B', 'B06', 'B07', 'B08', 'B09', 'B10', 'B11', 'B12', 'C', 'C13',
            'C14', 'C15', 'C16', 'C17', 'C18', 'C19', 'C20', 'C21', 'C22', 'C23', 'C24', 'C25', 'C26', 'C27', 'C28',
            'C29', 'C30', 'C31', 'C32', 'C33', 'C34', 'C35', 'C36', 'C37', 'C38', 'C39', 'C40', 'C41', 'C42', 'C43', 'D',
            'D44', 'D45', 'D46', 'E', 'E47', 'E48', 'E49', 'E50', 'F', 'F51', 'F52', 'G', 'G53', 'G54', 'G55', 'G56',
            'G57', 'G58', 'G59', 'G60', 'H', 'H61', 'H62', 'I', 'I63', 'I64', 'I65', 'J', 'J66', 'J67', 'J68', 'J69', 'K',
            'K70', 'L', 'L71', 'L72', 'M', 'M73', 'M74', 'M75', 'N', 'N76', 'N77', 'N78', 'N79', 'O', 'O80', 'O81', 'O82',
            'P', 'P83', 'Q', 'Q84', 'Q85', 'R', 'R86', 'R87', 'R88', 'R89', 'R90', 'S', 'S91', 'S92', 'S93', 'S94', 'S95',
            'S96', 'T', 'T97')
          THEN left(industry, 1)
        END AS section
      FROM live_loans
    flag:
      unknown_industry:
        when: coalesce(is_business, FALSE) AND industry IS NOT NULL AND section IS NULL
        reason:
          en: The industry is not a code of GB/T 4754-2017 that starts with its section's letter, such as C or C3011
          zh: 行业不是以门类字母开头的 GB/T 4754-2017 代码（如 C、C3011）

  # The floors are those of the 2023 measures on classifying financial assets, FROM MEMORY. A flag never changes a grade.
  graded_loans:
    sql: |
      SELECT *, greatest(days_overdue, days_at_most) AS days_overdue_at_most,
        CASE WHEN days_overdue > 360 AND grade <> 'loss' THEN 360
             WHEN days_overdue > 270 AND grade NOT IN ('doubtful', 'loss') THEN 270
             WHEN days_overdue > 90 AND grade IN ('normal', 'special_mention') THEN 90
             WHEN days_overdue > 0 AND grade = 'normal' AND NOT (days_overdue <= 7 AND coalesce(technical_delay, FALSE)) THEN 1
             ELSE 0
        END AS floor_missed,
        coalesce(credit_impaired AND grade IN ('normal', 'special_mention'), FALSE) AS is_impaired_yet_performing
      FROM aged_loans
    flag:
      floor_special_mention:
        when: $floors = 'block' AND floor_missed = 1
        reason:
          en: "Overdue, and not a technical delay of up to 7 days, so at least special mention (floor from memory)"
          zh: 已逾期且非 7 天以内的技术性逾期，应至少为关注类（标准凭记忆整理）
      floor_substandard:
        when: $floors = 'block' AND floor_missed = 90
        reason: {en: "Over 90 days overdue, so at least substandard (floor from memory)", zh: 逾期超过 90 天，应至少为次级类（标准凭记忆整理）}
      floor_doubtful:
        when: $floors = 'block' AND floor_missed = 270
        reason: {en: "Over 270 days overdue, so at least doubtful (floor from memory)", zh: 逾期超过 270 天，应至少为可疑类（标准凭记忆整理）}
      floor_loss:
        when: $floors = 'block' AND floor_missed = 360
        reason: {en: "Over 360 days overdue, so loss (floor from memory)", zh: 逾期超过 360 天，应为损失类（标准凭记忆整理）}
      floor_impaired:
        when: $floors = 'block' AND is_impaired_yet_performing
        reason: {en: "Credit-impaired, so at least substandard", zh: 已发生信用减值，应至少为次级类}
      below_floor:
        when: $floors = 'note' AND (floor_missed > 0 OR is_impaired_yet_performing)
        mandatory: false
        reason: {en: Graded better than the floors of the 2023 measures allow (from memory), zh: 分类优于 2023 年风险分类办法的下限（凭记忆整理）}

  # `sector` is the row of G11_I under row 2. Where the record does not decide it, it lists the candidates.
  # `band` is n for row 4.n, and 0 for a loan that is not overdue.
  placed_loans:
    sql: |
      SELECT l.account, l.currency, l.balance, l.grade, l.product, l.borrower, l.purpose, l.renewal, l.is_business,
        l.days_overdue, l.days_overdue_at_most, l.used_in <> 'mainland' AS is_overseas,
        CASE WHEN l.currency = 'CNY' THEN 1 ELSE r.rate END AS rate,
        CASE WHEN l.product = 'bills_bought' OR (l.product = 'discount' AND l.borrower = 'institution') THEN 'bills'
             WHEN l.product = 'other_bills_bought' THEN 'other_bills'
             WHEN l.is_business THEN coalesce(l.section, 'A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T')
             WHEN l.is_business IS NULL THEN NULL
             WHEN l.product = 'credit_card' THEN 'card'
             WHEN l.purpose = 'car' THEN 'car'
             WHEN l.purpose = 'study' THEN 'study'
             WHEN l.purpose = 'home' AND l.secured_by_purchase THEN 'mortgage'
             WHEN l.purpose = 'home' AND l.secured_by_purchase IS NULL THEN 'mortgage|personal'
             ELSE 'personal'
        END AS sector,
        CASE WHEN l.days_overdue_at_most = 0 AND l.days_overdue = 0 THEN 0
             WHEN l.days_overdue > 90 OR l.is_business OR NOT l.monthly THEN l.balance
             WHEN l.days_overdue_at_most <= 90 AND l.monthly AND NOT l.is_business THEN l.missed_principal
        END AS overdue_balance,
        CASE WHEN l.days_overdue = 0 THEN 0 WHEN l.days_overdue <= 30 THEN 1
             WHEN l.days_overdue <= 60 THEN 2 WHEN l.days_overdue <= 90 THEN 3
             WHEN l.days_overdue <= 180 THEN 4 WHEN l.days_overdue <= 270 THEN 5
             WHEN l.days_overdue <= 360 THEN 6 WHEN l.days_overdue > 360 THEN 7
        END AS band,
        CASE WHEN l.days_overdue_at_most = 0 THEN 0 WHEN l.days_overdue_at_most <= 30 THEN 1
             WHEN l.days_overdue_at_most <= 60 THEN 2 WHEN l.days_overdue_at_most <= 90 THEN 3
             WHEN l.days_overdue_at_most <= 180 THEN 4 WHEN l.days_overdue_at_most <= 270 THEN 5
             WHEN l.days_overdue_at_most <= 360 THEN 6 WHEN l.days_overdue_at_most > 360 THEN 7
        END AS band_at_most
      FROM graded_loans l LEFT JOIN yuan_rates r ON l.currency = r.currency
    flag:
      no_rate: {when: rate IS NULL, reason: {en: Its currency has no rate on the reporting date, zh: 该币种缺少报告日汇率}}

  loan_facts:
    sql: SELECT *, balance * rate AS amount, overdue_balance * rate AS overdue_amount FROM placed_loans

  # The ledger

  accounts:
    sql: SELECT account, item, bears_interest, instrument, coalesce(memo, 'none') AS memo FROM account_mapping
    flag:
      memo_left_out:
        when: item IN ('off_balance', 'subtotal') AND memo <> 'none'
        reason: {en: An account that is left out cannot count in a memo row, zh: 表外科目和汇总科目不能计入附注项目}

  mapped_balances:
    sql: |
      SELECT b.account, b.currency, b.historical_yuan, a.item, a.bears_interest, a.instrument, a.memo,
        CASE WHEN $scope = 'domestic' THEN coalesce(b.unit, 'domestic') ELSE b.unit END AS unit,
        CASE WHEN b.debit IS NOT NULL OR b.credit IS NOT NULL THEN coalesce(b.debit, 0) - coalesce(b.credit, 0) END AS balance,
        CASE WHEN b.currency = 'CNY' THEN 1 ELSE r.rate END AS rate
      FROM trial_balance b JOIN accounts a ON b.account = a.account LEFT JOIN yuan_rates r ON b.currency = r.currency
    exclude:
      out_of_scope:
        when: unit IS NOT NULL AND unit <> 'domestic' AND ($scope = 'domestic' OR ($scope = 'legal_entity' AND unit <> 'overseas_branch'))
        reason: {en: Booked outside the reporting scope, zh: 不在报送口径内}
      off_balance: {when: item = 'off_balance', reason: {en: Off the balance sheet, zh: 表外科目}}
      subtotal: {when: item = 'subtotal', reason: {en: It only adds up other accounts, zh: 汇总科目，其明细科目已计入}}
    flag:
      no_rate: {when: rate IS NULL, reason: {en: Its currency has no rate on the reporting date, zh: 该币种缺少报告日汇率}}
      no_balance: {when: balance IS NULL, reason: {en: Both sides are blank. Write 0 if it has no balance, zh: 借贷方余额均为空，如无余额请填 0}}

  item_totals:
    sql: SELECT item, sum(balance * rate) AS total, count(*) - count(balance * rate) AS lacking FROM mapped_balances GROUP BY item

  netted_balances:
    sql: |
      SELECT b.*, b.balance * b.rate AS at_closing_rate,
        CASE WHEN NOT starts_with(b.item, 'net_') THEN b.item
             WHEN t.lacking > 0 THEN NULL
             WHEN t.total >= 0 THEN '23'
             ELSE '47'
        END AS line
      FROM mapped_balances b JOIN item_totals t ON b.item = t.item

  # `line` is the account's own row, and `head` the row that it is a part of: 4 for 4.1.
  sided_balances:
    sql: |
      SELECT *, split_part(line, '.', 1) AS head,
        CASE WHEN line IS NULL THEN NULL
             WHEN split_part(line, '.', 1) IN ('52', '53', '54', '55', '56', '57', '65', '66') THEN 'equity'
             WHEN line = '50' THEN 'minority'
             WHEN lpad(split_part(line, '.', 1), 2, '0') < '25' THEN 'asset'
             ELSE 'liability'
        END AS side
      FROM netted_balances

  # `amount` is in yuan, and positive for a debit. Equity stays at historical rates, but for this year's profit.
  # What that leaves over against the closing rate is the translation difference, which goes to row 65.
  translated_balances:
    sql: |
      SELECT *,
        CASE WHEN side IN ('equity', 'minority') AND currency <> 'CNY' AND historical_yuan IS NOT NULL THEN -historical_yuan
             WHEN side IN ('equity', 'minority') AND currency <> 'CNY' AND line <> '57.1' AND balance <> 0 THEN NULL
             ELSE at_closing_rate
        END AS amount,
        item IN ('6', '7', '8', '13.7') OR memo = 'loans' AS is_loan,
        item IN ('26', '27', '33', '34') OR memo = 'deposits' AS is_deposit
      FROM sided_balances
    flag:
      no_historical_yuan:
        when: amount IS NULL AND at_closing_rate IS NOT NULL
        reason: {en: Equity in a foreign currency needs `historical_yuan`, zh: 外币权益缺少“历史汇率折人民币”}

  ledger:
    sql: |
      SELECT *, CASE WHEN line = '65' THEN at_closing_rate ELSE at_closing_rate - amount END AS comprehensive_income,
        CASE WHEN side = 'equity' THEN at_closing_rate ELSE at_closing_rate - amount END AS equity
      FROM translated_balances

  # Allowances

  allowance_facts:
    sql: |
      SELECT *,
        CASE WHEN kind = 'loans' THEN 'both' WHEN kind IN ('amortised_cost', 'fair_value', 'other_new') THEN 'new' ELSE 'old' END AS standard
      FROM allowances
    exclude:
      out_of_scope:
        when: unit IS NOT NULL AND unit <> 'domestic' AND ($scope = 'domestic' OR ($scope = 'legal_entity' AND unit <> 'overseas_branch'))
        reason: {en: Booked outside the reporting scope, zh: 不在报送口径内}
      dropped_in_2024:
        when: $dropped_allowances = 'left_out' AND kind IN ('foreclosed', 'fixed_assets', 'investment_property', 'intangibles', 'goodwill', 'other_old')
        reason: {en: The 2024 form has no row for it, zh: 2024 版表样无对应行}
    flag:
      other_standard:
        when: $accounting <> 'mixed' AND standard NOT IN ('both', $accounting)
        reason:
          en: It belongs to the accounting standard that was not chosen under `accounting`
          zh: 该类准备不属于 `accounting` 所选的会计准则
