# The law of mainland China. A lender elsewhere replaces this file.
version: "1"
formulas:
  _is_applied_for: COALESCE(facts.new_loan, 0) > 0
  exposure: facts.new_loan + facts.existing_loans
  limit: inputs.bank_capital * params.max_share_of_capital
  # The new loan alone may be over the limit, whatever else is owed.
  _is_within: facts.new_loan <= limit AND exposure <= limit
  _is_secured: NOT facts.related_person OR facts.security = 'secured'
  _has_company_guarantor: has_company_guarantor OR facts.guarantee_resolution IS NOT NULL
  _is_resolved: >-
    facts.guarantee_resolution = 'shareholders' OR facts.guarantee_resolution = 'board' AND NOT facts.guarantee_for_owner
  _is_queried: has_personal_report OR COALESCE(inputs.personal_bureau_query, FALSE)
  _is_lawful: >-
    (NOT _is_applied_for OR _is_within AND _is_secured) AND (NOT _has_company_guarantor OR _is_resolved)
    AND (NOT _is_queried OR facts.bureau_consent)

rules:
  - id: single_borrower_limit
    title: {en: Limit on one borrower, zh: 单一借款人贷款比例}
    severity: high
    basis: {en: "Commercial Bank Law, article 39", zh: 《商业银行法》第三十九条}
    applies: _is_applied_for
    require: _is_within
    reason:
      en: >-
        The new loan is {facts.new_loan:0}, and existing loans from this bank are {facts.existing_loans:0}. Together they may be
        {params.max_share_of_capital:percent} of its capital, or {limit:0}.
      zh: "新增贷款 {facts.new_loan:0}，在本行的贷款余额 {facts.existing_loans:0}，合计不得超过本行资本余额的 \
        {params.max_share_of_capital:percent}，即 {limit:0}。"
    reason_if_not_applicable: &no_loan {en: No loan is applied for., zh: 没有贷款申请。}

  - id: related_person
    title: {en: No unsecured loan to a related person, zh: 不得向关系人发放信用贷款}
    severity: high
    basis: {en: "Commercial Bank Law, article 40", zh: 《商业银行法》第四十条}
    applies: _is_applied_for
    require: _is_secured
    reason: {en: "The borrower is a related person of the bank, and the loan is unsecured.", zh: 借款人是本行关系人，且申请的是信用贷款。}
    reason_if_pass: {en: "The loan is secured, or the borrower is not a related person.", zh: 贷款有担保，或借款人不是本行关系人。}
    reason_if_not_applicable: *no_loan

  - id: guarantee_resolution
    title: {en: A company's guarantee has its resolution, zh: 公司担保已经决议}
    severity: high
    basis: {en: "Company Law, article 15", zh: 《公司法》第十五条}
    applies: _has_company_guarantor
    require: _is_resolved
    reason:
      en: >-
        The guarantor lacks the resolution that it needs: its board's or its shareholders', and its shareholders' if the
        borrower owns or controls it.
      zh: 保证人缺少所需的决议：须经董事会或股东会决议；为其股东或实际控制人担保的，须经股东会决议。
    reason_if_pass: {en: The guarantor's resolution is stated to be of the kind needed., zh: 所载明的担保决议符合要求。}
    reason_if_not_applicable: {en: No guarantor has a company's name., zh: 保证人中没有公司。}

  - id: bureau_consent
    title: {en: Consent to a personal bureau query, zh: 个人征信查询已获书面同意}
    severity: high
    basis: {en: "Credit Reporting Regulation, article 18", zh: 《征信业管理条例》第十八条}
    applies: _is_queried
    require: facts.bureau_consent
    reason: {en: A person's credit report was obtained without their written consent., zh: 查询个人征信未取得本人书面同意。}
    reason_if_pass: {en: Written consent is stated to have been given., zh: 已载明取得书面同意。}
    reason_if_not_applicable: {en: "No personal credit report is in the file, and no query was declared.", zh: 资料中没有个人征信报告，也未声明查询。}

  # A rule that lacks its data is listed as not checked. One that is known to be broken stops the signature.
  - id: no_breach
    title: {en: No known breach of a legal limit, zh: 不存在已知的违法情形}
    severity: high
    mandatory: true
    basis: {en: Product control, zh: 产品内置控制}
    applies: _is_lawful IS NOT UNKNOWN AND NOT _is_lawful
    require: _is_lawful
    reason: {en: A legal check has failed., zh: 有法定检查未通过。}
    reason_if_not_applicable: {en: No legal check has failed. Some may not have been made., zh: 没有未通过的法定检查，但可能尚有未检查项。}
