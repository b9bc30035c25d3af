version: "1"

formulas:
  _flags: [raised, also_raised]
  flags: KNOWN(_flags)
  is_clear: unchecked + remarks = 0 AND risk = 'low'

# The first row that is true decides. `remarks` counts Sourcing's failures, and `objections` those of high severity.
table:
  rows:
    - when: NOT complete
      then: {route: "'returned'"}
      basis: {en: The request is incomplete., zh: 申请信息不完整。}
    - when: blocked
      then: {route: "'blocked'"}
      basis: {en: "The supplier is blocked, so this can only be rejected.", zh: 供应商已被禁用，只能驳回。}
    - when: overrun <> 'none' AND NOT has_reason
      then: {route: "'needs_reason'"}
      basis: {en: It is over budget and gives no reason., zh: 超出预算且未说明理由。}
    - when: risk = 'high'
      then: {route: "'escalated'"}
      basis: {en: The legal risk is high. It ends unless a lawyer overrides that., zh: 法律风险高，除非律师签字放行，否则终止。}
    - when: overrun = 'large'
      then: {route: "'escalated'"}
      basis: {en: It is further over budget than a budget owner may approve., zh: 超预算幅度超出预算负责人的权限。}
    - when: objections > 0
      then: {route: "'escalated'"}
      basis: {en: Sourcing objects., zh: 采购部门有异议。}
    - when: sole_source AND (risk = 'medium' OR overrun = 'slight')
      then: {route: "'escalated'"}
      basis: {en: "Legal or Finance has doubts, and there is no other supplier.", zh: 法务或财务有保留意见，且供应商为单一来源。}
    - when: risk = 'medium' OR overrun = 'slight'
      then: {route: "'grey'"}
      basis: {en: The legal risk is medium or the overrun slight. It needs one explicit approval., zh: 法律风险中等或略超预算，须一人明确批准。}
    - when: NOT is_new
      then: {route: "'standard'"}
      basis: {en: It repeats an earlier request. A buyer must first confirm that it is a new purchase., zh: 与此前的申请重复，须先由采购员确认属另一笔采购。}
    - when: unchecked > 0
      then: {route: "'standard'"}
      basis: {en: "The budget, the exchange rate or the supplier could not be checked.", zh: 预算、汇率或供应商未能核对。}
    - when: remarks > 0
      then: {route: "'standard'"}
      basis: {en: Sourcing has remarks for the approver to weigh., zh: 采购部门有提示事项，请审批人权衡。}
    - when: risk = 'unknown'
      then: {route: "'standard'"}
      basis: {en: Finance and Sourcing do not object. The legal question is left to a lawyer., zh: 财务和采购无异议，法律问题交由律师决定。}
    - when: risk = 'low' AND overrun = 'none'
      then: {route: "'standard'"}
      basis: {en: No opinion objects., zh: 各方均无异议。}
