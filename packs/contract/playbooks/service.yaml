# Services, entrustment, works and carriage.
types: [service, other]

terms:
  creative:
    find: (软件开发|技术开发|委托开发|系统开发|研发|设计 (服务|方案|合同)|创作|deliverables|develop* .. software)
  deliverable:
    find: (委托|聘请) ... (开发|设计|研发|制作|创作)
  handover:
    find: "{party} ... (验收|交付)"

rules:
  - id: entrustment_irrevocable
    title: {en: The right to end an entrustment is excluded, zh: 排除委托合同的任意解除权}
    law: [cc-933, cc-787]
    find: (不可撤销 [的|地] 委托|{party} ~ {must_not} [以任何理由] [单方|提前|中途] [面] (解除|终止|撤销) [本] (合同|协议|委托))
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
    at: handover
    lacks: (验收 ~ ({period}|合格|依据|方式)|{period} ~ 验收|考核|服务 (内容|范围)|质量|标准|工作要求|accept*|service level*|standard*|specification*)
    reason: {en: Nothing says how to tell whether the work has been done properly., zh: 未约定服务质量标准和验收方式，难以判断是否履约。}

  - id: no_ownership_clause
    title: {en: Nothing on who owns the results, zh: 未约定成果的知识产权归属}
    law: [cc-859, cc-861]
    applies: creative
    at: deliverable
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

  - id: development_risk
    title: {en: One party bears all the risk of failed development, zh: 研发失败的风险全部由一方承担}
    law: [cc-858]
    find: (开发|研发|研究) [的] (失败|不成功) & (全部|一切|均|不予退还|不退|{not_liable})
    reason: {en: "Without this, the risk of an insurmountable technical difficulty is shared reasonably.", zh: 因无法克服的技术困难导致失败的风险本应合理分担，本条将其全部归于一方。}
    preferred: {en: "The risk is shared, and fees are settled for the work done.", zh: 该风险由双方合理分担，按已完成的工作结算费用。}

  - id: no_development_risk
    title: {en: Nothing on the risk of failed development, zh: 未约定研发失败的风险负担}
    law: [cc-858]
    severity: low
    applies: deliverable AND prc
    lacks: (技术 (困难|风险)|(开发|研发) (失败|风险))
    reason: {en: A court would share the loss as it thinks reasonable., zh: 未约定的，因技术困难导致失败的风险由双方合理分担，容易产生争议。}

  - id: custody_excluded
    title: {en: No liability for goods in its care, zh: 免除保管或运输中的货损责任}
    law: [cc-832, cc-897, cc-497]
    find: (保管|运输|仓储|寄存|承运) & (毁损|灭失|丢失|损坏|被盗) & {not_liable}
    unless: (不可抗力|自然 (性质|属性)|合理损耗|包装|过错|不善)
    favours: we.provider
    reason: {en: A carrier or paid keeper is normally liable for loss of the goods., zh: 承运人、有偿保管人对货物毁损灭失本应承担赔偿责任，一概免责的约定可能无效。}

  - id: broker_fee
    title: {en: The broker is paid even with no deal, zh: 未促成交易仍收取中介报酬}
    law: [cc-964]
    find: (无论|不论|即使) ~ (成交|促成|成功|签订|达成) & (中介费|居间费|佣金|报酬|服务费)
    favours: we.provider
    reason: {en: A broker who brings about no contract may claim only agreed necessary expenses., zh: 中介人未促成合同成立的不得请求报酬，只能按约请求必要费用。}

  - id: utilities_cut
    title: {en: A property manager may not cut utilities to collect fees, zh: 以停水停电催交物业费}
    basis: law
    law: [cc-944]
    find: (停水|停电|断水|断电|停止供 (水|电|热|气)) & 物业 [服务|管理] 费 &! 不得
    reason: {en: The law forbids it., zh: 物业服务人不得以停止供电、供水、供热、供燃气等方式催交物业费。}

  - id: works_passed_on
    title: {en: Construction work may not be passed on whole or to the unqualified, zh: 工程转包、违法分包或借用资质}
    basis: law
    law: [cc-791]
    severity: high
    find: |
      {may} ~ (全部工程|工程 ~ (整体|全部)|主体结构) ~ (转包|分包)
      (挂靠|借用 ~ 资质|(不具备|没有|无) [相应|施工] 资质) & (工程|施工)
    unless: ({must_not}|如|若|发现|否则|视为|解除)
    reason: {en: "Passing on the whole works or the main structure, and using unqualified builders, are prohibited.", zh: 法律禁止将工程整体转包、将主体结构分包或交由不具备资质的单位施工。}

  - id: works_used_untested
    title: {en: Works may not be used before acceptance, zh: 工程未经验收即交付使用}
    law: [cc-799]
    find: (未经|无需|无须) [竣工] 验收 ~ (即可|可以|可|直接) ~ 使用 & 工程
    reason: {en: Works may be put to use only after they pass final inspection., zh: 建设工程经竣工验收合格后方可交付使用。}

  - id: builders_priority
    title: {en: The builder gives up its priority, zh: 放弃工程价款优先受偿权}
    law: [cc-807]
    find: 放弃 ~ 优先受偿
    favours: we.customer
    reason: {en: The builder loses its main security for the price., zh: 承包人将失去就工程折价或拍卖价款优先受偿的保障。}

  - id: no_time_for_work
    title: {en: No time for the work, zh: 未约定履行期限}
    law: [cc-511]
    applies: type = 'service'
    lacks: (期限|工期|周期|有效期|服务期|进度|term|period) | ({date}|{period}) ~ (完成|交付|上线|提交)
    reason: {en: It is hard to show that the work is late., zh: 未约定完成或服务期限，难以主张逾期责任。}
