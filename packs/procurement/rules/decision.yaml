version: "1"

formulas:
  _flags: [raised, also_raised]
  flags: KNOWN(_flags)

# The first row that is true decides. `objections` counts Sourcing's failures of high severity.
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
    - when: risk IN ('low', 'unknown') AND overrun = 'none'
      then: {route: "'standard'"}
      basis: {en: No opinion objects., zh: 各方均无异议。}
