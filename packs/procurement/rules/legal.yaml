version: "1"

# `severities` are those of the findings by code, and `judged` is a model's view. It can raise the risk, and never lower it.
formulas:
  _high: "'high' IN (severities) OR (judged IS NOT UNKNOWN AND judged = 'high')"
  _medium: "'medium' IN (severities) OR (judged IS NOT UNKNOWN AND judged = 'medium')"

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
    - when: judged IS UNKNOWN OR NOT knows_our_side
      then: {risk: "CASE WHEN _medium THEN 'medium' ELSE 'unknown' END", needs_lawyer: true}
      basis: {en: "No model has read the contract, or our side in it is not known, so a lawyer decides.", zh: 合同未经模型通读，或未能确定我方身份，由律师决定。}
    - when: _medium
      then: {risk: "'medium'", needs_lawyer: false}
      basis: {en: The contract has findings of medium severity., zh: 合同存在中等风险问题。}
    - when: true
      then: {risk: "'low'", needs_lawyer: false}
      basis: {en: The review found nothing of medium or high severity., zh: 审查未发现中、高风险问题。}
