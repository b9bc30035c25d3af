# The chart of accounts: every word by which statements are found and read. docs/statements.md is its manual.
#
# A phrase is matched against a whole label. Case, spaces, punctuation, numbering and whatever the label has in
# brackets do not count, and traditional characters are read as simplified ones.
#
#   one/other   either word        (word)   may be left out
#   two-words   one choice         ...      any text, or none

year_end_month: 12   # where a heading gives only a year
era_offset: 1911     # added to a year of three digits: 民國112年
brief_pages: 12      # a file with no more pages or sheets may hold statements without titles
short_lines: 30      # in such a file, a statement with no more lines may leave some out

figures:
  revenue:
    name: {en: Revenue, zh: 营业收入}
    definition: Total revenue of the latest period, with membership, fee and interest income (营业收入, else 营业总收入).
    required: true
  prior_revenue:
    name: {en: Prior revenue, zh: 上期营业收入}
    definition: Total revenue of the same period one year before.
  net_profit:
    name: {en: Net profit, zh: 净利润}
    definition: Profit after tax, including discontinued operations and the share of minority (noncontrolling) interests.
    required: true
  total_assets:
    name: {en: Total assets, zh: 资产总计}
    definition: Total assets at the latest date.
    required: true
  total_liabilities:
    name: {en: Total liabilities, zh: 负债合计}
    definition: Total liabilities at the latest date, without temporary (redeemable) equity.
    required: true
  total_equity:
    name: {en: Total equity, zh: 所有者权益合计}
    definition: Total equity at the latest date, with minority interests and without temporary (redeemable) equity.
    required: true
  current_assets:
    name: {en: Current assets, zh: 流动资产合计}
    definition: Total current assets at the latest date.
  current_liabilities:
    name: {en: Current liabilities, zh: 流动负债合计}
    definition: Total current liabilities at the latest date.
  operating_cash_flow:
    name: {en: Operating cash flow, zh: 经营活动现金流量净额}
    definition: Net cash from operating activities of the latest period, including discontinued operations.

accounts:
  # Balance sheet: assets
  cash:
    name: {en: Cash and cash equivalents, zh: 货币资金}
    statement: balance_sheet
    under: current_assets
    labels:
      - (total) cash (and) (cash) (equivalents/equivalent)
      - cash (and) (cash) equivalents (and) restricted cash
      - cash at/in bank/banks (and) (in-hand/on-hand)
      - cash and bank (balances/deposits)
      - bank balances/deposits and cash
      - cash and due from banks
      - total bank/bank-accounts/checking-savings
      - 货币资金/现金
      - 现金 及/和 现金等价物/现金等值/现金等值项目/现金等值物/等同现金/约当现金/银行结余/银行存款/存放中央银行款项
      - 银行 结余/存款/结存 及 现金
  short_term_investments:
    name: {en: Short-term investments, zh: 交易性金融资产}
    statement: balance_sheet
    under: current_assets
    labels:
      - short-term (and-other) investments ...
      - (short-term) marketable securities (current)
      - financial assets at fair value through profit or/and loss
      - 交易性金融资产/短期投资
      - 以/按 公允价值/公平值 计量且其变动计入当期损益/计入损益 的/之 金融资产
  notes_receivable:
    name: {en: Notes receivable, zh: 应收票据}
    statement: balance_sheet
    under: current_assets
    labels: [notes/bills receivable/receivables (net), 应收票据/应收款项融资]
  receivables:
    name: {en: Trade receivables, zh: 应收账款}
    statement: balance_sheet
    under: current_assets
    labels:
      - (trade) accounts/account (and-notes/and-other) receivable/receivables ...
      - (notes-and) accounts receivable ...
      - trade (and-other/and-bills/and-notes) receivable/receivables/debtors ...
      - (total/net/current) receivables/debtors (net/trade)
      - receivables (net-of/less) allowance/allowances ...
      - 应收账款/应收帐款/应收款项 (净额)
      - 应收贸易/贸易应收 账款/款项/款 (及票据/及应收票据)
      - 贸易及 其他应收/票据应收 款项/账款/款
      - 应收账款及 其他应收款/其他应收款项/票据/应收票据
    otherwise: [应收票据及应收账款]
  prepayments:
    name: {en: Prepayments, zh: 预付款项}
    statement: balance_sheet
    under: current_assets
    labels: [prepaid/prepaids/prepayments ..., advances to suppliers, 预付 款项/账款/帐款/款 ...]
  other_receivables:
    name: {en: Other receivables, zh: 其他应收款}
    statement: balance_sheet
    under: current_assets
    labels: [other (accounts) receivable/receivables ..., 其他应收款 (项/净额)]
  inventory:
    name: {en: Inventory, zh: 存货}
    statement: balance_sheet
    under: current_assets
    labels:
      - (total/merchandise/net) inventory/inventories ...
      - stock/stocks (in-trade)
      - finished goods/products ...
      - work in process/progress
      - raw materials ...
      - 存货/库存 (净额)
  current_assets:
    name: {en: Current assets, zh: 流动资产合计}
    statement: balance_sheet
    labels: [(total) current assets (total), assets current (total), 流动资产 (合计/总额/总值/总计/小计), 总流动资产]
    headings: [(assets) current assets, 流动资产]
  fixed_assets:
    name: {en: "Property, plant and equipment", zh: 固定资产}
    statement: balance_sheet
    under: non_current_assets
    labels:
      - (total/net) property/properties/premises (plant/plants) (and) equipment ...
      - (net) (tangible) fixed assets (net)
      - 固定资产 (净额/账面价值)
      - 物业 厂房/机器 及 设备
      - 物业及设备
  intangible_assets:
    name: {en: Intangible assets, zh: 无形资产}
    statement: balance_sheet
    under: non_current_assets
    labels: [(other/acquired) intangible-assets/intangibles ..., (其他) 无形资产]
  goodwill:
    name: {en: Goodwill, zh: 商誉}
    statement: balance_sheet
    under: non_current_assets
    labels: [goodwill (net), 商誉]
  non_current_assets:
    name: {en: Non-current assets, zh: 非流动资产合计}
    statement: balance_sheet
    labels: [(total) non-current/long-term assets (total), 非流动资产 (合计/总额/总值/总计/小计), 总非流动资产]
    headings: [(assets) non-current/long-term/fixed assets, 非流动资产]
  total_assets:
    name: {en: Total assets, zh: 资产总计}
    statement: balance_sheet
    labels: [(total) (consolidated) assets (total), 资产 (总计/合计/总额/总值), 总资产]
    headings: [assets, 资产]

  # Balance sheet: liabilities
  short_term_debt:
    name: {en: Short-term debt, zh: 短期借款}
    statement: balance_sheet
    under: current_liabilities
    labels:
      - short-term (bank) debt/borrowings/borrowing/loans/loan ...
      - commercial paper ...
      - bank overdraft/overdrafts
      - (notes-and) loans/notes payable
      - (revolving) line/lines of credit
      - 短期 (银行) 借款/贷款/借贷/融资券/债券
      - 应付短期 融资款/债券/融资券
    otherwise: &borrowings
      - (interest-bearing) (secured/unsecured) (bank/other) (and-other) borrowings/loans/debt (secured/unsecured/current/net)
      - loans and borrowings
      - (计息/附息/有抵押) (银行/其他) (及其他) 借款/贷款/借贷
      - (计息/附息) 银行 贷款/借款 及其他 借款/借贷/贷款
  notes_payable:
    name: {en: Bills payable, zh: 应付票据}
    statement: balance_sheet
    under: current_liabilities
    labels: [bills payable/payables, 应付票据]
  payables:
    name: {en: Trade payables, zh: 应付账款}
    statement: balance_sheet
    under: current_liabilities
    labels:
      - (trade) accounts/account (and-construction/and-other) payable/payables ...
      - trade (and-other/and-bills/and-notes) payable/payables/creditors ...
      - payables/creditors
      - 应付账款/应付帐款/应付款项
      - 应付贸易/贸易应付 账款/款项/款 (及票据/及应付票据)
      - 贸易及 其他应付/票据应付 款项/账款/款
      - 应付账款及 其他应付款/其他应付款项/票据/应付票据
    otherwise: [应付票据及应付账款]
  advances_received:
    name: {en: Advances received, zh: 预收款项及合同负债}
    statement: balance_sheet
    under: current_liabilities
    labels:
      - (short-term) deferred/unearned revenue/revenues (current)
      - contract liabilities
      - advances from customers
      - customer advances
      - advances and progress billings
      - 预收 款项/账款/帐款
      - 合同负债/合约负债
  current_portion_of_long_term_debt:
    name: {en: Current portion of long-term debt, zh: 一年内到期的非流动负债}
    statement: balance_sheet
    under: current_liabilities
    labels:
      - current portion/maturities/installments of (long-term) debt/borrowings/loans/notes ...
      - (long-term) debt/borrowings/loans due/maturing/payable within one year
      - long-term debt current (portion)
      - 一年内到期 (的/之) 非流动负债/长期负债/长期借款
    otherwise: [term debt]
  current_liabilities:
    name: {en: Current liabilities, zh: 流动负债合计}
    statement: balance_sheet
    labels:
      - (total) current liabilities (total)
      - liabilities current (total)
      - creditors amounts falling due within one year
      - 流动负债 (合计/总额/总值/总计/小计)
      - 总流动负债
    headings: [(liabilities) current liabilities, 流动负债]
  long_term_debt:
    name: {en: Long-term debt, zh: 长期借款}
    statement: balance_sheet
    under: non_current_liabilities
    labels:
      - long-term (bank) debt/borrowings/borrowing/loans/loan/notes ...
      - total long-term debt/borrowings (net)
      - term debt/loan/loans
      - (notes-and) loans/notes payable
      - debt due after one year
      - 长期 (银行) 借款/贷款/借贷
    otherwise: *borrowings
  bonds_payable:
    name: {en: Bonds payable, zh: 应付债券}
    statement: balance_sheet
    under: non_current_liabilities
    labels:
      - (corporate/convertible) bonds/debentures (payable)
      - senior/convertible (senior) notes ...
      - 应付债券/公司债券/优先票据/可换股债券
  non_current_liabilities:
    name: {en: Non-current liabilities, zh: 非流动负债合计}
    statement: balance_sheet
    labels:
      - (total) non-current/long-term liabilities (total)
      - creditors amounts falling due after (more-than) one year
      - 非流动负债/长期负债 (合计/总额/总值/总计/小计)
      - 总非流动负债
    headings: [(liabilities) non-current/long-term liabilities, 非流动负债/长期负债]
  total_liabilities:
    name: {en: Total liabilities, zh: 负债合计}
    statement: balance_sheet
    labels: [(total) (consolidated) liabilities (total), 负债 (合计/总计/总额/总值), 总负债]
    headings: [liabilities, 负债]

  # Balance sheet: equity
  temporary_equity:
    name: {en: Temporary equity, zh: 夹层权益}
    statement: balance_sheet
    labels:
      - ... redeemable ...
      - ... subject to (possible) redemption/put ...
      - (total) temporary/mezzanine equity ...
      - 夹层权益/夹层股权 (合计/总额)
      - 可赎回 ...
    unless: [non-redeemable, mandatorily, liabilities, total-equity, and-equity, and stockholders/shareholders equity]
    headings: [temporary/mezzanine equity, 夹层权益/夹层股权]
  share_capital:
    name: {en: Share capital, zh: 实收资本（股本）}
    statement: balance_sheet
    under: total_equity
    labels:
      - (class-a/class-b/class-c) common/capital/ordinary stock/shares ...
      - (issued/called-up) share capital
      - issued/paid-in capital
      - 股本/实收资本/已发行股本 (净额)
    unless: [treasury, redemption, redeemable]
  capital_reserve:
    name: {en: Capital reserve, zh: 资本公积}
    statement: balance_sheet
    under: total_equity
    labels:
      - additional (paid-in) capital
      - capital in excess of par (value)
      - share premium (account)
      - 资本公积/股份溢价/股本溢价
  retained_earnings:
    name: {en: Retained earnings, zh: 未分配利润}
    statement: balance_sheet
    under: total_equity
    labels:
      - retained/accumulated/reinvested earnings/profits/deficit/losses
      - 未分配利润/留存收益/保留溢利/保留盈利/累计亏损
  parent_equity:
    name: {en: Equity of the parent's owners, zh: 归属于母公司所有者权益}
    statement: balance_sheet
    labels:
      - ... equity/deficit/reserves attributable to ...
      - ... stockholders/shareholders/shareowners/stockholder/shareholder equity/deficit/investment
      - 归属 (于) 母公司/本公司/上市公司/本行 ... 权益/净资产 (合计/总额/小计)
      - 本公司业主权益 (总计/合计)
      - 本公司/母公司 ... 应占 (之/的) 权益/总权益/股权/资本及储备 (总额/合计)
    unless: [liabilities, noncontrolling, minority, redeemable, other-stockholders, other-shareholders, 负债]
  minority_interests:
    name: {en: Minority interests, zh: 少数股东权益}
    statement: balance_sheet
    labels:
      - equity (attributable-to/of) noncontrolling/minority interest/interests ...
      - (total) (non-redeemable) noncontrolling/minority (stockholders/shareholders/shareowners/partners/owners) equity/interest/interests ...
      - outside (equity/shareholders) interest/interests ...
      - 少数股东权益/非控股权益/非控制性权益/非控制权益/非控股股东权益/少数股权
    unless: [subject-to]
  total_equity:
    name: {en: Total equity, zh: 所有者权益合计}
    statement: balance_sheet
    labels:
      - (total) (stockholders/shareholders/shareowners/owners/members/partners/owner's/stockholder's/shareholder's) (deficit) equity/deficit (deficit/total)
      - (total) (stockholders/shareholders) equity including ... noncontrolling/minority ...
      - total stockholders/shareholders equity (and/including) noncontrolling/minority ...
      - (total) shareholders/partners/members funds/capital/investment
      - (total) capital and reserves
      - (所有者/股东) 权益 (合计/总计/总额)
      - 总权益/亏绌总额/总亏绌
    unless: [attributable to owners/parent/the/shareholders, excluding, 归属, 不含]
    headings:
      - equity/capital-and-reserves/financed-by/capitalization (note/notes/deficit)
      - equity/capital-and-reserves attributable to ...
      - ... stockholders/shareholders/shareowners/owners/members/partners (deficit) equity/deficit/investment/capital (deficit/note/notes)
      - (所有者/股东) 权益
      - 资本/股本 及 储备
      - 本公司 ... 应占权益
  liabilities_and_equity:
    name: {en: Total liabilities and equity, zh: 负债和所有者权益总计}
    statement: balance_sheet
    labels:
      - (total) liabilities ... equity/deficit/investment/capital
      - (total) (stockholders/shareholders) equity and liabilities
      - 负债 和/及/与 (所有者/股东) 权益 (总计/合计/总额)
      - (总/股东) 权益 及/和/与 负债 (总额/合计/总计)
      - 总负债及权益
      - 负债 ... 权益 总计/合计/总额
    headings: [liabilities ... equity/deficit/investment, equity and liabilities, 负债 和/及/与 ... 权益, 权益 及/和/与 负债]

  # Income statement
  revenue:
    name: {en: Revenue, zh: 营业收入}
    statement: income
    labels:
      - (consolidated) (total) (net) (operating/sales) revenue/revenues/sales/turnover (net/total)
      - (total) (net) sales and (other) (operating/service/services) revenue/revenues
      - (total) revenue/revenues from contract/contracts with customer/customers (excluding-assessed-tax)
      - (total) revenue/revenues/sales net of interest-expense/returns/discounts/allowances (and-allowances/and-discounts/and-returns)
      - (total) revenue from operations
      - (total) (net) sales to (unaffiliated) customers
      - (total) (net) sales (and) revenues (net)
      - (total) operating revenues and sales
      - 营业收入 (合计/净额/总额)
      - 收入/收益/营业额/销售收入 (总额/合计/净额)
      - 营业总额/收入及营业额/营业收益
      - (total) net operating income before ... impairment/credit-losses/provisions ...
      - 提取/未扣除/扣除/未计 ... 减值/信贷损失/信用损失 ... 净经营收入/营业收入净额/经营收入净额/净营业收入/营业收益净额
      - (total) railway/railroad operating revenue/revenues
    otherwise: [营业总收入 (合计), 主营业务收入 (净额), 总收入/总收益, 经营收入/营运收入/经营收益 (总额/合计)]
    headings: [(total) (net) (operating) revenue/revenues/sales, (net) sales and (operating) revenue/revenues, 收入/收益/营业收入/营运收入/经营收入/营业额]
  cost_of_sales:
    name: {en: Cost of sales, zh: 营业成本}
    statement: income
    cost: true
    labels:
      - (total) cost/costs of (net) sales/revenue/revenues/goods/products/product/services/merchandise ...
      - merchandise costs
      - cogs
      - 营业成本/销售成本/收入成本/服务成本/销售及服务成本
    otherwise: [主营业务成本]
  gross_profit:
    name: {en: Gross profit, zh: 毛利}
    statement: income
    labels: [(total) gross profit/margin/loss (loss/profit), 毛利/毛利润/毛损/营业毛利/主营业务利润]
    unless: ["%", percent]
  finance_costs:
    name: {en: "Finance costs, net", zh: 财务费用}
    statement: income
    cost: true
    labels: [net finance cost/costs/expense/expenses, finance cost/costs net, 财务费用 (净额), 融资成本/财务成本 净额]
  interest_expense:
    name: {en: Interest expense, zh: 利息费用}
    statement: income
    cost: true
    labels:
      - (total) interest (and-debt/and-other-debt/and-financing) expense/expenses/costs/charges (net) ...
      - finance/financial/financing cost/costs/expense/expenses/charges
      - interest payable and similar charges/expenses
      - 利息费用/融资成本/财务成本/融资费用/利息开支
    otherwise: [利息支出, interest paid]
    unless: [and-other-income, income-net]
  operating_profit:
    name: {en: Operating profit, zh: 营业利润}
    statement: income
    labels:
      - (total) operating income/profit/earnings/loss/result (income/profit/loss)
      - income/profit/earnings/loss (income/profit/loss) from (railway) operations/operating-activities
      - ebit
      - 营业利润/营业亏损/营业净利/营业利益
      - 经营/营运/营业 溢利/利润/盈利/亏损 (溢利/亏损)
  profit_before_tax:
    name: {en: Profit before tax, zh: 利润总额}
    statement: income
    labels:
      - (consolidated/net/total) income/profit/earnings/loss/result ... before ... tax/taxes/taxation ...
      - pre-tax income/profit/earnings/loss
      - 利润总额/亏损总额
      - (持续经营业务) (之/的) (除/扣除) (所得) 税前 (之/的) 溢利/利润/盈利/亏损/净利/净损 (溢利/亏损/利润)
    unless: [before-interest, comprehensive, discontinued]
  income_tax:
    name: {en: Income tax, zh: 所得税费用}
    statement: income
    cost: true
    labels:
      - (total) (income) tax/taxes/taxation (expense/expenses/benefit/provision/credit/charge) (expense/benefit/provision/credit) (net)
      - (total) provision/benefit (for/from) (benefit/provision) (for/from) (income) tax/taxes (on-income)
      - tax/taxes on income/earnings/profit ...
      - 所得税/税项 (费用/开支/支出/抵免) (开支/抵免)
  net_profit:
    name: {en: Net profit, zh: 净利润}
    statement: income
    labels:
      - (consolidated) (net) income/earnings/loss/profit (income/earnings/loss) including/before ... noncontrolling/minority ...
      - profit/loss of consolidated and affiliated companies
    otherwise:
      - (consolidated/total) net income/earnings/loss/profit (income/earnings/loss/profit) (for-the-year/for-the-period/after-tax)
      - (consolidated/net) profit/loss/result/earnings/income (profit/loss) for/of (the) (financial) year/period/half-year
      - net result
      - profit/loss (profit/loss) and total comprehensive ... for the year/period
      - profit/loss after (income) tax/taxation
      - 净利润/净亏损/净溢利/纯利/税后利润/净利 (净亏损)
      - (本) 年度/年内/年/期间/期内/期 (净) 溢利/利润/盈利/亏损/净利/净损 (溢利/利润/盈利/亏损) (及全面收益总额/及全面收入总额)
      - 除税后 溢利/利润/亏损
    unless: [per share, attributable to owners/parent/the/shareholders, tax-and, taxes, continuing, margin, 归属, 扣除非, 每股, 持续经营]
  parent_profit:
    name: {en: Profit of the parent's owners, zh: 归属于母公司所有者的净利润}
    statement: income
    labels:
      - (consolidated) (net) income/earnings/loss/profit ... attributable/applicable/available to/for ...
      - owners/equity-holders/shareholders/equity-shareholders of the company/parent
      - 归属 (于) 母公司/本公司/上市公司/本行 ... 净利润
      - 本公司/母公司 拥有人/股东/权益持有人/权益股东 ...
      - (公司/本行) 股东/拥有人/权益持有人/权益股东 应占 (之/的) (本) (年度/年内/期内) (净) 溢利/利润/盈利/亏损 (溢利/亏损)
    unless: [noncontrolling, minority, per-share, per-common-share, comprehensive, continuing, participating, 每股, 扣除, 全面]
  minority_profit:
    name: {en: Profit of minority interests, zh: 少数股东损益}
    statement: income
    labels:
      - ... noncontrolling/minority interest/interests/shareholders ...
      - 少数股东 损益/本期损益/收益/权益
      - 归属于少数股东的 净利润/损益
      - 非控股权益/非控制性权益/非控制权益/非控股股东权益 ...
    unless: [including, before, comprehensive, per-share]

  # Cash flow statement
  depreciation_and_amortisation:
    name: {en: Depreciation and amortisation, zh: 折旧与摊销}
    statement: cash_flow
    also_in: income
    cost: true
    labels:
      - depreciation ...
      - amortization/amortisation (expense)
      - amortization/amortisation of (acquired/purchased/other) intangible/intangibles ...
      - ... 折旧 (及摊销/与摊销/和摊销)
      - 固定资产折旧 ...
      - 无形资产/长期待摊费用/使用权资产/投资性房地产 (之/的) 摊销
  operating_cash_flow:
    name: {en: Operating cash flow, zh: 经营活动现金流量净额}
    statement: cash_flow
    labels:
      - (total) (net) cash ... operating activities (total/net)
      - (total) (net) cash (flow/flows) provided/used ... operations
      - net cash ... operations
      - (net) operating cash flow/flows
      - total/net (from) operating activities
      - cash flow/flows from operations
      - (来自/用于) 经营活动 ... 现金 (净) (流量/流入/流出/流) (流入/流出) (净额/净值/总额)
      - (来自/用于) 经营/营运/营业/主要业务 ... 现金 (流量/流入/流出/流) (流入/流出) 净额
      - (来自/用于) 经营/营运/营业/主要业务 ... 净现金 (流量/流入/流出) (流入/流出)
      - 经营 (性) 现金 (净) 流/流量 (净额)
    otherwise:
      - (total) (net) cash ... operating activities ... continuing operations
      - (total) (net) cash ... continuing operations/operating-activities (operating-activities)
      - (total) (net) cash ... operating activities continuing
    unless: [discontinued, before, investing, financing, lease, changes-in, 其他, 终止, 小计, 营运资金, 融资, 投资]
    headings: [(cash-flows/cash-flow) (from/provided-by) operating activities, operations, 经营活动/经营业务/营运活动/营运业务/营业活动/主要业务活动 (产生的/所得/之/的) (现金流量)]
  investing_cash_flow:
    name: {en: Investing cash flow, zh: 投资活动现金流量净额}
    statement: cash_flow
    labels:
      - (total) (net) cash ... investing/investment (activities)
      - (net) investing cash flow/flows
      - total/net (from) investing activities
      - (来自/用于) 投资活动/投资业务 ... 现金 (净) (流量/流入/流出/流) (流入/流出) (净额/净值)
    otherwise: [(total) (net) cash ... investing activities ... continuing operations]
    unless: [discontinued, 其他, 终止, 小计]
    headings: [(cash-flows/cash-flow) (from) investing activities, 投资活动 (产生的/所得/之/的) (现金流量)]
  financing_cash_flow:
    name: {en: Financing cash flow, zh: 筹资活动现金流量净额}
    statement: cash_flow
    labels:
      - (total) (net) cash ... financing (activities)
      - (net) financing cash flow/flows
      - total/net (from) financing activities
      - (来自/用于) 筹资活动/融资活动/融资业务/财务活动 ... 现金 (净) (流量/流入/流出/流) (流入/流出) (净额/净值)
    otherwise: [(total) (net) cash ... financing activities ... continuing operations]
    unless: [discontinued, before, 其他, 终止, 小计]
    headings: [(cash-flows/cash-flow) (from) financing activities, 筹资活动/融资活动/财务活动 (产生的/所得/之/的) (现金流量)]
  net_cash_flow:
    name: {en: Net change in cash, zh: 现金净增加额}
    statement: cash_flow
    labels:
      - (total/net) increase/decrease/change (increase/decrease) in cash ...
      - net cash flow
      - 现金 ... 净增加额/净减少额/增加净额/减少净额/净增加/净减少/净变动额/增加/减少/净额变动
    unless: [collateral, held-for-sale]
  opening_cash:
    name: {en: Opening cash, zh: 期初现金余额}
    statement: cash_flow
    labels:
      - (total) cash/balance ... beginning/start ...
      - cash ... at January
      - opening/beginning cash/balance ...
      - beginning of (the) year/period
      - (于) 期初/年初 ... 现金 ...
      - 现金 ... 期初/年初 余额
      - (于) 一月一日 ...
    unless: [discontinued, held-for-sale]
  closing_cash:
    name: {en: Closing cash, zh: 期末现金余额}
    statement: cash_flow
    labels:
      - (total) cash/balance ... end-of/ending ...
      - cash ... at December
      - closing/ending cash/balance ...
      - end of (the) year/period
      - (于) 期末/年末/年终/年底 ... 现金 ...
      - 现金 ... 期末/年末 余额
      - (于) 十二月三十一日 ...
    unless: [discontinued, held-for-sale]

# Lines that show how a statement is built. They are not reported.
landmarks:
  net_current_assets:
    statement: balance_sheet
    labels:
      - net current assets/liabilities (assets/liabilities)
      - (net) working capital
      - 流动 资产/负债 (资产/负债) 净值/净额
      - 净流动 资产/负债
      - 流动净 资产/负债
  net_assets:
    statement: balance_sheet
    labels: [(total) net assets/liabilities/worth (assets/liabilities), 资产/负债 (资产/负债) 净值/净额, 净资产/净负债 (合计/总额)]
  mixed_total:
    statement: balance_sheet
    labels:
      - total assets less current liabilities
      - total capitalization ...
      - total equity and non-current liabilities
      - total liabilities and redeemable/temporary/mezzanine ...
      - total ... redeemable ... and (stockholders/shareholders) equity
      - 总资产/资产总值/资产总额 减 流动负债
  held_for_sale:
    statement: balance_sheet
    labels: [... held for sale/distribution ..., ... 持作出售/持有待售/持作销售 ...]
  commitments:
    statement: balance_sheet
    labels: [commitments and contingencies/contingent ..., contingencies and commitments ...]
  other_income:
    statement: income
    labels:
      - other (operating) income/gains/net-income ...
      - change/changes/increase/decrease ... inventories/inventory/finished-goods ...
      - ... work ... capitalised/capitalized
      - 其他 收入/收益/净收入/经营收入 ...
      - 营业外收入/投资收益
  total_costs:
    statement: income
    cost: true
    labels: [total (operating) (costs-and/cost-and) (operating) expenses/costs, 营业 总成本/支出/总支出 (合计)]
  continuing_profit:
    statement: income
    labels:
      - (net) income/earnings/loss/profit ... from continuing operations ...
      - (net) income/earnings/loss (income/loss) before equity/cumulative/extraordinary/discontinued ...
      - (来自) 持续经营 ... 净利润/溢利/利润/亏损
    unless: [per-share, attributable]
  after_tax_item:
    statement: income
    labels:
      - ... discontinued operation/operations ...
      - ... equity-method/equity-in/equity-income/equity-earnings ...
      - ... net of (income) tax/taxes ...
      - ... affiliates/affiliated/joint-ventures/associates/investees ...
      - ... 未确认 (的) 投资损失
      - cumulative effect ...
      - extraordinary ...
      - ... 终止经营 ...
    unless: [per-share, before, comprehensive, revenue, sales-to, cost-of]
  comprehensive_income:
    statement: income
    labels: [(total) comprehensive income/loss/expense ..., ... 综合收益总额/全面收益总额/全面收入总额/全面开支总额]
  per_share:
    statement: income
    labels: [... per (common/ordinary/basic/diluted) share/unit ..., ... 每股 ...]
    unless: [except]
  cash_from_operations:
    statement: cash_flow
    labels:
      - cash generated (from/by) (used-in) operations
      - 经营/营运 (业务) 所得/产生/所产生/所用 (所用) (的/之) 现金
      - 来自 经营/营运 (业务) 的/之 现金
  exchange_effect:
    statement: cash_flow
    labels: [effect/effects/impact ... exchange/currency ..., (外币/外汇) 汇率 ... 影响 ...]

lines:
  prefixes:
    of_which: [其中, of which, thereof]
    add: [加, add, plus]
    less: [减, less, deduct]
  # Labels that say no more than a blank one.
  bare_totals: [total/subtotal/net, 合计/小计/总计/总额]
  totals: [total ..., ... total, ... 合计/小计/总计/总额, 股本/实收资本/固定资产 净额/净值]
  # Lines that go on a list that 其中 began.
  details:
    - 应收股利/应付股利/永续债/利息收入/应收账款/应付账款/数据资源/在产品/库存商品/周转材料
    - 以摊余成本计量/城镇土地使用税/教育费附加/无法收回的/自然灾害 ...
    - 营业税/城市维护建设税/资源税/土地增值税/广告费和业务宣传费/业务招待费/研究费用/税收滞纳金
  # Lines that are taken off, even where they are printed without a sign: in a balance sheet, and elsewhere.
  contras: [treasury stock/shares ..., ... in treasury ..., accumulated depreciation/amortization ..., allowance ..., 库存股/累计折旧/累计摊销]
  deductions:
    - ... expense/expenses/cost/costs ...
    - ... depreciation/amortization/amortisation/impairment/restructuring/administrative ...
    - research ...
    - selling/marketing ...
    - ... 成本/费用/开支/支出/流出小计
    - ... 税金及附加
    - ... 支付 ...
  # The last line above equity is a liability only if it is an account or is worded like one.
  liabilities:
    - ... liabilities/liability/obligation/obligations/payable/payables/debt/borrowings/loan/loans/notes/bonds/debentures ...
    - ... tax/taxes/taxation/deferred/accrued/accruals/unearned/provision/provisions/reserve/reserves/credits/grants ...
    - ... pension/pensions/retirement/postemployment/benefit/benefits/compensation/lease/leases/financing ...
    - ... deposits/advances/contributions/due/derivative/derivatives/consideration/creditors/overdraft/overdrafts/claims ...
    - (all) other (long-term/non-current) (net)
    - ... 负债/应付/预收/递延/借款/贷款/借贷/债券/票据/拨备/准备/税/按金/存款/责任 ...
  # Lines that are temporary equity if they stand between liabilities and equity.
  mezzanine:
    - ... convertible/preferred/preference/redemption/puttable/temporary/mezzanine/esop/warrants ...
    - ... subject to repurchase/rescission ...
    - ... equity component/portion/awards ...
    - ... share-based/stock-based/deferred compensation ...
    - ... 可转换/可换股/优先股 ...
  # Headings in a cash flow statement under which the totals are not the whole business's.
  discontinued: [... discontinued ..., ... 终止经营 ...]
  # Lines that may be more revenue.
  revenues: [... revenue/revenues/sales ..., membership ..., 其他业务收入]
  # Labels under which an amount without a sign is probably negative.
  losses:
    - (consolidated) (net) loss (for-the-year/for-the-period/after-tax)
    - net cash used in/by/for ...
    - (本) (年度/年内/年/期间/期内) (净) 亏损

# Headings are searched for these words, so here a phrase has no `...`. A word may be in several lists.
headings:
  titles:
    balance_sheet:
      - balance sheet/sheets
      - statement/statements of (consolidated) financial position/condition
      - (consolidated) financial position statement
      - consolidated financial position at/as-at/as-of
      - 资产负债表/财务状况表/财务状况报表
    income:
      - income/earnings statement/statements
      - statement/statements of (consolidated) (net) income/operations/earnings/loss (loss/losses/income/earnings)
      - statement/statements of (consolidated) (net) income/operations/earnings/loss (loss/losses/income) and (other) comprehensive income/loss/earnings (loss/losses/income)
      - statement/statements of income/operations/earnings and retained earnings
      - statement/statements of (consolidated) comprehensive income/loss/earnings/operations (loss/income)
      - statement/statements of profit or/and loss (and) (other) (comprehensive) (income)
      - profit and/or loss (account/statement)
      - results of operations statement
      - statement/statements of (consolidated) results of operations
      - consolidated results of operations for
      - statement/statements of (consolidated) income/operations/earnings and (accumulated) deficit
      - statement/statements of (consolidated) operations/income/earnings (and) (other) comprehensive income/loss (loss/income) and retained earnings
      - p&l
      - 本报告期 利润表
      - 利润表/损益表/收益表/收入表/损益计算表/经营报表/经营状况表/损益账/全面收益表/全面收入表/利润及利润分配表
      - 损益/收益/利润 (表) 及/和/与 (其他) 全面收益表/全面收入表/全面亏损表/全面损益表/综合收益表/综合收入表
      - 全面亏损表
      - 全面损益表/全面收益报表/损益报表
    cash_flow:
      - cash flow/flows statement/statements
      - statement/statements of (consolidated) cash flow/flows
      - 现金流量表/现金流动表/现金流量报表/现金流转表/现金流表
  units:
    "1": [元/港元/美元/欧元/日元/圆, yuan, in/single/whole/base units, ones, whole dollars]
    "100": [百元, hundreds]
    "1000": [千元/千港元/千美元/仟元, thousand/thousands, "000/000s"]
    "10000": [万元/万港元/万美元, ten thousand/thousands, tens of thousands, "0000"]
    "100000": [十万元, lakh/lakhs, hundred thousand/thousands]
    "1000000": [百万元/百万港元/百万美元/佰万元, million/millions/mn/mln/mio/mill, 000 000]
    "10000000": [千万元, crore/crores, ten million/millions]
    "100000000": [亿元/亿港元/亿美元, hundred million/millions]
    "1000000000": [十亿元, billion/billions/bn]
  # Units only beside a currency.
  multiples:
    "1000": [千, k]
    "10000": [万]
    "1000000": [百万, m/mm/mil]
    "100000000": [亿]
    "1000000000": [十亿, b]
  currencies:
    CNY: [人民币, cny/rmb/renminbi/yuan]
    USD: [(千/万/百万/亿) 美元, usd/us$, us/united-states dollar/dollars]
    HKD: [(千/万/百万/亿) 港元, 港币, hkd/hk$, hong-kong/hk dollar/dollars]
    EUR: [欧元, eur/euro/euros/€]
    GBP: [英镑, gbp/£/sterling, pounds (sterling)]
    JPY: [日元, jpy/yen]
    TWD: [新台币, twd/nt$]
    SGD: [sgd/s$, singapore dollars]
    CAD: [cad/c$, canadian dollars]
    AUD: [aud/a$, australian dollars]
    CHF: [chf, swiss francs]
    INR: [inr/rupees]
  likely_currencies:
    CNY: [(百/千/万/百万/亿) 元, ¥]
    USD:
      - $
      - $/dollar/dollars/dollar-amounts and shares/share-amounts/share-data/share-counts/number-of-shares/common-shares
      - dollar/dollars (shares)   # "Dollars & Shares"
  months:
    "1": [january/jan]
    "2": [february/feb]
    "3": [march/mar]
    "4": [april/apr]
    "5": [may]
    "6": [june/jun]
    "7": [july/jul]
    "8": [august/aug]
    "9": [september/sept/sep]
    "10": [october/oct]
    "11": [november/nov]
    "12": [december/dec]
  # Periods by name: their length in months, and the month that they end in.
  lengths:
    "1": [本月 (数/金额), month ended]
    "3": [(first/second/third/fourth) (fiscal) quarter/quarters (ended/ending), q1/q2/q3/q4, (第) 一/二/三/四 季度, 本季度, 本报告期 利润表, 第一季度报告]
    "6": [half-year, first half, h1/1h, 半年度/上半年/半年/中期报告, 半年度报告]
    "9": [前三季度, 第三季度报告, 9m]
    "12": [(fiscal/financial) year/years (ended/ending), full-year, annual report, (年) 年度 (报告), 全年, current/this/prior/previous/last year]
  ends_in:
    "3": [q1, (第) 一季度 (报告)]
    "6": [q2/h1/1h, (第) 二季度, 半年度/上半年/半年/中期报告, 半年度报告]
    "9": [q3/9m, (第) 三季度 (报告), 前三季度]
    "12": [q4, (第) 四季度, 年末/年底]
  numerals:
    "0": [零/〇]
    "1": [一, one]
    "2": [二, two]
    "3": [三, three]
    "4": [四, four]
    "5": [五, five]
    "6": [六, six]
    "7": [七, seven]
    "8": [八, eight]
    "9": [九, nine]
    "10": [十]
    "12": [twelve]
    "13": [thirteen]
    "14": [fourteen]
    "16": [sixteen]
    "20": [twenty]
    "30": [thirty]
    "40": [forty]
    "50": [fifty]
  words:
    other_title:
      - statement/statements of (consolidated) (changes-in) (total) (stockholders/shareholders/shareowners/owners) equity/deficit
      - (所有者/股东) 权益变动表
    notes_title:
      - notes to (the) (unaudited) (condensed) (consolidated) (interim) financial statements
      - 财务报表/会计报表 (项目) 附注/注释
      - 公司 (的) 基本情况
    # Before a statement's name or right after it, these make it the heading of some figures from it.
    extract: [data/items, extracted/derived from, 项目/摘自/摘录自/节录自]
    # In a title: a statement of what might have been, which is not read.
    supposed: [pro-forma/projected/forecast, 备考/模拟/预测]
    # On a cover: a filing that must say so if its amounts are not whole.
    filing: [form 10-k/10-q/10-ksb/10-qsb (a), (united-states) securities and exchange commission]
    # A date beside these is that of the printout, not of a period.
    printed: [exported/export/printed/print/generated/created/downloaded/updated/issued/retrieved, run date, 导出/打印/生成/下载/制表日期/制表时间/报出]
    report: [annual/interim report, fiscal year ended, quarterly period ended, (年) 年度报告, 半年度报告/中期报告, 第一季度报告/第三季度报告]
    group:
      - consolidated/group/total-company
      - statement/statements of consolidated financial position/condition
      - statement/statements of consolidated cash flow/flows
      - statement/statements of consolidated (net) income/operations/earnings/loss (loss/losses) (and-comprehensive/and-other-comprehensive) (income/loss/earnings) (loss/income)
      - statement/statements of consolidated comprehensive income/loss/earnings/operations (loss/income)
      - statement/statements of consolidated results of operations
      - consolidated financial position statement/at/as-at/as-of
      - consolidated results of operations for
      - 合并 (数/报表)
      - 综合/集团/本集团
    parent:
      - company/parent/standalone/unconsolidated/separate
      - parent company (only)
      - parent/registrant only
      - (schedule-i) (condensed) financial information of (the) registrant/parent (company)
      - (母/本) 公司 (数)
      - 本行/银行/本部
    company_label: [编制单位/编报单位/公司名称/企业名称/单位名称, company/entity name]
    company_ending:
      - inc/incorporated/corp/corporation/company/co/limited/ltd/llc/lp/plc/gmbh/holdings/group/international
      - (股份) 有限 (责任) 公司
      - 公司/集团
    unit_label: [(金额/货币) 单位 (均) (为), unit/units/scale]
    currency_label: [币种/货币, currency]
    presented: [presented/expressed in, 列示/呈列]
    # A unit after these is not that of the amounts.
    shares: [except/excluding, share/shares, which are, 每股/惟]
    year: [年]
    month: [月/月份]
    day: [日]
    fiscal_year: [fy/fiscal]
    weeks: [week/weeks, 周/星期]
    months: [(fiscal) month/months, month ended, 个月]
    quarters: [(fiscal) quarters (ended/ending)]
    to_date: [year-to-date/ytd, 本年累计 (数/金额), 累计, (上年) 年初 至/到 (本) 报告期末/报告期期末/期末]
    current: [current/this year/period, current/closing, 本期/本年/本年度/期末/年末/本月/本报告期, 本月 数/金额, 本年累计 (数/金额), 年初 至/到 (本) 报告期末/报告期期末/期末]
    previous: [prior/previous/last year/period, prior/previous/comparative, 上期/上年/上年度/去年, 上年/去年 同期, 上年年初 至/到 报告期末/报告期期末]
    opening: [opening, 期初/年初, 上年/上年度/上期 末/年末/期末]
    restated: [(as) restated/adjusted/revised/recast, 调整后/重述后/经重列/重列/已重述/经重述/重述]
    superseded: [(as) (previously/originally) reported, 调整前/重述前]
    note_column: [note/notes/ref, line (no), code, 代码/附注/注释/注/行次/序号/行号]
    # Beside a total, the other columns of the same period are its parts.
    total_column: [total/statutory, 合计/总计/总额]
    other_column:
      - "%/percent/percentage/change/variance/increase/decrease/growth"
      - budget/forecast/projected/plan/e/f/pro-forma
      - adjustment/adjustments/eliminations
      - 增减/变动/同比/比例/占比/增长/调整数/影响数/预算/预测/预计/备考
    # Words that say nothing.
    filler:
      - a/all/and/are/as/at/for/in/of/on/the/to/st/nd/rd/th/s/t
      - amount/amounts/figures/expressed/stated/presented/unless/otherwise/indicated/specified/noted/omitted/per/data/par/value
      - amounts (and) shares
      - thousands/millions of shares
      - ended/ending/end/period/periods/date/actual/balance/item/items/account/description/scope/basis
      - condensed/interim/unaudited/audited/continued/cont/cont'd/subsidiaries/subsidiary/its/fictional
      - 及/和/与/的/之/于/至/止/为/以/截至/截止/续/表/数/末/度/计
      - 项目/科目/余额/金额/发生额/期间/日期/时间/报告期/简明/中期/未经审核/未经审计/经审核/经审计/虚构
      - 除 特别/另有 注明/说明/指明 外
      - 财务报表/民国/资产/负债/所有者权益/股东权益/全文

wording:
  balance_sheet: {en: balance sheet, zh: 资产负债表}
  income: {en: income statement, zh: 利润表}
  cash_flow: {en: cash flow statement, zh: 现金流量表}
  current: ""
  prior: {en: " (prior period)", zh: （上期）}
  list_separator: {en: ", ", zh: 、}
  sentence_separator: {en: " ", zh: ""}

  confirmed:
    en: The headings give its unit, period and scope, and it ties out.
    zh: 单位、期间和口径均见于表头，且勾稽相符。
  confirmed_untested:
    en: The headings give its unit, period and scope. The statement is too short to test it, and nothing contradicts it.
    zh: 单位、期间和口径均见于表头；简表无法勾稽，亦无矛盾之处。
  confirmed_computed:
    en: It is not printed. It was added up from its lines, and ties out.
    zh: 报表未列示，由明细项目计算得出，且勾稽相符。
  confirmed_pick:
    en: A model pointed at its line. The headings and the arithmetic bear that out.
    zh: 所在行由模型指出，并经表头和勾稽关系证实。
  confirmed_scan:
    en: OCR read it from a picture. The headings give its unit, period and scope, and it ties out to the last digit.
    zh: 由 OCR 自图像识别；单位、期间和口径均见于表头，且勾稽至末位数字完全相符。
  unproved_scan:
    en: OCR read {name} from a picture, and no exact sum shows that every digit is right. Compare it with the page.
    zh: "{name}由 OCR 自图像识别，没有完全相符的勾稽关系能够印证每一位数字，请对照原图核对。"
  unfound_scan:
    en: "{name} was not found in the {statement}, which OCR read from a picture and may have misread."
    zh: "{statement}由 OCR 自图像识别，其中未找到{name}，可能是识别有误。"
  transcribed:
    en: "{reason} On page {page} of {file} a model reads {printed} (unit: “{unit}”). Nothing has checked that."
    zh: "{reason}模型在 {file} 第 {page} 页读出 {printed}（单位：“{unit}”），未经核实。"
  entered: {en: A person entered it., zh: 由人工录入。}
  not_printed: {en: "{name} is not printed in the {statement}.", zh: "{statement}未列示{name}。"}
  no_statement: {en: "No {statement} was found.", zh: "未找到{statement}。"}
  no_column: {en: "The {statement} has no column for this period.", zh: "{statement}没有该期间的数据。"}
  unread_pages:
    en: No {statement} was found, and some pages could not be read.
    zh: 未找到{statement}，且有页面未能读取。
  not_found:
    en: No line of the {statement} has a label that the chart gives to {name}.
    zh: "{statement}中没有与科目表“{name}”对应的项目。"
  unreadable: {en: "The cell of {name} in the {statement} holds no plain number.", zh: "{statement}中{name}的单元格不是可识别的数字。"}
  no_unit: {en: "The {statement} does not state one unit.", zh: "{statement}未明确标注金额单位。"}
  no_period: {en: "The headings of the {statement} do not give its period.", zh: "{statement}的表头未标明期间。"}
  not_to_date: {en: "The {statement} does not cover the year to date.", zh: "{statement}未涵盖年初至报告期末。"}
  no_scope:
    en: The headings of the {statement} do not show that it is the group's.
    zh: "{statement}的表头未能表明其为合并口径。"
  parent_only: {en: "Only the parent company's {statement} was found.", zh: "仅找到母公司{statement}。"}
  other_currency: {en: "The statements are in different currencies.", zh: 各报表币种不一致。}
  other_company: {en: "The files name different companies.", zh: 各文件的公司名称不一致。}
  rivals: {en: "{name} is also printed with another amount: {other}.", zh: "{name}另有不同的金额：{other}。"}
  unsupported: {en: "No sum in the {statement} bears out {name}.", zh: "{statement}中没有勾稽关系能够印证{name}。"}
  unclear_line: {en: "It is not clear whether {name} should take in this line: {other}.", zh: "无法确定{name}是否应包含以下项目：{other}。"}
  unclear_sign: {en: "The sign of {name} does not go with its label.", zh: "{name}的正负号与项目名称不符。"}
  unclear_parts: {en: "{name} is not printed, and it is not clear which lines make it.", zh: "报表未列示{name}，且无法确定其构成项目。"}
  failed_tie: {en: "It is in a tie-out that is out by {gap}: {check}.", zh: "所在勾稽关系“{check}”不符，差额 {gap}。"}

  tie_basis:
    en: Accounting identity, within half a displayed unit for each figure in it
    zh: 会计勾稽关系，每个数字容差为半个显示单位
  figure_title: {en: "{name} is confirmed", zh: "{name}已确认"}
  sum_title: {en: "{name} agrees with its lines{period}", zh: "{name}与明细项目相符{period}"}
  balance_title: {en: "Assets equal liabilities plus equity{period}", zh: "资产等于负债加所有者权益{period}"}
  sides_title: {en: "The two sides have the same total{period}", zh: "资产总计等于负债和所有者权益总计{period}"}
  part_title: {en: "{name} do not exceed their total{period}", zh: "{name}不超过总额{period}"}
  opening_title: {en: Opening cash equals the prior closing cash, zh: 期初现金等于上期期末现金}
  comparative_title: {en: "{name} is as first reported{period}", zh: "{name}与上期报表一致{period}"}
  dated_title: {en: "{title} ({end})", zh: "{title}（{end}）"}
  agrees: {en: "{left} against {right}.", zh: "{left} 对 {right}。"}
  differs: {en: "{left} against {right}: a gap of {gap}.", zh: "{left} 对 {right}，差额 {gap}。"}
  as_printed: {en: "{amount} ({printed} as printed)", zh: "{amount}（按报表单位为 {printed}）"}
  not_summed:
    en: "The lines shown make {right}, not {left}. They add up in no period, so some may be left out."
    zh: "所列项目合计为 {right}，而非 {left}；各期均不相符，可能有项目未列示。"
  not_testable: {en: A figure that it needs is missing or has no unit., zh: 所需数字缺失或单位不明。}
  overridden:
    en: "{left} against {right}: a gap of {gap}. The figures that a person entered stand."
    zh: "{left} 对 {right}，差额 {gap}；以人工录入的数字为准。"

  ask_unit:
    en: "No unit is stated for the {statements}. Supply `unit`, such as dollars, thousands or 万元."
    zh: "{statements}未标注金额单位，请提供 unit，如元、千元或万元。"
  ask_period_end:
    en: "No date is stated for the {statements}. Supply `period_end`."
    zh: "{statements}未标注日期，请提供 period_end。"
  ask_tie:
    en: "A tie-out fails. {check}: {reason} Correct the file, or enter that statement's key figures."
    zh: "勾稽不符（{check}）：{reason}请更正文件，或录入该报表的关键数字。"
  ask_figures: {en: "Supply {figures}, in base units. {reason}", zh: "请以基本货币单位提供 {figures}：{reason}"}

# Each first character is read as the second.
same_characters: >-
  萬万 與与 業业 東东 個个 爲为 於于 虧亏 產产 億亿 價价 優优 會会 傳传 餘余 債债 儲储 內内 況况 淨净 減减 別别
  務务 動动 單单 佔占 廠厂 發发 變变 臺台 號号 後后 週周 響响 團团 圓圆 備备 夾夹 實实 審审 層层 屬属 幣币 並并
  併并 廣广 庫库 應应 開开 歸归 當当 總总 護护 報报 擁拥 損损 換换 據据 攤摊 數数 無无 舊旧 時时 機机 權权 來来
  構构 覈核 歐欧 匯汇 彙汇 註注 測测 潤润 滯滞 災灾 狀状 現现 碼码 確确 種种 積积 稱称 稅税 籌筹 簡简 約约 純纯
  納纳 終终 絀绌 經经 結结 續续 維维 綜综 編编 營营 虛虚 譽誉 計计 認认 設设 說说 調调 負负 財财 責责 賬账 貨货
  貸贷 貿贸 費费 資资 贖赎 轉转 運运 釋释 銀银 銷销 鎮镇 鎊镑 長长 間间 項项 預预 額额 ○〇 為为 製制 帳账
