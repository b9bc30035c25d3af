# An employee's non-compete, which may stand in a labour contract or in an agreement of its own.
types: [labour, nda, other]

terms:
  max_restraint_months: 24
  of_an_employee:
    find: (离职|劳动合同|劳动关系|在职期间|任职期间|termination of employment|employment ends)
  restraint:
    find: |
      竞业 (限制|禁止) ... {period} | {period} ... 竞业 (限制|禁止)
      (离职|解除|终止) ... {must_not} ... {rival}
      竞业 (限制|禁止) [的] 义务
      non compet* | {must_not} .. compet*
    unless: (另行 (签订|约定)|可以 ~ 约定|无需|不承担|不负有)
  compensated:
    find: (补偿|compensat*) & (竞业|按月|每月|限制期|non compet*|monthly|each month)
    unless: (({need_not}|没有|无) [向 {party}] [支付|给予|提供|另行支付] [任何] [竞业限制] [经济] 补偿|已 (包含|包括|含)|(包含|包括|含) 在|(no|without) .. compensat*)

rules:
  - id: non_compete_length
    title: {en: A non-compete cannot exceed two years, zh: 竞业限制期限超过二年}
    basis: law
    law: [lcl-24]
    severity: high
    applies: type = 'labour' OR of_an_employee
    find: |
      竞业 (限制|禁止) ~ {period}
      {period} [之] 内 ... ({must_not} ... ({rival}|竞业)|竞业)
      {period} [的] 竞业
      (永久|终身) ~ {must_not} ... {rival}
      (non compet*|{must_not} .. compet*) ... {period} | {period} ... {must_not} .. compet*
    when: period.months IS NULL OR period.months > max_restraint_months
    reason:
      en: The restraint lasts {COALESCE(period.text, 'for ever')} after the employment. The part beyond two years is void.
      zh: 竞业限制期限为{COALESCE(period.text, '永久')}，超过二年的部分无效。
    edit: period
    to: {en: two years, zh: 二年}

  - id: non_compete_pay
    title: {en: A non-compete needs monthly compensation, zh: 竞业限制未约定按月支付经济补偿}
    basis: law
    law: [lcl-23, spc-labour-36]
    severity: high
    applies: type = 'labour' OR of_an_employee
    at: restraint
    when: NOT compensated
    reason:
      en: >-
        No monthly compensation is agreed for the time of the restraint. An employee who keeps to it can claim 30% of the average
        wage of the last 12 months, and no less than the minimum wage.
      zh: 未约定在竞业限制期内按月给予经济补偿。劳动者履行了义务的，可要求按离职前十二个月平均工资的 30%（且不低于最低工资）按月支付。
    preferred:
      en: During the restraint the employer shall pay monthly compensation of 30% of the average monthly wage of the last 12 months, and no less than the minimum wage.
      zh: 竞业限制期间，用人单位按月支付经济补偿，标准为离职前十二个月平均工资的30%，且不低于当地最低工资标准。
    edit: append
