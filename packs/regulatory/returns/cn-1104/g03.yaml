# The closing balance is read, never worked out, so that the roll-forward in relations.yaml is a real check.
forms:
  G03:
    title: {en: Impairment allowances, zh: 各项资产减值损失准备情况表}
    table: allowance_facts
    columns:
      A: {title: {en: Opening, zh: 年初余额}, sum: opening}
      B: {title: {en: Charged this year, zh: 当年新提取}, sum: charged}
      C: {title: {en: Written off, zh: 冲销}, sum: written_off}
      D: {title: {en: Assets sold, zh: 卖出资产}, sum: sold}
      E: {title: {en: Recovered, zh: 转回}, sum: recovered}
      F: {title: {en: Other changes, zh: 其他变化}, sum: other}
      G: {title: {en: Closing, zh: 期末余额}, sum: closing}
    rows:
      "1": {title: {en: Loan loss allowance, zh: 贷款损失准备}, where: kind = 'loans', source: "G03 填报说明 [1]"}
      "2":
        title: {en: Other allowances, zh: 其他资产减值准备}
        source: "G03 填报说明 [2]"
        versions:
          - {choice: {accounting: new}, where: standard = 'new'}
          - {choice: {accounting: mixed}, where: "standard IN ('new', 'old')"}
          - {choice: {accounting: old}, where: standard = 'old'}
      "3": {title: {en: All allowances, zh: 各项资产减值损失准备合计}, source: "G03 填报说明 [3]"}
