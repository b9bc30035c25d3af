version: "1"

formulas:
  _high: "'high' IN (severities)"
  _medium: "'medium' IN (severities)"

# `severities` are those of the review's findings. It is `whole` if a model has read the contract too.
table:
  rows:
    - when: lane = 'fast'
      then: {risk: "'low'", needs_lawyer: false}
      basis: {en: "Legal review is skipped: under the limit, on our own terms, with an approved supplier.", zh: 免于法务审查：低于限额，采用标准条款，供应商已获准入。}
    - when: NOT has_contract
      then: {risk: "'unknown'", needs_lawyer: true}
      basis: {en: "It is outside the fast lane and has no contract to review, so a lawyer decides whether our own terms will do.", zh: 不符合快速通道条件且未附合同，由律师决定能否按我方标准条款采购。}
    - when: severities IS UNKNOWN
      then: {risk: "'unknown'", needs_lawyer: true}
      basis: {en: "The contract could not be reviewed, so a lawyer decides.", zh: 合同未能完成审查，由律师决定。}
    - when: _high
      then: {risk: "'high'", needs_lawyer: true}
      basis: {en: The contract has a finding of high severity. The request ends unless a lawyer overrides it., zh: 合同存在高风险问题，除非律师签字放行，否则申请终止。}
    - when: NOT whole
      then: {risk: "CASE WHEN _medium THEN 'medium' ELSE 'unknown' END", needs_lawyer: true}
      basis: {en: "Only fixed code has checked the contract, so a lawyer decides.", zh: 合同仅经固定代码检查，由律师决定。}
    - when: _medium
      then: {risk: "'medium'", needs_lawyer: false}
      basis: {en: The contract has findings of medium severity., zh: 合同存在中等风险问题。}
    - when: true
      then: {risk: "'low'", needs_lawyer: false}
      basis: {en: The review found nothing of medium or high severity., zh: 审查未发现中、高风险问题。}
