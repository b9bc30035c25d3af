# The words by which a borrower's file is sorted and read. docs/borrower-file.md explains each key.
# Labels and headings must match whole, whatever their case, spaces, punctuation, numbering and asides in brackets.
# Titles, options and the words under `receipts` may stand anywhere in a text.

# Each is also an input of the pack, by which a person can give it.
facts:
  borrower: {type: text, name: {en: Borrower, zh: 借款人}}
  borrower_id: {type: text, name: {en: Company code, zh: 统一社会信用代码}}
  owners: {type: names, name: {en: Owners, zh: 股东}}
  guarantors: {type: names, name: {en: Guarantors, zh: 保证人}}
  new_loan: {type: amount, name: {en: Loan applied for, zh: 申请金额}}
  new_loan_rate: {type: rate, name: {en: Loan rate, zh: 贷款利率}}
  new_loan_months: {type: months, name: {en: Term in months, zh: 贷款期限（月）}}
  loan_kind:
    type: choice
    each: true
    name: {en: Kind of loan, zh: 贷款品种}
    options:
      working_capital: [working capital, revolving, overdraft, line of credit, 流动资金, 流贷, 经营周转]
      fixed_asset: [fixed asset, fixed assets, equipment, project finance, real estate, acquisition, 固定资产, 项目贷款, 并购]
  security:
    type: choice
    name: {en: Security, zh: 担保方式}
    options:
      unsecured: [unsecured, none, no security, no collateral, 信用, 无担保, 免担保, 无]
      secured: [secured, guarantee, guaranty, guaranteed, mortgage, pledge, lien, charge, debenture, collateral, 保证, 抵押, 质押, 担保]
  growth: {type: rate, name: {en: Expected growth in sales, zh: 预计销售收入年增长率}}
  sales_margin: {type: rate, name: {en: Margin on sales, zh: 销售利润率}}
  cycle_days: {type: number, name: {en: Cycle days, zh: 营运资金周转天数}}
  own_funds: {type: amount, name: {en: Own funds, zh: 自有资金}}
  other_funding: {type: amount, name: {en: Other working capital, zh: 其他渠道提供的营运资金}}
  working_capital_loans: {type: amount, name: {en: Existing working-capital loans, zh: 现有流动资金贷款}}
  existing_loans: {type: amount, name: {en: Existing loans from this bank, zh: 在本行的贷款余额}}
  related_person: {type: flag, name: {en: Related person of the bank, zh: 是否为本行关系人}}
  guarantee_resolution:
    type: choice
    name: {en: Guarantor's resolution, zh: 担保决议}
    options:
      shareholders: [shareholders, shareholder, general meeting, 股东会, 股东大会, 股东决定]
      board: [board, directors, 董事会]
      none: [none, "no", not yet, 无, 未提供, 未取得]
  guarantee_for_owner: {type: flag, name: {en: Borrower owns or controls the guarantor, zh: 借款人是否为保证人的股东或实际控制人}}
  bureau_consent: {type: flag, name: {en: Written consent to a personal bureau query, zh: 个人征信查询书面授权}}
  largest_customer_share: {type: rate, name: {en: Largest customer's share, zh: 第一大客户占比}}
  vat_rate: {type: rate, name: {en: VAT rate, zh: 增值税税率}}
  guarantees: {type: amount, name: {en: Outside guarantees, zh: 对外担保余额}}
  scheduled_debt: {type: amount, name: {en: Debt by the schedule, zh: 借款明细合计}}
  bureau_debt: {type: amount, name: {en: Debt by the bureau, zh: 征信报告借贷余额}}
  bureau_guarantees: {type: amount, name: {en: Guarantees by the bureau, zh: 征信报告对外担保余额}}
  arrears: {type: amount, name: {en: Arrears, zh: 逾期金额}}
  impaired_debt: {type: amount, name: {en: Non-performing debt, zh: 不良类余额}}
  tax_revenue: {type: amount, each: true, name: {en: Revenue declared for tax, zh: 纳税申报收入}}
  tax_period: {type: period, each: true, name: {en: Tax period, zh: 税款所属期间}}
  modified_opinion: {type: text, each: true, name: {en: Heading of a modified audit opinion, zh: 非无保留意见标题}}

kinds:
  statements:
    name: {en: Financial statements, zh: 财务报表}
    lines: &modified
      modified_opinion:
        [Qualified opinion, Adverse opinion, Disclaimer of opinion, Basis for qualified opinion, Basis for adverse opinion,
         Basis for disclaimer of opinion, 保留意见, 否定意见, 无法表示意见, 形成保留意见的基础, 形成否定意见的基础, 形成无法表示意见的基础]

  audit_report:
    name: {en: Auditor's report, zh: 审计报告}
    titles: [auditor's report, auditors' report, auditor’s report, auditors’ report, audit report, 审计报告]
    lines: *modified

  bank:
    name: {en: Bank statements, zh: 银行流水}
    expected: true
    titles: [bank statement, account statement, checking account statement, transaction history, 银行对账单, 账户对账单, 存款对账单,
             Kontoauszug, Kontoumsätze, rekeningafschrift, relevé de compte, extracto de cuenta, estratto conto,
             银行流水, 交易流水, 账户交易明细, 账户明细, 账户历史明细, 活期存款明细]

  application:
    name: {en: Application, zh: 贷款申请书}
    expected: true
    leads: true
    titles: [loan application, credit application, facility application, financing application, application for credit,
             application for a loan, loan request, facility request, 贷款申请, 借款申请, 授信申请, 融资申请, 业务申请书,
             业务申请表]
    fields:
      - fact: borrower
        labels: [Borrower, Borrower name, Name of borrower, Applicant, Applicant name, Name of applicant, Company name,
                 Business name, Legal name, Business legal name, Legal business name, 借款人, 借款人名称, 申请人, 申请人名称, 申请单位,
                 申请企业, 企业名称, 客户名称, 借款单位]
      - fact: borrower_id
        labels: [Company number, Registration number, Company registration number, EIN, Tax ID, 统一社会信用代码, 社会信用代码]
      - {fact: owners, labels: [Beneficial owner, Beneficial owners, Controlling shareholder, 实际控制人, 控股股东]}
      - fact: guarantors
        labels: [Guarantor, Guarantors, Guarantor name, Name of guarantor, Personal guarantor, Personal guarantors, Corporate guarantor,
                 Corporate guarantors, Guarantor 1, Guarantor 2, Guarantor 3, Guarantor 4, 保证人, 担保人, 保证人名称, 担保人名称, 担保单位,
                 保证人姓名, 担保人姓名, 保证人1, 保证人2, 保证人3, 保证人4, 保证人一, 保证人二, 保证人三, 保证人四, 担保人1, 担保人2, 担保人3,
                 担保人4, 担保人一, 担保人二, 担保人三, 担保人四]
      - fact: new_loan
        labels: [Amount requested, Requested amount, Loan amount, Loan amount requested, Amount applied for, Facility amount,
                 Amount of loan, 申请金额, 贷款金额, 借款金额, 申请贷款金额, 申请借款金额, 申请额度, 申请授信额度, 申请授信金额]
      - {fact: new_loan_rate, labels: [Interest rate, Annual interest rate, Rate, Proposed rate, 利率, 年利率, 贷款利率, 借款利率, 申请利率]}
      - {fact: new_loan_months, labels: [Term, Loan term, Tenor, Term requested, Requested term, Repayment term, 期限, 贷款期限, 借款期限, 申请期限, 授信期限]}
      - {fact: loan_kind, labels: [Type of loan, Loan type, Facility type, Purpose, Loan purpose, Purpose of loan, 贷款品种, 业务品种, 贷款种类, 贷款用途, 借款用途, 资金用途]}
      - {fact: security, labels: [Security, Security offered, Type of security, 担保方式]}
      - {fact: growth, labels: [Expected sales growth, Expected growth, Projected sales growth, Forecast revenue growth, 预计销售收入年增长率, 预计销售增长率, 预计收入增长率]}
      - {fact: sales_margin, labels: [Sales margin, Margin on sales, 销售利润率, 上年度销售利润率]}
      - {fact: cycle_days, labels: [Cycle days, Working capital cycle, Cash conversion cycle, 营运资金周转天数]}
      - {fact: own_funds, labels: [Own funds, 自有资金, 借款人自有资金]}
      - {fact: other_funding, labels: [Other funding, Other working capital, 其他渠道提供的营运资金, 其他渠道营运资金]}
      - {fact: working_capital_loans, labels: [Existing working capital loans, 现有流动资金贷款]}
      - {fact: existing_loans, labels: [Existing loans from this bank, Existing exposure, 在本行贷款余额, 本行贷款余额, 在贵行贷款余额]}
      - {fact: related_person, labels: [Related person of the bank, Related party of the bank, Related to the bank, 是否为本行关系人, 是否本行关系人, 是否关系人]}
      - {fact: guarantee_resolution, labels: [Guarantor's resolution, Guarantee resolution, 担保决议, 保证人决议]}
      - {fact: guarantee_for_owner, labels: [Borrower owns or controls the guarantor, 借款人是否为保证人的股东或实际控制人]}
      - {fact: bureau_consent, labels: [Consent to credit check, Written consent to bureau query, 征信查询授权, 个人征信查询书面授权, 是否取得征信授权]}
      - {fact: largest_customer_share, labels: [Largest customer's share, Largest customer's share of sales, 第一大客户占比, 第一大客户销售占比]}
      - {fact: vat_rate, labels: [VAT rate, 增值税税率, 适用增值税税率]}
      - {fact: guarantees, labels: [Guarantees given, Outside guarantees, 对外担保余额]}

  bureau:
    name: {en: Credit bureau report, zh: 企业征信报告}
    expected: true
    titles: [credit report, bureau report, business information report, 企业信用报告, 征信报告]
    fields:
      - {fact: borrower, labels: [Business name, Company name, Subject, Legal name, 企业名称]}
      - fact: bureau_debt
        labels: [Total outstanding debt, Total debt outstanding, Total outstanding balance, Total loan balance, Outstanding loans,
                 借贷交易余额, 未结清贷款余额, 未结清借贷余额]
      - {fact: bureau_debt, labels: [余额], under: [借贷交易]}
      - {fact: arrears, labels: [Total past due, Amount past due, Past due amount, Total arrears, Arrears, Overdue amount, 逾期总额, 当前逾期总额, 当前逾期金额]}
      - {fact: arrears, adds: true, labels: [逾期本金]}
      - {fact: arrears, adds: true, labels: [逾期利息及其他]}
      - {fact: impaired_debt, labels: [不良类余额], under: [借贷交易]}
      - {fact: impaired_debt, labels: [Non-performing balance, Charged off, 不良贷款余额]}
      - {fact: bureau_guarantees, labels: [Guarantees given, Guarantees for others, 对外担保余额]}

  personal_bureau:
    name: {en: Personal credit report, zh: 个人征信报告}
    titles: [personal credit report, consumer credit report, 个人信用报告, 个人征信报告]

  tax_return:
    name: {en: Tax return, zh: 所得税纳税申报表}
    expected: true
    titles: [tax return, 纳税申报表]
    fields:
      - &taxpayer {fact: borrower, labels: [Name of corporation, Taxpayer, Taxpayer name, Company name, 纳税人名称]}
      - &period
        fact: tax_period
        labels: [Tax period, Tax year, Period, For calendar year, Accounting period, Return period, 税款所属期间, 税款所属时间, 税款所属期, 所属期间]
      - {fact: tax_revenue, labels: [Gross receipts or sales, Gross receipts, Total turnover from trade, Turnover, Revenue, 营业收入]}
      # Line 1c of Form 1120, which is net of returns and allowances, as revenue is in the statements.
      - fact: tax_revenue
        prevails: true
        labels: [Balance. Subtract line 1b from line 1a, c Balance. Subtract line 1b from line 1a, Net receipts, Net receipts or sales]

  vat_return:
    name: {en: VAT return, zh: 增值税纳税申报表}
    to_date: true
    titles: [增值税纳税申报表, 增值税及附加税费申报表]
    fields:
      - *taxpayer
      - *period
      - {fact: tax_revenue, adds: true, under: [本年累计], labels: [按适用税率计税销售额]}
      - {fact: tax_revenue, adds: true, under: [本年累计], labels: [按简易办法计税销售额]}
      - {fact: tax_revenue, adds: true, under: [本年累计], labels: [免、抵、退办法出口销售额]}
      - {fact: tax_revenue, adds: true, under: [本年累计], labels: [免税销售额]}

  debts:
    name: {en: Debt schedule, zh: 借款明细}
    expected: true
    titles: [debt schedule, schedule of debt, schedule of debts, schedule of borrowings, loan schedule, 借款明细, 贷款明细, 融资明细,
             负债明细, 借款清单, 融资情况表, 融资情况明细]
    columns:
      lender:
        required: true
        headings: [Lender, Creditor, Lender name, Creditor name, Financial institution, Lending bank, 贷款银行, 贷款机构, 贷款人, 债权人,
                   金融机构, 融资机构, 授信银行, 借款银行]
      balance:
        required: true
        amount: true
        headings: [Outstanding balance, Current balance, Present balance, Balance outstanding, Principal outstanding, Outstanding,
                   Balance, 贷款余额, 借款余额, 融资余额, 用信余额, 本金余额, 期末余额, 余额]
      kind: {headings: [Type, Facility, Facility type, Loan type, Purpose, 业务品种, 贷款品种, 借款类型, 贷款种类, 融资品种, 品种, 用途]}
      currency: &currency {headings: [Currency, 币种]}
    totals:
      scheduled_debt: {of: balance}
      working_capital_loans:
        of: balance
        where: kind
        mentions: [working capital, revolving, revolver, overdraft, line of credit, 流动资金, 流贷, 短期借款, 经营周转]

  guarantees:
    name: {en: Guarantee schedule, zh: 对外担保明细}
    expected: true
    titles: [guarantee schedule, schedule of guarantees, 对外担保明细, 对外担保情况, 对外担保清单, 担保明细表]
    columns:
      party: {required: true, headings: [Guaranteed party, Party guaranteed, On behalf of, Obligor, 被担保人, 被担保方, 被担保单位, 被担保企业]}
      balance:
        required: true
        amount: true
        headings: [Outstanding, Outstanding balance, Balance, Amount guaranteed, Guaranteed amount, Amount, 担保余额, 余额, 担保金额]
      currency: *currency
    totals:
      guarantees: {of: balance}

  owners:
    name: {en: List of owners, zh: 股东名册}
    expected: true
    titles: [register of shareholders, register of members, shareholder register, list of shareholders, shareholder list, list of owners,
             ownership structure, cap table, 股东名册, 股东名单, 股权结构, 股东情况, 股东及出资]
    columns:
      owner: {required: true, headings: [Shareholder, Shareholder name, Owner, Owner name, Member, Name, 股东名称, 股东姓名, 股东姓名或名称, 股东姓名/名称, 股东名称/姓名, 股东名称或姓名, 股东, 出资人, 姓名, 名称]}
      share: {required: true, headings: [Ownership, Ownership percentage, Holding, Shareholding, Percent owned, Owned, Stake, 持股比例, 出资比例, 股权比例]}
      identifier: {headings: [ID, ID number, Passport number, Identifier, Company number, 证件号码, 身份证号, 身份证号码, 统一社会信用代码]}
    totals:
      owners: {of: owner}

  resolution:
    name: {en: Resolution, zh: 决议}
    titles: [board resolution, shareholders' resolution, resolution of the board, 股东会决议, 股东大会决议, 董事会决议]

  licence:
    name: {en: Registration, zh: 营业执照或章程}
    titles: [certificate of incorporation, articles of association, articles of incorporation, 营业执照, 公司章程]

bank:
  ledgers: [general ledger, cash book, customer statement, supplier statement, amortization, amortisation, repayment schedule,
            明细分类账, 总账, 日记账, 科目, 往来对账, 还款计划]
  account_kinds: [account, acc, a/c, business, bus, current, checking, savings, reserve, deposit, operating, main, payroll, Geschäftskonto,
                  Girokonto, Kontokorrent, 基本户, 一般户, 基本存款账户, 一般存款账户, 活期存款, 单位活期存款]
  # Where several columns have one role, the earliest heading here wins. Every description is read.
  columns:
    date: [Posting date, Post date, Posted date, Date posted, Booking date, Entry date, Date, Transaction date, Trans date, Txn date,
           Date paid, Date completed, Completed date, Value date, 记账日期, 入账日期, 交易日期, 交易日, 记账日, 账务日期, 会计日期, 日期, 交易时间, 记账时间, 入账时间,
           Buchungstag, Buchungsdatum, Buchung, Boekdatum, Boekingsdatum, Transactiedatum, Datum, Date comptable, Date opération,
           Date d'opération, Date de l'opération, Date operation, Fecha contable, Fecha operación, Fecha de operación, F. operativa,
           Fecha, Data contabile, Data operazione]
    debit: [Debit, Debits, Debit amount, Withdrawal, Withdrawals, Withdrawal amount, Withdrawals/Debits, Paid out, Money out, Payments,
            Withdrawal amt, Debit amt, Out, Dr, 借方发生额, 借方金额, 借方, 借, 支出金额, 支出, 转出金额, 付款金额, 支取金额, 支取, 发生额借方, 交易金额借方,
            Soll, Belastung, Ausgang, Af, Debet, Débit, Cargo, Cargos, Debe, Addebiti, Uscite, Dare]
    credit: [Credit, Credits, Credit amount, Deposit, Deposits, Deposit amount, Deposits/Credits, Paid in, Money in, Receipts, In, Cr,
             Deposit amt, Credit amt, 贷方发生额, 贷方金额, 贷方, 贷, 收入金额, 收入, 转入金额, 收款金额, 存入金额, 存入, 发生额贷方, 交易金额贷方,
             Haben, Gutschrift, Eingang, Bij, Crédit, Abono, Abonos, Haber, Accrediti, Entrate, Avere]
    amount: [Amount, Transaction amount, Value, 交易金额, 发生额, 发生金额, 金额, 收入/支出金额, 收支金额,
             Betrag, Umsatz, Bedrag, Transactiebedrag, Montant, Importe, Importo]
    balance: [Balance, Running balance, Running bal, Ledger balance, Account balance, Closing balance, Ending daily balance,
              Daily balance, 账户余额, 余额, 交易后余额, 本次余额, 联机余额, 当前余额,
              Saldo nach Buchung, Saldo na mutatie, Saldo na trn, Eindsaldo, Saldo, Kontostand, Solde]
    flag: [Dr/Cr, Cr/Dr, D/C, C/D, Debit/Credit, Credit/Debit, Credit debit indicator, Type, Transaction type, 借贷标志, 借贷标识,
           借贷方向, 借/贷, 收/支, 收支类型, 收支标志, 收付标志, 收付方向, 交易方向, 交易类型,
           Soll/Haben, S/H, Af Bij, Debet/Credit, Sens]
    description: [Description, Transaction description, Details, Transaction details, Payment type and details, Particulars, Narrative,
                  Narration, Memo, Reference, Remarks, Transaction, 摘要, 交易摘要, 用途, 交易用途, 附言, 交易附言, 备注, 业务摘要,
                  摘要说明, 业务类型, 交易描述,
                  Verwendungszweck, Buchungstext, Umsatzart, Omschrijving, Omschrijving-1, Mededelingen, Libellé, Libelle,
                  Libellé opération, Concepto, Descripción, Movimiento, Observaciones, Descrizione, Descrizione operazione, Causale]
    counterparty: [Counterparty, Counterparty name, Payer, Payer name, Payee, Payee/Payer, Beneficiary/Originator, Originator, Remitter,
                   Name, 对方信息户名, 对方信息名称, 对方户名, 对方名称, 对方单位名称, 对方单位,
                   对方账户名称, 对方账户名, 对手户名, 交易对手, 交易对方, 收/付方名称, 收(付)方名称, 付款人名称, 付款方名称, 对方账号与户名,
                   Counter party, Begünstigter/Auftraggeber, Auftraggeber/Empfänger, Name Zahlungsbeteiligter,
                   Begünstigter/Zahlungspflichtiger, Beguenstigter/Zahlungspflichtiger, Naam/Omschrijving, Naam tegenpartij]
    counter_account: [Counterparty account, Counterparty IBAN, Payer account, 对方信息账号, 对方账号, 对方帐号, 对方账户, 对手账号, 收/付方账号,
                      收(付)方账号, 收/付方帐号, 付款人账号, 付款方账号,
                      IBAN Zahlungsbeteiligter, Kontonummer/IBAN, Tegenrekening, Tegenrekening IBAN/BBAN]
    account: [Account number, Account no, Account, 账号, 帐号, 本方账号, 交易账号, 本方账户, 银行账号,
              Auftragskonto, IBAN Auftragskonto, Rekening, Rekeningnummer, IBAN/BBAN, Numéro de compte]
    either_account: [IBAN]
    holder: [Account name, Account holder, 账户名称, 户名, 本方户名, 账号名称]
    currency: [Currency, Ccy, 币种, 币别, 交易币种, 交易货币,
               Währung, Waehrung, Munt, Muntsoort, Devise, Divisa, Moneda]
  labels:
    account: [Account number, Account no, Account, A/C no, IBAN, 账号, 帐号, 账户, 银行账号, 查询账号, 客户账号, 本方账号, 卡号/账号,
              Kontonummer, Konto, Rekeningnummer, Numéro de compte, Número de cuenta, Cuenta, Numero conto]
    holder: [Account name, Account holder, Customer name, Customer, 户名, 账户名称, 客户名称, 单位名称, 本方户名, 账户名,
             账号名称, 账户户名, 企业名称, Kontoinhaber, Rekeninghouder, Titulaire, Titular, Intestatario]
    currency: [Currency, Account currency, 币种, 币别, 货币,
               Währung, Devise, Divisa, Moneda]
    period: [Statement period, Period, For the period, Date range, 起止日期, 查询期间, 查询日期, 查询时间范围, 账单周期, 对账期间, 期间, 日期范围,
             Zeitraum, Periode, Période, Periodo, Período]
    from: [Start date, From date, Statement from, From, 起始日期, 开始日期, 查询开始日期, 查询起始日期]
    to: [End date, To date, To, 终止日期, 结束日期, 截止日期, 查询结束日期, 查询截止日期]
    issued: [Statement date, 账单日期, 对账单日期]
    count: [Number of transactions, Transaction count, 总笔数, 交易总笔数, 记录总数]
    opening: [Opening balance, Beginning balance, Starting balance, Previous balance, Start balance, Old balance, Opening bal,
              期初余额, 上期余额, 上期结余, 对账单期初余额,
              Letzter Kontostand, Alter Kontostand, Anfangssaldo, Beginsaldo, Ancien solde, Solde initial, Solde précédent,
              Saldo inicial, Saldo anterior, Saldo iniziale]
    closing: [Closing balance, Ending balance, New balance, End balance, Closing bal, 期末余额, 本期余额, 对账单余额,
              Neuer Kontostand, Endsaldo, Eindsaldo, Nouveau solde, Solde final, Saldo final, Saldo finale]
    latest: [Account balance, Current balance, 账户余额, 当前余额,
             Kontostand]
    carried: [Balance brought forward, Brought forward, Balance carried forward, Carried forward, Balance forward, Balance b/f,
              Balance c/f, 承前页, 承上页, 过次页, 上页余额, 承前余额, 上日余额]
    total: [Total, Totals, Subtotal, Page total, Total movements, Transaction total, 合计, 总计, 小计, 本页合计, 本页小计, 本日合计,
            本月合计, 本期合计, 发生额合计]
    debit_total: [总支出金额, 支出总金额, 支出合计, 支出金额合计, 借方总金额, 借方发生总额, 借方合计, 借方金额合计]
    credit_total: [总收入金额, 收入总金额, 收入合计, 收入金额合计, 贷方总金额, 贷方发生总额, 贷方合计, 贷方金额合计]
    ignored: [Debits, Credits, Year to date, Sort code, Sheet number, Branch, BIC, 开户行, 本年累计, 累计, 总收入笔数, 总支出笔数,
              收入笔数, 支出笔数, 借方笔数, 贷方笔数, 借方总笔数, 贷方总笔数]
  flags:
    credit: [C, CR, Credit, CRDT, In, Deposit, 贷, 贷方, 收, 收入, 来账, 进, 转入, 入账,
             H, Haben, Bij, Crédit]
    debit: [D, DR, Debit, DBIT, Out, Withdrawal, 借, 借方, 支, 支出, 付, 往账, 出, 转出, 出账,
            S, Soll, Af, Debet, Débit]
  sections:
    credit: [Deposits, Credits, Deposits and additions, Deposits and credits, Deposits and other credits, Other credits, Electronic deposits]
    debit: [Withdrawals, Debits, Checks, Checks paid, Withdrawals and debits, Withdrawals and other debits, Electronic withdrawals,
            Other withdrawals, Other debits, ATM & debit card withdrawals, Card withdrawals, Electronic payments, Fees, Service fees]
    neither: [Daily ending balance, Daily ledger balances, Daily balance summary, Daily balances, Pending transactions]
  page_numbers:
    - '(?i)page\s*(?<page>\d+)\s*(?:of|/)\s*(?<of>\d+)'
    - '第\s*(?<page>\d+)\s*页\W{0,3}共\s*(?<of>\d+)\s*页'
    - '共\s*(?<of>\d+)\s*页\W{0,3}第\s*(?<page>\d+)\s*页'
    - '(?:第|页[码次数]:?)\s*(?<page>\d+)\s*/\s*(?<of>\d+)'
  receipts:
    own: [own account, own accounts, internal transfer, between accounts, inter account, intra company, sweep, transfer from savings,
          transfer from checking, transfer from chk, transfer from sav, 同名, 同户名, 内部转账, 内部划转, 内部调拨, 资金调拨, 资金归集, 本单位,
          transfer from mma, time deposit, term deposit, 定期存款, 通知存款, 结构性存款, 定期转活期,
          Umbuchung, Kontoübertrag, eigen rekening, spaarrekening, virement interne, compte à compte, traspaso, giroconto]
    loan: [loan, loans, drawdown, line of credit, credit line, cash advance, 贷款, 放款, 借款, 拆借, 融资款, 融资租赁, 售后回租,
           Darlehen, Darlehensauszahlung, Darlehensvalutierung, Kreditauszahlung, lening, prêt, pret, emprunt, préstamo, prestamo,
           prestito, finanziamento, mutuo]
    other: [interest, refund, reversal, returned, ach return, tax ref, capital injection, capital contribution, share capital, grant,
            利息, 结息, 退款, 退回, 退汇, 退税, 冲正, 投资款, 增资, 注资, 理财, 赎回, 补贴, 往来款, 保证金,
            Zinsen, Habenzinsen, Erstattung, Steuererstattung, Einlage, Privateinlage, Storno, rente, creditrente, teruggaaf,
            restitutie, intérêts, interets, remboursement, apport, intereses, devolución, devolucion, interessi, rimborso]
    reversal: [reversal, reversed, returned, return, chargeback, unpaid, dishonoured, dishonored, refund, 冲正, 冲销, 冲账, 红冲, 抹账,
               退票, 退回, 退款,
               Storno, Rücklastschrift, Rückbuchung, stornering, impayé, devolución, insoluto]
    from: [from, frm, orig co name, b/o, by order of,
           von, van]

legal_forms: [inc, incorporated, corp, corporation, co, company, ltd, limited, llc, l.l.c, llp, lp, plc, gmbh, ag, s.a, b.v, n.v, pty, pte,
              股份有限公司, 有限责任公司, 有限公司, 公司]
particulars: [Phone, Phone number, Telephone, Tel, Mobile, Email, Address, Home address, Date of birth, DOB, Nationality, ID, ID number,
              ID no, Passport, Passport number, SSN, Social security number, Title, Position, Relationship, Ownership, Net worth, Amount,
              Amount guaranteed, Guarantee amount, Signature, Date, Notes, 电话, 联系电话, 联系方式, 手机, 手机号, 手机号码, 地址, 住址, 联系地址,
              出生日期, 国籍, 性别, 身份证, 身份证号, 身份证号码, 证件类型, 证件号码, 职务, 关系, 与借款人关系, 与申请人关系, 持股比例, 金额, 担保金额,
              保证金额, 保证方式, 净资产, 签字, 签章, 日期, 序号, 备注]
"yes": ["yes", "y", "true", given, obtained, 是, 有, 已取得, 已授权, 同意]
"no": ["no", "n", "false", none, not given, 否, 无, 未取得, 未授权, 不同意]
nothing: [none, nil, n/a, 无, 暂无, 没有]
totals: [Total, Totals, Subtotal, Grand total, Total debt, Total loans, Total borrowings, 合计, 小计, 总计, 借款合计, 贷款合计]
before_amounts: [人民币, 大写, 小写]
unit_notes: [amounts, figures, values, 单位]
years: [year, years, yr, yrs, 年]
months: [month, months, mths, 个月, 月]
whole_from: 100000

wording:
  list_separator: {en: "; ", zh: "；"}
  sentence_separator: {en: " ", zh: ""}
  on_page: {en: "{file}, page {at}", zh: "{file} 第 {at} 页"}
  in_cell: {en: "{file}, cell {at}", zh: "{file} 单元格 {at}"}
  in_paragraph: {en: "{file}, paragraph {at}", zh: "{file} 第 {at} 段"}

  unreadable: {en: "{cause}.", zh: "无法读取（{cause}）。"}
  duplicate: {en: "It is the same as {file}, and counts once.", zh: "与 {file} 内容相同，只计一次。"}
  unrecognised: {en: "It is none of the known kinds of document, and was not used.", zh: 不属于已知的资料类型，未采用。}
  sheets_unrecognised: {en: "Sheets not used: {sheets}.", zh: "未采用的工作表：{sheets}。"}
  nothing_read: {en: "No known field was found in it; a person must read it.", zh: 未找到可识别的字段，须人工阅读。}
  too_long: {en: "It has over 20,000 lines, and was not read.", zh: "超过 20,000 行，未予读取。"}
  other_party: {en: "It is about {name}, not the borrower, and was set aside.", zh: "其主体为{name}，并非借款人，未采用。"}
  read_title: {en: Every file was used, zh: 全部文件均已采用}
  all_read: {en: Every file was recognised., zh: 全部文件均已识别。}
  hidden_title: {en: Hidden text, zh: 隐藏文字}
  hidden_found: {en: "There is text that a reader would not see in {files}. It was not used.", zh: "{files} 含有不可见的文字，未被采用。"}
  identity_title: {en: The documents are the borrower's, zh: 资料主体与借款人一致}
  one_company: {en: "The documents used name {borrower}, or nobody.", zh: "所采用的资料均以{borrower}为主体，或未写明主体。"}
  several_companies: {en: "The files name different companies: {names}.", zh: "各文件的公司名称不一致：{names}。"}
  other_company: {en: "The borrower is {borrower}, but the statements are those of {names}.", zh: "借款人为{borrower}，但财务报表属于{names}。"}

  bank_title: {en: "Bank account {account} reconciles", zh: "银行账户 {account} 余额连续"}
  bank_basis: {en: Each balance is the one before it plus credits less debits, zh: 每笔余额等于上笔余额加收入减支出}
  reconciled: {en: "The balances follow from all {count} entries.", zh: "全部 {count} 笔交易的余额均连续。"}
  more_faults: {en: "There are {count} more.", zh: "另有 {count} 处。"}
  no_rows: {en: "No transaction could be read from {file}.", zh: "未能从 {file} 读出任何交易。"}
  too_many: {en: "{file} has over 100 accounts or 5,000 statements, and was not read.", zh: "{file} 的账户超过 100 个或对账单超过 5,000 份，未予读取。"}
  no_dates: {en: "The dates cannot be read, or nothing gives their year: `{text}` at {place}.", zh: "日期无法识别或缺少年份：{place} 的“{text}”。"}
  date_order: {en: "The dates of {file} do not show whether the day or the month comes first.", zh: "无法判断 {file} 的日期中日、月的先后。"}
  unreadable_date: {en: "The entry at {place} (`{text}`) has no valid date.", zh: "{place}（“{text}”）所在的交易没有有效日期。"}
  unreadable_amount: {en: "`{text}` at {place} cannot be read as an amount.", zh: "{place} 的“{text}”无法识别为金额。"}
  balance_breaks:
    en: "The balance breaks by {gap} at {place} ({date}): it is {printed}, where the entries since {before} give {expected}."
    zh: "{place}（{date}）余额不连续，差额 {gap}：列示 {printed}，自 {before} 起推算应为 {expected}。"
  total_differs: {en: "The total {text} at {place} differs from the entries by {gap}.", zh: "{place} 的合计 {text} 与明细相差 {gap}。"}
  count_differs: {en: "{file} states {stated} entries, and has {read}.", zh: "{file} 载明 {stated} 笔，实有 {read} 笔。"}
  pages_absent: {en: "{file} lacks the page numbered {pages}.", zh: "{file} 缺少第 {pages} 页。"}
  pages_unread: {en: "Page {pages} of {file} could not be read.", zh: "{file} 第 {pages} 页无法读取。"}
  days_absent: {en: "No statement covers {from} to {to}.", zh: "缺少 {from} 至 {to} 的流水。"}
  months_empty: {en: "Whole months between {from} and {to} have no entry, and nothing shows that the account was idle.", zh: "{from} 至 {to} 之间有整月没有交易，且无法证实账户当月未动。"}
  untested: {en: "No pair of balances tests the entry at {place}.", zh: "{place} 的交易前后缺少余额，无法核对。"}

  not_understood: {en: "`{text}` at {place} was not understood.", zh: "无法理解 {place} 的“{text}”。"}
  no_unit: {en: "`{text}` at {place} has no clear unit.", zh: "{place} 的“{text}”单位不明。"}
  scanned: {en: "`{text}` at {place} was read from a picture, and may be misread.", zh: "{place} 的“{text}”由图片识别，可能有误。"}
  other_currency: {en: "{file} gives it in {own}, and the statements are in {books}.", zh: "{file} 以 {own} 列示，财务报表则为 {books}。"}
  empty_schedule: {en: "The schedule in {file} has no rows.", zh: "{file} 的明细表没有数据行。"}
  blank_amount: {en: "Row {row} of {file} has no amount.", zh: "{file} 第 {row} 行没有金额。"}
  schedule_total: {en: "The rows of {file} add up to {sum}, but its total is {total}.", zh: "{file} 各行之和为 {sum}，合计却为 {total}。"}
  stated: {en: "{value} ({place})", zh: "{value}（{place}）"}
  disagree: {en: "The documents disagree: {values}.", zh: "各资料不一致：{values}。"}
  ask_fact: {en: "{name}: {doubt}. Give {fact}.", zh: "{name}：{doubt}。请补充 {fact}。"}
  ask_borrower: {en: "{doubt} Give borrower.", zh: "{doubt}请补充 borrower（借款人名称）。"}
  ask_date_order:
    en: The dates of a bank statement can be read in two ways. Give date_order as day_first, month_first or year_first.
    zh: 银行流水的日期有两种读法。请补充 date_order：day_first（日在前）、month_first（月在前）或 year_first（年在前）。
  overridden: {en: "{name} was given as {given}, but the file has {values}.", zh: "{name}的录入值为 {given}，资料中则为 {values}。"}
  facts_title: {en: The sources agree, zh: 各来源的数据一致}
  facts_agree: {en: No value is stated in two ways., zh: 没有相互矛盾的数据。}
  not_in_file: {en: "{fact} is missing", zh: "缺少{name}（{fact}）"}

  complete_title: {en: The file is complete, zh: 资料齐全}
  complete: {en: Every expected kind of document is there., zh: 应提供的各类资料均已收到。}
  lacking: {en: "Missing: {list}.", zh: "尚缺：{list}。"}
  few_years: {en: "Statements for {wanted} full years ({found} found)", zh: "{wanted} 个完整年度的财务报表（现有 {found} 个）"}
  no_interim: {en: Interim statements since the last year end, zh: 最近一期的中期报表}
  few_bank_months: {en: "Bank statements for {wanted} whole months ({found} found)", zh: "{wanted} 个完整月份的银行流水（现有 {found} 个）"}
  no_full_year: {en: the statements of a full year are missing, zh: 缺少完整年度的财务报表}
  no_bank: {en: there are no bank statements, zh: 没有银行流水}
  not_reconciled: {en: the borrower's bank statements are not reconciled, zh: 借款人的银行流水未能核对相符}
  no_like_period: {en: too few whole months of bank statements are in the currency of the books, zh: 与报表币种相同的完整月份流水不足}
  no_revenue: {en: book revenue is zero, zh: 账面收入为零}
