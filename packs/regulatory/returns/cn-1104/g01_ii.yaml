# Grades are the bank's own. The layer `graded_loans` flags those that are too good, and changes none.
forms:
  G01_II:
    title: {en: Loan quality in five grades, zh: 贷款质量五级分类情况简表}
    table: loan_facts
    sum: amount
    columns:
      A: {title: {en: All currencies, zh: 本外币合计}}
    rows:
      "1": {title: {en: All loans, zh: 各项贷款}, source: "G01_II 填报说明 [1]"}
      "1.1": {title: {en: Performing, zh: 正常贷款}, where: "grade IN ('normal', 'special_mention')", source: "G01_II 填报说明 [1.1]"}
      "1.1.1": {title: {en: Normal, zh: 正常类}, where: grade = 'normal', source: "G01_II 填报说明 [1.1.1]"}
      "1.1.2": {title: {en: Special mention, zh: 关注类}, where: grade = 'special_mention', source: "G01_II 填报说明 [1.1.2]"}
      "1.2": {title: {en: Non-performing, zh: 不良贷款}, where: "grade IN ('substandard', 'doubtful', 'loss')", source: "G01_II 填报说明 [1.2]"}
      "1.2.1": {title: {en: Substandard, zh: 次级类}, where: grade = 'substandard', source: "G01_II 填报说明 [1.2.1]"}
      "1.2.2": {title: {en: Doubtful, zh: 可疑类}, where: grade = 'doubtful', source: "G01_II 填报说明 [1.2.2]"}
      "1.2.3": {title: {en: Loss, zh: 损失类}, where: grade = 'loss', source: "G01_II 填报说明 [1.2.3]"}
      # The whole principal, but for a monthly consumer loan only the missed principal up to day 90.
      "2": {title: {en: Overdue, zh: 逾期贷款}, where: band >= 1, sum: overdue_amount, source: "G01_II 填报说明 [2]"}
      "2.1":
        title: {en: Overdue more than 60 days, zh: 逾期60天以上贷款}
        where: band >= 3
        source: "G01_II 填报说明 [2.1]"
        versions:
          - {choice: {instalments: missed}, sum: overdue_amount}
          - {choice: {instalments: whole}, sum: amount}
      "2.2": {title: {en: Overdue more than 90 days, zh: 逾期90天以上贷款}, where: band >= 4, source: "G01_II 填报说明 [2.2]"}
