# Purchase and sale of goods.
types: [sale]

terms:
  min_inspection_days: 7
  min_warranty_months: 12
  max_advance_share: 0.50

rules:
  - id: inspection_period
    title: {en: Too little time to inspect, zh: 检验期限过短}
    law: [cc-622, cc-621]
    find: |
      {period} [之] 内 ... (验收|检验|异议|检查) & (视为|逾期|否则|不再|不得|无权)
      (检验|验收|异议) [的] (期|期限|期间) [为] ~ {period}
      (inspect*|reject*) ... within {period} & (deemed|waive*)
    unless: 外观 &! 质量
    when: period.days < min_inspection_days
    favours: we.seller
    reason:
      en: "{period.text} is too short to find hidden defects, after which the goods count as accepted. Under PRC law so short a period binds only for visible ones."
      zh: 检验期限仅{period.text}，难以完成全面检验，逾期却视为合格。期限过短的，依法仅视为对外观瑕疵提出异议的期限。
    preferred: {en: That period applies to quantity and visible defects only. Hidden defects may be notified throughout the warranty period., zh: 上述期限仅适用于数量和外观瑕疵；对隐蔽瑕疵，可在质量保证期内提出异议。}
    fallback: {en: 15 days after installation., zh: 安装调试完成后15日内。}
    edit: append

  - id: acceptance_on_receipt
    title: {en: Signing for the goods counts as accepting them, zh: 签收即视为验收合格}
    law: [cc-622, cc-623]
    find: |
      (签收|收货|交付|到货|提货) [后|之日|时] (即|即视为|视为) ~ (合格|无异议|符合)
      当场 ~ (验收|检验|提出) ... (视为|否则|不再)
    unless: 外观 &! 质量
    favours: we.seller
    reason:
      en: The buyer gets no chance to test. A signature for delivery shows only quantity and appearance.
      zh: 买方没有实际检验的机会。签收通常只能推定已检验数量和外观，不应及于内在质量。
    preferred: {en: Signing for delivery confirms quantity and appearance only., zh: 签收仅视为对数量和外观的确认，不影响就质量问题提出异议。}
    edit: append

  - id: defects_excluded
    title: {en: The seller does not answer for defects, zh: 免除出卖人的质量瑕疵责任}
    law: [cc-618, cc-617, cc-497]
    severity: high
    find: |
      (质量|瑕疵|缺陷) & ({not_liable}|不 [予|提供] (退换|退货|保修|质保))
      (概不退换|不予退换|不提供 ~ (质量保证|保修|质保))
      (sold|provided|delivered) as is
    unless: (人为|不当|擅自|不可抗力|期满|届满|期外|超过 ~ 期|正常 (磨损|损耗)|{party} [的] 原因|非质量|非因|未按)
    favours: we.seller
    reason:
      en: The buyer would have no remedy for defective goods. Under PRC law the exclusion fails where the seller kept quiet about a defect wilfully or by gross negligence.
      zh: 标的物存在质量问题时买方将无从救济。出卖人因故意或重大过失不告知瑕疵的，无权主张免责；如属格式条款还可能无效。
    preferred: {en: "The seller shall repair, replace or take back goods that do not conform, and make good the loss.", zh: 标的物不符合质量要求的，卖方应负责修理、更换或退货，并赔偿买方损失。}
    refused: {en: Any exclusion for hidden defects., zh: 免除隐蔽瑕疵的责任。}

  - id: warranty_period
    title: {en: A short warranty, zh: 质量保证期过短}
    law: [cc-621, cc-622]
    find: |
      (质保期|保修期|质量保证期|保质期) [限|间] [为|是|自 ~|从 ~] {period}
      warrant* ... (period of|for) {period}
    when: period.months < min_warranty_months
    favours: we.seller
    reason:
      en: The warranty lasts only {period.text}. Under PRC law it displaces the two years that a buyer would otherwise have to give notice.
      zh: 质量保证期仅{period.text}。约定质量保证期后，不再适用两年的最长异议期限；短于法定期限的，以法定期限为准。
    preferred: {en: 12 months from acceptance., zh: 质量保证期为验收合格之日起12个月。}
    fallback: {en: 12 months from delivery., zh: 自交付之日起12个月。}

  - id: early_risk
    title: {en: Risk passes before delivery, zh: 风险在交付前即转移给买方}
    law: [cc-604, cc-607]
    find: |
      风险 ~ (由|转移|转由|归) ~ {party} & (签订|生效|出厂|出库|发货|发出|离开|装车|运输 (途中|过程|期间)|在途|承运人)
      (运输 (途中|过程|期间)|在途) ~ (毁损|灭失|损坏|损失) ~ 由 {party}
      risk ... pass* to .. {party} ... (shipment|dispatch|carrier|signing)
    unless: (交付 [之] 前|验收 [合格] [之] 前|签收 [之] 前)
    when: party.buyer IS UNKNOWN OR party.buyer
    favours: we.seller
    reason:
      en: The buyer bears loss of or damage to goods that it does not yet hold. By default, risk passes on delivery.
      zh: 买方在实际收到标的物之前即承担毁损、灭失的风险，而法定原则是风险自交付时转移。
    preferred: {en: Risk passes when the goods are delivered at the buyer's site and signed for., zh: 标的物毁损、灭失的风险自运抵买方指定地点并经签收后转移给买方。}
    fallback: {en: "On handing to the carrier, if the seller insures the goods for the buyer.", zh: 货交承运人时转移，但卖方应为买方投保运输险。}

  - id: title_retention
    title: {en: Retention of title, zh: 所有权保留}
    law: [cc-641, spc-sale-26]
    severity: low
    find: (保留 ~ 所有权|所有权 ~ (保留|仍 (归|属|由))|(付清|支付全部) ~ 前 .. 所有权|title ... (remain* with|not pass) ... (paid|payment))
    unless_near: 登记
    reason:
      en: Under PRC law, title that is retained but not registered does not bind a third party in good faith, and the goods cannot be taken back once 75% is paid.
      zh: 保留的所有权未经登记不得对抗善意第三人；买方已支付总价款 75% 以上的，卖方不能取回标的物。

  - id: repossession
    title: {en: The seller may take the goods and keep the money, zh: 卖方取回标的物且不退还已付价款}
    law: [cc-642, spc-sale-26, spc-sale-28]
    find: (取回|收回|拖回|拆除) & {goods} & (不予退还|不退|不予返还|无需通知|随时|无论)
    favours: we.seller
    reason:
      en: The seller may keep only a charge for use and damage, and cannot take the goods back once 75% is paid.
      zh: 卖方扣留的价款超过使用费及受损赔偿额的部分应予返还；买方已付 75% 以上价款的，不得取回。
    preferred: {en: "On taking the goods back, the seller refunds the price less a fair charge for use and damage.", zh: 卖方取回标的物的，应在扣除合理使用费和损失后退还已付价款。}

  - id: instalment_default
    title: {en: One missed instalment brings the whole price due, zh: 分期付款的加速到期或解除条件低于法定标准}
    law: [cc-634, spc-sale-27]
    find: (任何一期|任一期|任意一期|一期) ... (全部 ~ (价款|货款|款项)|解除|到期)
    unless: (五分之一|{percent} ~ 催告)
    favours: we.seller
    reason:
      en: With three or more instalments, the seller may do this only once a fifth of the price is overdue and a demand has gone unmet. A harsher term is void against the buyer.
      zh: 分三期以上付款的，须未付到期价款达总价五分之一且经催告仍不支付，卖方才可要求付清全款或解除合同；更严的约定，买方可主张无效。
    preferred: {en: This applies only if a fifth of the price is overdue and stays unpaid for a reasonable time after demand., zh: 前述权利仅在未付到期价款达到总价款五分之一、经催告后在合理期限内仍未支付时方可行使。}
    edit: append

  - id: advance_payment
    title: {en: Most of the price is paid before delivery, zh: 交货前付款比例过高}
    find: |
      (签订|签署|生效|发货前|交货前) ... {pay} ~ ({percent}|全部 (货款|价款)|全款|全额)
      {percent} ... (in advance|on signing|upon signing|before (delivery|shipment))
    unless: ({penalty}|{late}|验收|到货|发票)
    when: COALESCE(percent.share, 1) > max_advance_share
    favours: we.seller
    reason:
      en: "{COALESCE(percent.share, 1):percent} is paid before anything is delivered, which leaves the buyer little hold on the seller."
      zh: 买方在收货前即须支付 {COALESCE(percent.share, 1):percent} 的价款，卖方不交货或质量不合格时缺乏制约。
    preferred: {en: "30% in advance, 60% on acceptance and 10% after the warranty period.", zh: 预付30%，验收合格后支付60%，质保期满后支付10%。}
    fallback: {en: A larger advance against a bank guarantee., zh: 可提高预付比例，但卖方应提供预付款保函。}

  - id: vague_delivery
    title: {en: The time of delivery is left open, zh: 交货期限约定不明}
    law: [cc-511]
    find: |
      (尽快|适时|择期|另行 (通知|协商|确定|约定)|视 ~ (情况|而定)|合理 (时间|期限)|根据 ~ (生产|排产|库存) ~ (安排|情况|确定)|仅供参考) & (交货|交付|发货|供货) &! ({date}|{period}|变更|地点)
      delivery (date|dates|times) .. (estimate*|approximate)
    favours: we.seller
    reason:
      en: With no fixed date, the buyer cannot show that delivery is late.
      zh: 没有确定的交货期限，买方难以主张逾期交货的违约责任。
    preferred: {en: State the date and place of delivery., zh: 写明具体的交货日期和地点。}

  - id: vague_quality
    title: {en: The standard of quality is vague or the seller's own, zh: 质量标准约定不明}
    law: [cc-511, cc-615]
    find: |
      (质量|标准) ~ (以|按|按照|由) {party} ~ (为准|确定|认定|解释)
      质量 ~ (良好|合格即可|一般标准|通常标准|相关标准|有关标准|满足 ~ 要求|另行 (协商|约定))
    unless: (国家|行业|gb|附件|技术协议|封存)
    reason:
      en: There is no objective standard by which to reject the goods.
      zh: 缺少客观、可检验的质量标准，发生质量争议时难以认定违约。
    preferred: {en: Name the standard by its number and attach the specification., zh: 写明所适用标准的名称和编号，并附技术规格。}

  - id: no_quality_clause
    title: {en: No standard of quality, zh: 缺少质量标准条款}
    law: [cc-596, cc-511]
    lacks: (质量 (标准|要求)|技术 (标准|要求|参数|规格|协议)|国家标准|行业标准|gb|specification*|conform*|quality)
    reason: {en: The goods need only meet the general standards that the law implies., zh: 未约定质量标准，只能依次按国家标准、行业标准或通常标准确定。}

  - id: no_inspection_clause
    title: {en: No clause on inspection, zh: 缺少检验验收条款}
    law: [cc-620, cc-621]
    lacks: (验收|检验|inspect*|acceptance)
    reason: {en: "Nothing says when, how or by what standard the goods are inspected.", zh: 未约定检验的期限、标准和方法，质量异议是否及时容易产生争议。}
    preferred:
      en: "Inspection: The buyer shall inspect the goods against the specification within 15 days of delivery. Hidden defects may be notified throughout the warranty period."
      zh: 验收：买方应在收货后15日内按约定标准验收；对隐蔽瑕疵，可在质量保证期内提出异议。
    edit: add

  - id: no_warranty_clause
    title: {en: No warranty, zh: 缺少质量保证期及售后条款}
    law: [cc-621]
    lacks: (质保|保修|质量保证|保质期|售后|三包|warrant*)
    favours: we.seller
    reason: {en: Nothing says for how long the seller must repair or replace., zh: 未约定质量保证期及维修、更换责任，交付后出现质量问题时缺乏依据。}
    preferred:
      en: "Warranty: For 12 months from acceptance, the seller shall repair or replace defective goods free of charge."
      zh: 质量保证：质量保证期为验收合格之日起12个月，期内出现质量问题的，卖方应免费修理或更换。
    edit: add

  - id: no_risk_clause
    title: {en: Nothing on the passing of risk, zh: 未约定风险转移}
    law: [cc-604, cc-607]
    severity: low
    lacks: (风险|毁损|灭失|risk|incoterms|fob|cif|exw|ddp|dap|fca)
    reason: {en: "If no place of delivery is agreed, risk may pass as soon as the goods reach the first carrier.", zh: 未约定风险何时转移；交付地点不明且需要运输的，货交第一承运人后风险即由买方承担。}

  - id: no_delivery_clause
    title: {en: No clause on delivery, zh: 缺少交付条款}
    law: [cc-596, cc-511]
    lacks: (交货|交付|发货|送货|提货|供货|deliver*|ship*)
    reason: {en: Neither the time nor the place of delivery is agreed., zh: 未约定交付的期限、地点和方式。}
