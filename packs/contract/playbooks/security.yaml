# Guarantees, mortgages and pledges, in whatever contract they stand.
types: [sale, service, lease, loan, licence, other]

terms:
  guarantee:
    find: (保证人|担保人|(提供|承担) ~ (保证责任|担保责任|保证担保|连带 ~ 保证)|{party} ... 提供 (保证|担保) !(金|书|函))
    unless: (追偿|抵押|质押|质量|瑕疵|有权要求|不得|对外|恢复履行|中止|^ .. (签字|签名|盖章))
  kind_of_guarantee: {find: (连带|一般保证|先诉抗辩)}
  period_of_guarantee:
    find: ((保证|担保) [的] [责任] (期间|期限|期)|(保证|担保) ... (直至|(至|到) ~ 为止))
  registration: {find: 登记}
  unregistered:
    find: ({need_not}|暂不) [办理] ~ 抵押登记

rules:
  - id: forfeiture
    title: {en: The creditor cannot simply keep the security, zh: 流押、流质约定不发生所有权转移的效力}
    basis: law
    law: [cc-401, cc-428]
    severity: high
    find: |
      (归 {party} 所有|归 (债权人|抵押权人|质权人) 所有|成为 {party} [的] 财产|所有权 ~ (转移|转归|归|过户)|(直接|自动|无条件) ~ (过户|抵偿|抵债|取得 ~ 所有权)) & ({late}|未 ~ (还|清偿|履行)|不能 ~ (还|清偿)|无力|到期不)
    near: (抵押|质押|质物|担保物)
    unless: (拍卖|变卖|优先受偿|清算|不得约定|仍 (归|属)|实现 (抵押|质) 权|协商)
    reason:
      en: An agreement made before the debt is due that the security will belong to the creditor gives only a right to be paid first from its value.
      zh: 债务到期前约定不能清偿时担保财产归债权人所有的，债权人不能据此取得所有权，只能依法就该财产优先受偿。
    preferred:
      en: If the debt is not paid when due, the creditor is paid first from the agreed value or the proceeds of sale of the security, and any surplus is returned.
      zh: 债务到期未获清偿的，债权人有权依法以担保财产折价或者以拍卖、变卖所得价款优先受偿，超过债权数额的部分返还担保人。
    edit: sentence

  - id: guarantee_kind
    title: {en: The kind of guarantee is not stated, zh: 保证方式约定不明}
    basis: law
    law: [cc-686]
    at: guarantee
    when: NOT kind_of_guarantee
    reason:
      en: A guarantee of unstated kind is a general one. The creditor must first sue the debtor and enforce against it.
      zh: 未约定保证方式的，按一般保证处理：债权人须先起诉债务人并经强制执行，才能要求保证人承担责任。
    preferred: {en: State whether the guarantee is general or joint and several., zh: 写明是一般保证还是连带责任保证。}

  - id: guarantee_period
    title: {en: The guarantee period is unclear, zh: 保证期间约定不明}
    basis: law
    law: [cc-692, spc-security-32]
    find: |
      (保证 (期|责任)|担保) ... (直至|直到|至|到 !期) ~ (还清|还完|清偿|付清|偿清|结清|履行完毕) &! ({period}|追偿)
      (保证|担保) [的] (期间|期限) ~ (永久|长期|无限期|与 ~ (相同|一致))
    unless: (抵押|质押|质量|保证金)
    reason:
      en: A guarantee "until repaid in full", or one that ends with the debt, lasts only six months from the day on which the debt falls due.
      zh: 约定保证至本息还清为止，或与主债务同时届满的，视为约定不明或没有约定，保证期间仅为主债务履行期限届满之日起六个月。
    preferred: {en: The guarantee lasts three years from the day on which the debt falls due., zh: 保证期间为主债务履行期限届满之日起三年。}

  - id: no_guarantee_period
    title: {en: No guarantee period, zh: 未约定保证期间}
    law: [cc-692]
    at: guarantee
    applies: prc
    when: NOT period_of_guarantee
    favours: we.guarantor
    reason:
      en: With no period stated, the guarantor is free unless pursued within six months of the due date.
      zh: 未约定保证期间的，保证期间为主债务履行期限届满之日起六个月，逾期未主张则保证人免责。
    preferred: {en: The guarantee lasts three years from the day on which the debt falls due., zh: 保证期间为主债务履行期限届满之日起三年。}
    edit: append

  - id: independent_guarantee
    title: {en: A guarantee falls with the main contract, zh: 担保独立于主合同的约定无效}
    basis: law
    law: [cc-682, cc-388]
    find: |
      (保证|担保) ~ (独立于|不因 ~ 无效|不受 ~ 效力 ~ 影响) &! (保函|争议解决|保密)
      主合同 ~ (无效|撤销) ... ((仍|依然|继续) [然] 有效|不影响 ~ (保证|担保|本合同) ~ 效力|(仍|照样|继续) ~ 承担 ~ (保证|担保) 责任) &! (保函|争议解决|保密|过错)
    reason:
      en: Unless a statute provides otherwise, a guarantee or security is void if the main contract is. The parties cannot agree otherwise.
      zh: 担保合同是从合同，除法律另有规定外，主合同无效则担保合同无效，不能以约定排除。

  - id: guarantee_enlarged
    title: {en: The debt may change without the guarantor, zh: 主债务变更或转移无须保证人同意}
    law: [cc-695, cc-697]
    applies: guarantee
    find: (变更|增加|提高|加重|展期|延长|转移|转让 ~ 债务|债务 ~ 转让) & (保证|担保|债务|主合同) & ({unasked}|{regardless} ~ 同意) &! (不得|不加重|减轻)
    favours: NOT we.guarantor
    reason: {en: "By law a guarantor does not answer for a heavier debt, or a new debtor, without its written consent.", zh: 未经保证人书面同意加重或转移债务的，保证人对相应部分依法不承担责任，本条使其风险没有边界。}

  - id: guarantor_rights_waived
    title: {en: The guarantor gives up recourse or defences, zh: 保证人放弃追偿权或抗辩权}
    law: [cc-700, cc-701]
    applies: guarantee
    find: |
      ({waives}|{must_not}) ~ (追偿|债务人 ~ 抗辩) &! (清偿 [之] 前|完毕 [之] 前)
      (代偿|代为清偿|承担保证责任) ... {must_not} ~ (债务人|{party}) ~ (要回|索要|主张|求偿)
    favours: NOT we.guarantor
    reason: {en: The guarantor would bear the debt for good., zh: 保证人依法可主张债务人的抗辩，并在代偿后追偿；放弃后将最终承担债务。}

  - id: guarantee_beyond_debt
    title: {en: The guarantor owes more than the debtor, zh: 担保责任超出主债务范围}
    law: [cc-682, cc-691]
    applies: guarantee
    find: |
      (保证人|担保人) ... (另行|额外|另) ~ 违约金
      (现在|现有|已有) [及|和|与] (将来|未来|今后) ~ (一切|所有|全部) ~ 债务 &! 最高
      (将来|未来|今后) ~ (一切|所有|任何) ~ 债务 &! 最高
    favours: NOT we.guarantor
    reason: {en: A guarantee follows the debt. One for future debts needs a stated ceiling., zh: 担保责任以主债务为限；担保将来连续发生的债务的，应约定最高债权额和期间。}

  - id: guarantee_unauthorised
    title: {en: A company guarantees with no resolution, zh: 公司担保未经决议}
    law: [cc-504]
    applies: guarantee
    find: (无需|无须|未经|不必|尚未|不再|不需) ~ (股东会|董事会|股东大会) &! 不得
    reason: {en: A creditor that has not checked the resolution may be unable to hold the company to its guarantee., zh: 债权人未合理审查公司决议的，法定代表人越权订立的担保合同可能对公司不发生效力。}

  - id: barred_guarantor
    title: {en: This body may be unable to give a guarantee, zh: 保证人可能不具备保证资格}
    law: [cc-683]
    find: |
      (人民政府|街道办事处|财政局|学校|幼儿园|医院) ~ (作为保证人|提供 ~ (保证|担保)|承担 ~ 保证责任)
      ^ (保证人|担保人) [{party}] ~ (人民政府|街道办事处|管理委员会|财政局|教育局|公安局|学校|小学|中学|幼儿园|医院) &! 公司
    reason:
      en: State organs and non-profit bodies for the public benefit cannot be guarantors. Check its status.
      zh: 机关法人及以公益为目的的非营利法人、非法人组织不得为保证人，应核实其性质。

  - id: mortgage_unregistered
    title: {en: A mortgage of real property needs registration, zh: 不动产抵押未约定办理登记}
    law: [cc-402]
    severity: high
    find: |
      (房产|房屋|不动产|住房|商铺|厂房|土地使用权) ... 抵押 &! (不得|不存在|未设|没有|无抵押|已)
      ({need_not}|暂不) 办理 ~ 抵押登记
    applies: prc AND type IN ('loan', 'other')
    when: NOT registration OR unregistered
    group: contract
    reason:
      en: The mortgage comes into being only on registration, which the contract does not require. Until then the creditor has no priority.
      zh: 不动产抵押权自登记时设立。合同未要求办理抵押登记，未登记的，债权人不享有优先受偿权。
    preferred: {en: The parties shall register the mortgage before the money is paid out., zh: 双方应在放款前办妥抵押登记。}
    edit: append

  - id: barred_security
    title: {en: This property cannot be mortgaged, zh: 以依法不得抵押的财产抵押}
    basis: law
    law: [cc-399]
    severity: high
    find: (宅基地|自留地|自留山|土地所有权) ~ (作为抵押|抵押给|提供抵押|设定抵押|作抵押) &! 不得
    reason:
      en: Ownership of land, and the use of homestead and private plots, cannot be mortgaged unless a statute allows it.
      zh: 土地所有权及宅基地、自留地等集体土地使用权不得抵押，法律另有规定的除外。
