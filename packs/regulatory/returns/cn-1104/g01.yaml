# Each row adds up the accounts that `account_mapping` sends to it. `amount` is positive for a debit, so rows that
# show a credit take `-amount`. Totals have filters of their own, and relations.yaml checks them against their parts.
# Rows 9, 29.4, 35, 39 and 42 take no data.
forms:
  G01:
    title: {en: Balance sheet, zh: 资产负债项目统计表}
    table: ledger
    sum: amount
    columns:
      C: {title: {en: All currencies, zh: 本外币合计}}
    rows:
      # Assets
      "1": {title: {en: Cash, zh: 现金}, where: line = '1', source: "G01 填报说明 [1]"}
      "2": {title: {en: Precious metals, zh: 贵金属}, where: line = '2', source: "G01 填报说明 [2]"}
      "3": {title: {en: Balances with central banks, zh: 存放中央银行款项}, where: line = '3', source: "G01 填报说明 [3]"}
      "4": {title: {en: Deposits with other institutions, zh: 存放同业款项}, where: head = '4', source: "G01 填报说明 [4]"}
      "4.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '4.1', source: "G01 填报说明 [4]"}
      "4.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '4.2', source: "G01 填报说明 [4]"}
      "4.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '4.3', source: "G01 填报说明 [4]"}
      "4.4": {title: {en: Domestic insurers, zh: 境内保险业金融机构}, where: line = '4.4', source: "G01 填报说明 [4]"}
      "4.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '4.5', source: "G01 填报说明 [4]"}
      "4.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '4.6', source: "G01 填报说明 [4]"}
      "5": {title: {en: Interest receivable, zh: 应收利息}, where: line = '5', source: "G01 填报说明 [5]"}
      "6": {title: {en: Loans, zh: 贷款}, where: line = '6', source: "G01 填报说明 [6]"}
      "7": {title: {en: Trade finance, zh: 贸易融资}, where: line = '7', source: "G01 填报说明 [7]"}
      "8": {title: {en: Bills discounted or bought outright, zh: 贴现及买断式转贴现}, where: line = '8', source: "G01 填报说明 [8]"}
      "10": {title: {en: Placements, zh: 拆放同业}, where: head = '10', source: "G01 填报说明 [10]"}
      "10.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '10.1', source: "G01 填报说明 [10]"}
      "10.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '10.2', source: "G01 填报说明 [10]"}
      "10.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '10.3', source: "G01 填报说明 [10]"}
      "10.4": {title: {en: Domestic insurers, zh: 境内保险业金融机构}, where: line = '10.4', source: "G01 填报说明 [10]"}
      "10.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '10.5', source: "G01 填报说明 [10]"}
      "10.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '10.6', source: "G01 填报说明 [10]"}
      "11": {title: {en: Other receivables, zh: 其他应收款}, where: line = '11', source: "G01 填报说明 [11]"}
      "12": {title: {en: Investments, zh: 投资}, where: head = '12', source: "G01 填报说明 [12]"}
      "12.1": {title: {en: Bonds, zh: 债券}, where: "line IN ('12.1', '12.1a', '12.1b', '12.1c', '12.1d', '12.1e')", source: "G01 填报说明 [12.1]"}
      "12.2": {title: {en: Shares, zh: 股票}, where: line = '12.2', source: "G01 填报说明 [12]"}
      "12.3": {title: {en: Other, zh: 其他}, where: "line IN ('12.3', '12.3.1')", source: "G01 填报说明 [12]"}
      "12.3.1": {title: {en: Of which long-term equity investments, zh: 其中：长期股权投资}, where: line = '12.3.1', source: "G01 填报说明 [12.3.1]"}
      "13": {title: {en: Reverse repos, zh: 买入返售资产}, where: head = '13', source: "G01 填报说明 [13]"}
      "13.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '13.1', source: "G01 填报说明 [13]"}
      "13.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '13.2', source: "G01 填报说明 [13]"}
      "13.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '13.3', source: "G01 填报说明 [13]"}
      "13.4": {title: {en: Domestic insurers, zh: 境内保险业金融机构}, where: line = '13.4', source: "G01 填报说明 [13]"}
      "13.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '13.5', source: "G01 填报说明 [13]"}
      "13.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '13.6', source: "G01 填报说明 [13]"}
      "13.7": {title: {en: Non-financial parties, zh: 境内外非金融机构}, where: line = '13.7', source: "G01 填报说明 [13]"}
      "13.8": {title: {en: Central banks, zh: 中央银行}, where: line = '13.8', source: "G01 填报说明 [13]"}
      "13.9.1": {title: {en: "By instrument: bonds", zh: 按品种：债券}, where: head = '13' AND instrument = 'bonds', source: "G01 填报说明 [13]"}
      "13.9.2": {title: {en: "By instrument: bills", zh: 按品种：票据}, where: head = '13' AND instrument = 'bills', source: "G01 填报说明 [13]"}
      "13.9.3": {title: {en: "By instrument: loans", zh: 按品种：贷款}, where: head = '13' AND instrument = 'loans', source: "G01 填报说明 [13]"}
      "13.9.4": {title: {en: "By instrument: other", zh: 按品种：其他}, where: head = '13' AND instrument = 'other', source: "G01 填报说明 [13]"}
      "14": {title: {en: Long-term prepaid expenses, zh: 长期待摊费用}, where: line = '14', source: "G01 填报说明 [14]"}
      "15": {title: {en: Fixed assets at cost, zh: 固定资产原价}, where: line = '15', source: "G01 填报说明 [15]"}
      "16": {title: {en: Less depreciation, zh: 减：累计折旧}, where: line = '16', sum: -amount, source: "G01 填报说明 [16]"}
      "17": {title: {en: Net fixed assets, zh: 固定资产净值}, where: "line IN ('15', '16')", source: "G01 填报说明 [17]"}
      "18": {title: {en: Fixed assets in disposal, zh: 固定资产清理}, where: line = '18', source: "G01 填报说明 [18]"}
      "19": {title: {en: Construction in progress, zh: 在建工程}, where: line = '19', source: "G01 填报说明 [19]"}
      "20": {title: {en: Intangible assets, zh: 无形资产}, where: line = '20', source: "G01 填报说明 [20]"}
      "21": {title: {en: Foreclosed assets, zh: 抵债资产}, where: line = '21', source: "G01 填报说明 [21]"}
      "22": {title: {en: Deferred tax assets, zh: 递延所得税资产}, where: line = '22', source: "G01 填报说明 [22]"}
      "23": {title: {en: Other assets, zh: 其他资产}, where: head = '23', source: "G01 填报说明 [23]"}
      "23.1": {title: {en: Investment property, zh: 投资性房地产}, where: line = '23.1', source: "G01 填报说明 [23.1]"}
      "23.2": {title: {en: Derivative assets, zh: 衍生金融资产}, where: line = '23.2', source: "G01 填报说明 [23.2]"}
      "23.3": {title: {en: Goodwill, zh: 商誉}, where: line = '23.3', source: "G01 填报说明 [23.3]"}
      "23.4": {title: {en: Interbank certificates of deposit held, zh: 投资同业存单}, where: line = '23.4', source: "G01 填报说明 [23.4]"}
      "24": {title: {en: Less impairment allowances, zh: 减：各项资产减值损失准备}, where: line = '24', sum: -amount, source: "G01 填报说明 [24]"}
      "25": {title: {en: Total assets, zh: 资产总计}, where: side = 'asset', source: "G01 核对关系 [25]"}

      # Liabilities
      "26": {title: {en: Corporate deposits, zh: 单位存款}, where: line = '26', sum: -amount, source: "G01 填报说明 [26]"}
      "27": {title: {en: Savings deposits, zh: 储蓄存款}, where: line = '27', sum: -amount, source: "G01 填报说明 [27]"}
      "28": {title: {en: Borrowing from the central bank, zh: 向中央银行借款}, where: line = '28', sum: -amount, source: "G01 填报说明 [28]"}
      "29": {title: {en: Deposits from other institutions, zh: 同业存放款项}, where: head = '29', sum: -amount, source: "G01 填报说明 [29]"}
      "29.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '29.1', sum: -amount, source: "G01 填报说明 [29]"}
      "29.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '29.2', sum: -amount, source: "G01 填报说明 [29]"}
      "29.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '29.3', sum: -amount, source: "G01 填报说明 [29]"}
      "29.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '29.5', sum: -amount, source: "G01 填报说明 [29]"}
      "29.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '29.6', sum: -amount, source: "G01 填报说明 [29]"}
      "30": {title: {en: Interbank borrowing, zh: 同业拆入}, where: head = '30', sum: -amount, source: "G01 填报说明 [30]"}
      "30.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '30.1', sum: -amount, source: "G01 填报说明 [30]"}
      "30.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '30.2', sum: -amount, source: "G01 填报说明 [30]"}
      "30.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '30.3', sum: -amount, source: "G01 填报说明 [30]"}
      "30.4": {title: {en: Domestic insurers, zh: 境内保险业金融机构}, where: line = '30.4', sum: -amount, source: "G01 填报说明 [30]"}
      "30.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '30.5', sum: -amount, source: "G01 填报说明 [30]"}
      "30.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '30.6', sum: -amount, source: "G01 填报说明 [30]"}
      "31": {title: {en: Repos, zh: 卖出回购款项}, where: head = '31', sum: -amount, source: "G01 填报说明 [31]"}
      "31.1": {title: {en: Domestic commercial banks, zh: 境内商业银行}, where: line = '31.1', sum: -amount, source: "G01 填报说明 [31]"}
      "31.2": {title: {en: Other domestic banking institutions, zh: 境内其他银行业金融机构}, where: line = '31.2', sum: -amount, source: "G01 填报说明 [31]"}
      "31.3": {title: {en: Domestic securities institutions, zh: 境内证券业金融机构}, where: line = '31.3', sum: -amount, source: "G01 填报说明 [31]"}
      "31.4": {title: {en: Domestic insurers, zh: 境内保险业金融机构}, where: line = '31.4', sum: -amount, source: "G01 填报说明 [31]"}
      "31.5": {title: {en: Other domestic financial institutions, zh: 境内其他金融机构}, where: line = '31.5', sum: -amount, source: "G01 填报说明 [31]"}
      "31.6": {title: {en: Overseas financial institutions, zh: 境外金融机构}, where: line = '31.6', sum: -amount, source: "G01 填报说明 [31]"}
      "31.7": {title: {en: Non-financial parties, zh: 境内外非金融机构}, where: line = '31.7', sum: -amount, source: "G01 填报说明 [31]"}
      "31.8": {title: {en: Central banks, zh: 中央银行}, where: line = '31.8', sum: -amount, source: "G01 填报说明 [31]"}
      "31.9.1": {title: {en: "By instrument: bonds", zh: 按品种：债券}, where: head = '31' AND instrument = 'bonds', sum: -amount, source: "G01 填报说明 [31]"}
      "31.9.2": {title: {en: "By instrument: bills", zh: 按品种：票据}, where: head = '31' AND instrument = 'bills', sum: -amount, source: "G01 填报说明 [31]"}
      "31.9.3": {title: {en: "By instrument: loans", zh: 按品种：贷款}, where: head = '31' AND instrument = 'loans', sum: -amount, source: "G01 填报说明 [31]"}
      "31.9.4": {title: {en: "By instrument: other", zh: 按品种：其他}, where: head = '31' AND instrument = 'other', sum: -amount, source: "G01 填报说明 [31]"}
      "32": {title: {en: Outward remittances, zh: 汇出汇款}, where: line = '32', sum: -amount, source: "G01 填报说明 [32]"}
      "33": {title: {en: Inward remittances payable, zh: 应解汇款}, where: line = '33', sum: -amount, source: "G01 填报说明 [33]"}
      "34": {title: {en: Margin deposits, zh: 存入保证金}, where: line = '34', sum: -amount, source: "G01 填报说明 [34]"}
      "36": {title: {en: Interest payable, zh: 应付利息}, where: line = '36', sum: -amount, source: "G01 填报说明 [36]"}
      "37": {title: {en: Taxes payable, zh: 应交税费}, where: line = '37', sum: -amount, source: "G01 填报说明 [37]"}
      "38": {title: {en: Staff pay, zh: 应付职工薪酬}, where: line = '38', sum: -amount, source: "G01 填报说明 [38]"}
      "40": {title: {en: Dividends payable, zh: 应付股利}, where: line = '40', sum: -amount, source: "G01 填报说明 [40]"}
      "41": {title: {en: Other payables, zh: 其他应付款}, where: line = '41', sum: -amount, source: "G01 填报说明 [41]"}
      "43": {title: {en: Deferred income, zh: 递延收益}, where: line = '43', sum: -amount, source: "G01 填报说明 [43]"}
      "44": {title: {en: Provisions, zh: 预计负债}, where: line = '44', sum: -amount, source: "G01 填报说明 [44]"}
      "45": {title: {en: On-lending funds, zh: 转贷款资金}, edition: "2024", where: line = '45', sum: -amount, source: "G01 填报说明 [45]"}
      "46": {title: {en: Bonds issued, zh: 应付债券}, where: line = '46', sum: -amount, source: "G01 填报说明 [46]"}
      "47":
        title: {en: Other liabilities, zh: 其他负债}
        sum: -amount
        source: "G01 填报说明 [47]"
        versions:
          - {edition: "2022", where: "head IN ('45', '47')"}
          - {edition: "2024", version: 2024-added, choice: {on_lending: added}, where: head = '47'}
          - {edition: "2024", version: 2024-of-which, choice: {on_lending: of_which}, where: "head IN ('45', '47')"}
      "47.1": {title: {en: Derivative liabilities, zh: 衍生金融负债}, where: line = '47.1', sum: -amount, source: "G01 填报说明 [47.1]"}
      "47.2": {title: {en: Interbank certificates of deposit issued, zh: 发行同业存单}, where: line = '47.2', sum: -amount, source: "G01 填报说明 [47.2]"}
      "48": {title: {en: Deferred tax liabilities, zh: 递延所得税负债}, where: line = '48', sum: -amount, source: "G01 填报说明 [48]"}
      "49": {title: {en: Total liabilities, zh: 负债合计}, where: side = 'liability', sum: -amount, source: "G01 核对关系 [49]"}

      # Equity
      "50": {title: {en: Minority interests, zh: 少数股东权益}, where: line = '50', sum: -amount, source: "G01 填报说明 [50]"}
      "52": {title: {en: Paid-in capital, zh: 实收资本}, where: line = '52', sum: -amount, source: "G01 填报说明 [52]"}
      "53": {title: {en: Capital reserve, zh: 资本公积}, where: line = '53', sum: -amount, source: "G01 填报说明 [53]"}
      "66": {title: {en: Other equity instruments, zh: 其他权益工具}, where: line = '66', sum: -amount, source: "G01 填报说明 [66]"}
      # Its own accounts, and the translation difference on the others.
      "65": {title: {en: Other comprehensive income, zh: 其他综合收益}, where: "side IN ('equity', 'minority')", sum: -comprehensive_income, source: "G01 填报说明 [65]"}
      "54": {title: {en: Surplus reserve, zh: 盈余公积}, where: line = '54', sum: -amount, source: "G01 填报说明 [54]"}
      "55": {title: {en: General risk reserve, zh: 一般风险准备}, where: line = '55', sum: -amount, source: "G01 填报说明 [55]"}
      "56": {title: {en: Trust compensation reserve, zh: 信托赔偿准备}, where: line = '56', sum: -amount, source: "G01 填报说明 [56]"}
      "57": {title: {en: Retained earnings, zh: 未分配利润}, where: head = '57', sum: -amount, source: "G01 填报说明 [57]"}
      "57.1": {title: {en: Of which this year's profit, zh: 其中：本年利润}, where: line = '57.1', sum: -amount, source: "G01 填报说明 [57.1]"}
      "59": {title: {en: Total equity, zh: 所有者权益合计}, where: "side IN ('equity', 'minority')", sum: -equity, source: "G01 核对关系 [59]"}
      "60": {title: {en: Total liabilities and equity, zh: 负债及所有者权益总计}, where: side <> 'asset', sum: -at_closing_rate, source: "G01 核对关系 [60]"}

      # Memo
      "61": {title: {en: All deposits, zh: 各项存款}, where: is_deposit, sum: -amount, source: "G01 填报说明 [61]"}
      "62": {title: {en: All loans, zh: 各项贷款}, where: is_loan, source: "G01 填报说明 [62]"}
      "63": {title: {en: Interest-earning assets, zh: 生息资产}, where: side = 'asset' AND line <> '24' AND bears_interest, source: "G01 填报说明 [63]"}
      "64": {title: {en: Interest-bearing liabilities, zh: 付息负债}, where: side = 'liability' AND bears_interest, sum: -amount, source: "G01 填报说明 [64]"}
      "25a": {title: {en: Assets of overseas branches, zh: 境外分行资产合计}, where: side = 'asset' AND unit = 'overseas_branch', source: "G01 填报说明 [25a]"}
      "49a": {title: {en: Liabilities of overseas branches, zh: 境外分行负债合计}, where: side = 'liability' AND unit = 'overseas_branch', sum: -amount, source: "G01 填报说明 [49a]"}
      "25b": {title: {en: Assets of domestic subsidiaries, zh: 境内附属公司资产合计}, where: side = 'asset' AND unit = 'domestic_subsidiary', source: "G01 填报说明 [25b]"}
      "49b": {title: {en: Liabilities of domestic subsidiaries, zh: 境内附属公司负债合计}, where: side = 'liability' AND unit = 'domestic_subsidiary', sum: -amount, source: "G01 填报说明 [49b]"}
      "25c": {title: {en: Assets of overseas subsidiaries, zh: 境外附属公司资产合计}, where: side = 'asset' AND unit = 'overseas_subsidiary', source: "G01 填报说明 [25c]"}
      "49c": {title: {en: Liabilities of overseas subsidiaries, zh: 境外附属公司负债合计}, where: side = 'liability' AND unit = 'overseas_subsidiary', sum: -amount, source: "G01 填报说明 [49c]"}
      "12.1a":
        title: {en: Treasury bonds, zh: 国债}
        source: "G01 填报说明 [12.1a]"
        versions:
          - {edition: "2022", where: line = '12.1a'}
          - {edition: "2024", version: 2024-included, choice: {trading_bonds: included}, where: line = '12.1a'}
          - {edition: "2024", version: 2024-left-out, choice: {trading_bonds: left_out}, where: line = '12.1a' AND memo <> 'trading_book'}
      "12.1b":
        title: {en: Local government bonds, zh: 地方政府债}
        source: "G01 填报说明 [12.1b]"
        versions:
          - {edition: "2022", where: line = '12.1b'}
          - {edition: "2024", version: 2024-included, choice: {trading_bonds: included}, where: line = '12.1b'}
          - {edition: "2024", version: 2024-left-out, choice: {trading_bonds: left_out}, where: line = '12.1b' AND memo <> 'trading_book'}
      "12.1c":
        title: {en: "Central bank, agency and policy bank paper", zh: 央行票据、政府机构债券和政策性金融债}
        source: "G01 填报说明 [12.1c]"
        versions:
          - {edition: "2022", where: line = '12.1c'}
          - {edition: "2024", version: 2024-included, choice: {trading_bonds: included}, where: line = '12.1c'}
          - {edition: "2024", version: 2024-left-out, choice: {trading_bonds: left_out}, where: line = '12.1c' AND memo <> 'trading_book'}
      "12.1d":
        title: {en: Commercial financial bonds, zh: 商业性金融债}
        source: "G01 填报说明 [12.1d]"
        versions:
          - {edition: "2022", where: line = '12.1d'}
          - {edition: "2024", version: 2024-included, choice: {trading_bonds: included}, where: line = '12.1d'}
          - {edition: "2024", version: 2024-left-out, choice: {trading_bonds: left_out}, where: line = '12.1d' AND memo <> 'trading_book'}
      "12.1e":
        title: {en: Non-financial corporate bonds, zh: 非金融企业债}
        source: "G01 填报说明 [12.1e]"
        versions:
          - {edition: "2022", where: line = '12.1e'}
          - {edition: "2024", version: 2024-included, choice: {trading_bonds: included}, where: line = '12.1e'}
          - {edition: "2024", version: 2024-left-out, choice: {trading_bonds: left_out}, where: line = '12.1e' AND memo <> 'trading_book'}
      # The form prints 65g and 66g as 65 and 66, which are also rows of equity.
      "65g": {title: {en: Gold leased out, zh: 黄金租赁}, edition: "2024", where: "memo IN ('gold_to_institutions', 'gold_to_companies', 'gold_to_others')", source: "G01 填报说明 [65.黄金租赁]"}
      "65.1": {title: {en: To financial institutions, zh: 对金融机构黄金租赁}, edition: "2024", where: memo = 'gold_to_institutions', source: "G01 填报说明 [65.黄金租赁]"}
      "65.2": {title: {en: To non-financial companies, zh: 对非金融企业黄金租赁}, edition: "2024", where: memo = 'gold_to_companies', source: "G01 填报说明 [65.黄金租赁]"}
      "65.3": {title: {en: To others, zh: 对其他机构黄金租赁}, edition: "2024", where: memo = 'gold_to_others', source: "G01 填报说明 [65.黄金租赁]"}
      "66g": {title: {en: Gold borrowed, zh: 借入黄金}, edition: "2024", where: memo = 'gold_borrowed', sum: -amount, source: "G01 填报说明 [66.借入黄金]"}
