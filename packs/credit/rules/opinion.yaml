version: "1"
table:
  hit: first
  rows:
    - when: grade IS UNKNOWN
      then: {opinion: "'withheld'"}
      basis:
        en: No opinion is given on figures that are in doubt.
        zh: 数字存疑，暂不发表意见。
    - when: flags.results.negative_equity = 'fail'
      then: {opinion: "'unfavourable'"}
      basis:
        en: The borrower has no equity to absorb a loss.
        zh: 借款人已无可用于承担损失的净资产。
    - when: legal.fail > 0
      then: {opinion: "'unfavourable'"}
      basis:
        en: The loan as applied for would break a legal limit.
        zh: 按现有申请发放贷款将违反法律规定。
    # A low score that only reflects missing data is no finding against the borrower.
    - when: scorecard.best_score < params.min_score_c
      then: {opinion: "'unfavourable'"}
      basis:
        en: Too many rules failed for any further data to lift the grade.
        zh: 未通过的规则过多，补充数据也无法提高评级。
    - when: grade = 'D' AND flags.tally.failed_high > 0
      then: {opinion: "'unfavourable'"}
      basis:
        en: The score is low, and there is a red flag of high severity.
        zh: 评分偏低，且存在高风险信号。
    - when: scorecard.needs_review
      then: {opinion: "'conditional'"}
      basis:
        en: The score is borderline, or rests on too little of the scorecard. A credit officer must review it.
        zh: 评分处于临界区间，或评分表覆盖率过低，须由信贷审批人复核。
    - when: flags.results.stale_statements <> 'pass'
      then: {opinion: "'conditional'"}
      basis:
        en: The statements are too old to rely on. Obtain current ones, and answer any other red flag, before going on.
        zh: 报表时效不足，须先取得最新报表，并查明其他风险信号（如有）。
    - when: grade IN ('C', 'D') OR flags.tally.fail > params.max_flags_if_favourable
      then: {opinion: "'conditional'"}
      basis:
        en: Go on only once the red flags are explained and any missing data is supplied.
        zh: 须先查明各项风险信号，并补齐所缺资料。
    - when: flags.results.new_loan_cover = 'fail'
      then: {opinion: "'conditional'"}
      basis:
        en: The figures are sound, but earnings would cover the new loan too thinly.
        zh: 财务状况良好，但盈利对新增贷款的覆盖不足。
    # Leaving out depreciation or interest must not be a way round a severe flag.
    - when: flags.results.severe_debt_service_cover = 'not_checked' AND (debt_service IS UNKNOWN OR debt_service > 0)
      then: {opinion: "'conditional'"}
      basis:
        en: It is not established that earnings cover interest and principal. Supply the missing figures first.
        zh: 尚不能确认盈利足以覆盖应付本息，须先补齐所缺数据。
    - when: cross.fail > 0
      then: {opinion: "'conditional'"}
      basis:
        en: Other sources do not bear out the books. Go on only once that is explained.
        zh: 其他资料未能印证账面数据，须先查明原因。
    - when: NOT is_in_order
      then: {opinion: "'conditional'"}
      basis:
        en: A file could not be read, is another company's or does not reconcile. Obtain a good copy first.
        zh: 有资料无法读取、主体不符或未能核对相符，须先取得完整有效的资料。
    - when: loan_size = 'fail'
      then: {opinion: "'conditional'"}
      basis:
        en: The request is more than the working capital that the borrower lacks.
        zh: 申请金额超过测算的营运资金缺口。
    - when: grade IN ('A', 'B')
      then: {opinion: "'favourable'"}
      basis:
        en: The statements support going on with the application, subject to any red flags and to what was not checked.
        zh: 财务报表支持继续办理授信，但仍须关注风险信号及未检查事项。
