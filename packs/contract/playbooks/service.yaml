# Services, entrustment, works and carriage.
types: [service, other]

terms:
  creative:
    find: (软件开发|技术开发|委托开发|系统开发|研发|设计 (服务|方案|合同)|创作|deliverables|develop* .. software)

rules:
  - id: entrustment_irrevocable
    title: {en: The right to end an entrustment is excluded, zh: 排除委托合同的任意解除权}
    law: [cc-933, cc-787]
    find: (不可撤销 [的|地] 委托|{party} ~ {must_not} [单方|提前|中途] [面] (解除|终止|撤销) [本] (合同|协议|委托))
    unless: (擅自|无故|无正当|{either}|除 ... 外)
    favours: we.provider
    reason:
      en: By law a principal or customer may end the engagement at any time and pay the loss. Whether that can be excluded is disputed.
      zh: 委托人、定作人依法可以随时解除合同并赔偿损失，排除该权利的约定效力存在争议。
    preferred: {en: "The customer may terminate on 30 days' notice, paying for work done.", zh: 委托方可提前30日书面通知解除合同，并按已完成的工作结算费用。}

  - id: free_subcontracting
    title: {en: The work may be passed on without consent, zh: 可不经同意转委托或转包}
    law: [cc-923, cc-772, cc-791]
    find: |
      {may} ~ (转委托|转包|分包|交由第三|委托 [给] 第三) & ({at_will}|自行|全部|{need_not} ~ 同意)
      {may} .. subcontract* ... without .. (consent|approval)
    unless: (!(无需|无须|不|未) 经 ~ 同意|不得)
    favours: we.provider
    reason:
      en: The customer cannot control who does the work. In construction, passing on the whole of it is prohibited.
      zh: 委托方无法控制实际履行人及其资质；建设工程整体转包为法律所禁止。
    preferred: {en: "Subcontracting needs the customer's written consent, and the provider answers for its subcontractors.", zh: 转委托或分包须经委托方书面同意，受托方对第三人的工作负责。}

  - id: subjective_acceptance
    title: {en: Acceptance depends on one party's satisfaction, zh: 验收标准主观或由一方决定}
    find: |
      (以|至|直至|达到|令) {party} ~ 满意
      验收 [标准|结果] ~ 由 {party} ~ (决定|确定|认定)
      (无限次|不限次数) ~ 修改
      (sole|absolute) (satisfaction|discretion) & accept*
    favours: we.customer
    reason: {en: "With no objective test, the customer can put off acceptance and payment for ever.", zh: 缺少客观的验收标准，委托方可以无限期拖延验收和付款。}
    preferred: {en: "Acceptance is against the written specification, within 10 working days of delivery.", zh: 以双方书面确认的需求为验收标准，委托方应在交付后10个工作日内完成验收。}

  - id: deemed_acceptance
    title: {en: The work is soon deemed accepted, zh: 默示验收期限过短}
    find: "{period} [之] 内 ... 视为 ~ (验收|合格|认可) | deemed accepted ... {period}"
    when: period.days < 5
    favours: we.provider
    reason: {en: "Silence for {period.text} counts as acceptance.", zh: "{period.text}内未提出异议即视为验收合格，难以完成实际检验。"}
    preferred: {en: 15 working days., zh: 验收期为15个工作日。}
    fallback: {en: 10 working days., zh: 10个工作日。}

  - id: paid_up_front
    title: {en: The whole fee is paid in advance, zh: 服务开始前付清全部费用}
    find: (签订|签署|生效) ~ (一次性 ~ (支付|付清)|{pay} ~ (全部|全额))
    sides:
      customer:
        reason: {en: We would have nothing to withhold if the work is late or poor., zh: 服务迟延或不合格时，我方没有可以扣留的款项。}
        preferred: {en: "Payment by milestones, with 20% on final acceptance.", zh: 按进度分期付款，最终验收后支付20%。}
        fallback: {en: "Payment in advance, refunded for work not done.", zh: 可预付，但未履行部分应退款。}

  - id: results_ownership
    title: {en: Who owns the results, zh: 工作成果的知识产权归属}
    law: [cc-859]
    find: |
      (知识产权|著作权|专利 [申请] 权|源代码) ~ (归|属于) {party}
      (deliverables|work product) ... (owned by|property of|belong to|vest in) [the] {party}
    unless: (原有|已有|既有|背景|各自|提供的|pre existing|background)
    when: NOT party.ours
    group: contract
    sides:
      customer:
        reason: {en: "We pay for the work, but {party.name} owns it. We may be unable to change it or have others maintain it.", zh: "我方支付费用，成果却归{party.name}所有，后续使用、修改可能受限。"}
        preferred: {en: The customer owns the results once it has paid for them., zh: 工作成果的知识产权在委托方付清费用后归委托方所有。}
        fallback: {en: "A perpetual, free licence to use and modify, with the source.", zh: 取得永久、免费、可修改的使用许可及源代码。}
      provider:
        severity: low
        reason: {en: "{party.name} takes the results. Keep what we had before, and transfer only on payment.", zh: "成果归{party.name}所有，应保留我方原有技术，并以付清费用为转让条件。"}
        preferred: {en: "Existing tools and know-how stay with the provider, and title passes on full payment.", zh: 受托方原有的工具和技术仍归其所有，成果权利自费用付清时转移。}

  - id: guaranteed_return
    title: {en: A return is guaranteed, zh: 保底或承诺收益条款}
    find: (保本|保底收益|保证 ~ (本金不受损失|年化收益|固定收益)|不承担 [任何] [经营] 亏损|包过|保证胜诉)
    unless: (不得|不 (承诺|保证))
    reason: {en: Courts often hold such a promise void or treat the deal as a loan., zh: 保底、包过类承诺常被认定无效，或使合同被认定为借贷等其他法律关系。}

  - id: data_use
    title: {en: Data may be used or passed on freely, zh: 可任意使用或对外提供数据、个人信息}
    find: |
      {may} ~ (数据|个人信息|客户信息|用户信息) ... (第三方|商业 (用途|目的)|任何 (目的|用途)|出售)
      {may} .. (use|sell|share|disclose) .. data ... any purpose
    unless: (不得|经 ~ 同意|{lawful}|删除|查阅|审计|约定)
    reason: {en: Personal and business data could be used beyond the service. That needs a legal basis of its own., zh: 数据可能被用于合同目的之外；涉及个人信息的，还须另行具备合法性基础。}
    preferred: {en: "Data is used only to perform this contract, and is returned or deleted at its end.", zh: 数据仅可用于履行本合同，合同终止后应返还或删除。}

  - id: no_acceptance_clause
    title: {en: No standard for the work, zh: 缺少服务标准或验收条款}
    law: [cc-470]
    applies: type = 'service'
    lacks: (验收|考核|服务 (标准|内容|范围)|质量|标准|工作要求|accept*|service level*|standard*|specification*)
    reason: {en: Nothing says how to tell whether the work has been done properly., zh: 未约定服务质量标准和验收方式，难以判断是否履约。}

  - id: no_ownership_clause
    title: {en: Nothing on who owns the results, zh: 未约定成果的知识产权归属}
    law: [cc-859, cc-861]
    applies: creative
    lacks: (知识产权|著作权|版权|专利|成果 ~ 归|intellectual property|copyright*|ownership|property of|owned by)
    reason:
      en: Unless agreed otherwise, the right to patent a commissioned invention stays with the developer.
      zh: 未约定归属的，委托开发完成的发明创造申请专利的权利属于研究开发人，委托方可能无法取得成果。

  - id: no_confidentiality_clause
    title: {en: No duty of confidence, zh: 缺少保密条款}
    law: [cc-501]
    severity: low
    applies: type = 'service'
    lacks: (保密|秘密|confiden*)
    reason: {en: The scope and duration of secrecy are left to the general law., zh: 未约定保密范围、期限及责任。}
    preferred:
      en: "Confidentiality: Each party shall keep the other's non-public information secret and use it only for this contract, until three years after its end."
      zh: 保密：各方对因本合同知悉的对方未公开信息负有保密义务，仅可用于履行本合同，该义务至合同终止后三年。
    edit: add

  - id: unlimited_scope
    title: {en: The scope can grow with no more pay, zh: 需求可任意变更且不增加费用}
    law: [cc-543]
    find: (变更|增加|调整|修改) ~ (需求|工作量|服务内容|范围|功能) & (无条件|不得 (增加|加收|要求|拒绝)|不 (增加|另行 (支付|收取|收费))|免费)
    favours: we.customer
    reason: {en: The provider bears the cost and delay of whatever the customer asks for., zh: 变更带来的成本和工期风险全部由受托方承担，工作范围没有边界。}
    preferred: {en: "A change needs written agreement on its price and time.", zh: 需求变更应经双方书面确认，并相应调整费用和工期。}
