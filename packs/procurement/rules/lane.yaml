version: "1"

# Legal review is skipped only if these pass, the supplier is approved and the request is no duplicate. Their reasons are the record of the skip.
rules:
  - id: under_legal_limit
    title: {en: Under the limit for legal review, zh: 低于法务审查限额}
    severity: low
    require: rolling < params.legal_limit
    reason:
      en: The rolling whole-term total is {rolling:amount}; the limit is {params.legal_limit:amount}.
      zh: 全期累计金额 {rolling:amount}，限额 {params.legal_limit:amount}。

  - id: standard_terms
    title: {en: On our own terms, zh: 采用我方标准条款}
    severity: low
    require: NOT has_contract OR unchanged
    reason: {en: The contract differs from the template outside its blanks., zh: 合同在填空处以外与模板不一致。}
    reason_if_pass: {en: "No contract is attached, or it matches the template outside its blanks.", zh: 未附合同，或合同在填空处以外与模板一致。}

  - id: ordinary_category
    title: {en: Not a sensitive category, zh: 非敏感品类}
    severity: low
    require: NOT sensitive
    reason: {en: The category is listed as sensitive., zh: 该品类被列为敏感品类。}
    reason_if_pass: {en: The category is not listed as sensitive., zh: 该品类未被列为敏感品类。}

table:
  rows:
    - when: tally.pass = 3 AND established IS NOT UNKNOWN AND established AND COALESCE(is_new, FALSE)
      then: {lane: "'fast'"}
    - when: true
      then: {lane: "'full'"}
