# Services, entrustment, works and carriage.
types: [service, other]

terms:
  creative:
    find: (软件开发|技术开发|委托开发|系统开发|研发|设计 (服务|方案|合同)|创作|deliverables|develop* .. software)
  deliverable:
    find: (委托|聘请) ... (开发|设计|研发|制作|创作)
  agency: {find: (委托 (合同|协议)|代理|受托人|中介|居间|行纪)}
  acceptance:
    find: "{party} [应|负责] [及时] [进行|组织|予以] 验收 !合格 &! (盖章|签字)"
  handover:
    find: "{party} ... (验收|交付)"

rules:
  - id: entrustment_irrevocable
    title: {en: The right to end an entrustment is excluded, zh: 排除委托合同的任意解除权}
    law: [cc-933, cc-787]
    find: (不可撤销 [的|地] 委托|{party} ~ {must_not} [以任何理由] [单方|提前|中途|随时] [面] (解除|终止|撤销) [本] (合同|协议|委托)|{waives} ~ (任意|随时|单方) 解除)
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
      {may} ~ (转交|交由|交给|转给|外包|转托|委托) ~ (第三|他人|其他|任何) & ({at_will}|自行|全部|整体|{unasked})
      {may} ~ (转交|交由|交给) ~ (第三|他人) ~ (保管|储存|运输|完成|办理|处理)
    unless: (!(无需|无须|不|未) 经 ~ 同意|不得|{late}|拒不|拒绝 (维修|整改|修理)|费用由)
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

  - id: vague_standard
    title: {en: The standard of the work cannot be tested, zh: 质量或服务标准约定不明}
    law: [cc-511]
    find: (美观|精良|优质|高质量|良好 [的] (效果|质量)|(较好|较高|一流|先进|领先) [的] 水平|好用|效果 (良好|明显)|基本 (满足|可用))
    unless: (国家|行业标准|gb|附件|说明书|样品|图纸|{percent})
    group: contract
    reason: {en: "With no measurable standard, the law's default ones apply and acceptance is open to dispute.", zh: 缺少可检验的指标，只能按国家、行业或通常标准补缺，验收时容易产生争议。}
    preferred: {en: The work meets the specification annexed to this contract., zh: 成果应符合本合同附件所列的技术指标和验收标准。}

  - id: deemed_acceptance
    title: {en: The work is soon deemed accepted, zh: 默示验收期限过短}
    find: |
      {period} [之] 内 ... (视为|视作|视同) ~ (验收|合格|认可) | deemed accepted ... {period}
      {period} [之] 内 ~ (验收|检验|异议) ... (认定|默认|推定|即为|即属) ~ 合格
    when: period.days < 5
    favours: we.provider
    reason: {en: "Silence for {period.text} counts as acceptance.", zh: "{period.text}内未提出异议即视为验收合格，难以完成实际检验。"}
    preferred: {en: 15 working days., zh: 验收期为15个工作日。}
    fallback: {en: 10 working days., zh: 10个工作日。}

  - id: instant_acceptance
    title: {en: Delivery counts as acceptance, zh: 交付即视为验收合格}
    law: [cc-780]
    find: |
      (当日|当天|当场|即时) ... (视为|视作|视同) ~ (验收|合格)
      (交付|提交|上线|部署|签收|完工|发送) ~ (即|之日|之时) (视为|视作|视同) ~ (验收|合格)
      (无需|无须|不再|不另行|不进行|不组织) [进行|组织] 验收
    unless: (擅自|{period})
    favours: we.provider
    reason: {en: The customer has no time to test the work and may lose its claims for defects., zh: 委托方没有实际检验的时间，可能因此丧失就缺陷主张权利的机会。}
    preferred: {en: The customer has 15 working days from delivery to test the work., zh: 委托方应在交付后15个工作日内完成验收。}

  - id: defects_unanswered
    title: {en: No liability for defective work, zh: 免除工作成果的质量责任}
    law: [cc-781, cc-497]
    find: |
      (质量|缺陷|瑕疵|漏洞|故障|错误|不合格) & ({not_liable}|{need_not} [负责|承担|提供] (修复|返工|保修|重作|维修)|{must_not} ~ (要求|主张) ~ (修理|修复|重作|返工|赔偿))
      {need_not} (提供|承担) [任何] (保修|质保|质量保证)
    unless: (人为|不当|擅自|不可抗力|期满|届满|期外|{party} [的] (原因|提供)|非因)
    favours: we.provider
    reason: {en: "The customer loses its right to repair, redoing, a lower price or damages.", zh: 成果不符合质量要求时，委托方依法可请求修理、重作、减少报酬或赔偿损失，本条予以排除。}
    preferred: {en: The provider shall put defects right at its own cost., zh: 成果不符合约定的，受托方应免费修理或重作，并赔偿损失。}

  - id: ownership_open
    title: {en: Who owns the results is left open, zh: 成果的知识产权归属约定不明}
    law: [cc-859, cc-861]
    find: (知识产权|著作权|版权|专利|源代码|成果 ~ (归属|权属)) ... {undecided}
    reason: {en: "Until it is agreed, the rights in commissioned work generally stay with its maker.", zh: 归属未确定的，委托完成的成果的权利一般属于完成方，委托方付费后仍可能无法取得。}
    preferred: {en: The customer owns the results once it has paid for them., zh: 工作成果的知识产权在委托方付清费用后归委托方所有。}

  - id: results_to_provider
    title: {en: The provider takes what the customer paid for or owned, zh: 成果或原有技术归受托方所有}
    law: [cc-859, cc-885]
    find: (成果|知识产权|著作权|源代码|原有 [的] 技术) ... (归|属于) {party}
    unless: (各自|共有|共同|仍|改进|免费|永久)
    # With our side known, results_ownership says this.
    applies: we.customer IS UNKNOWN
    when: COALESCE(party.provider, FALSE)
    group: contract
    reason: {en: "The customer pays, but may be unable to use or change the results.", zh: 委托方支付费用却不能取得成果，应核对其是否至少享有使用和修改的权利。}

  - id: acceptance_open
    title: {en: No time or test for acceptance, zh: 未约定验收期限及标准}
    law: [cc-780, cc-511]
    at: acceptance
    applies: acceptance
    lacks: |
      (验收|检验|异议) ... ({period}|{date}|当场|当日) &! ({pay}|质保|保修|维护)
      ({period}|{date}|当场|当日) ~ (验收|检验|异议)
      验收 (标准|依据|办法) | (按|依据|根据|对照) ~ 验收
    reason: {en: "Acceptance, and the payment that hangs on it, can be put off or disputed.", zh: 未约定验收的期限和标准，验收及以其为条件的付款可能被拖延或引起争议。}
    preferred: {en: "Acceptance is against the written specification, within 10 working days of delivery.", zh: 以双方书面确认的需求为验收标准，委托方应在交付后10个工作日内完成验收。}

  - id: goods_used
    title: {en: The keeper may use the goods, zh: 保管人可使用保管物}
    law: [cc-895]
    find: "{may} ~ (使用|动用|出借|出租|质押|挪用) ~ (保管物|仓储物|寄存|所存|储存的) &! 不得"
    reason: {en: A keeper may by default neither use the goods nor let others use them., zh: 保管人本不得使用或许可第三人使用保管物，本条增加了损耗和灭失的风险。}

  - id: source_withheld
    title: {en: The source or papers are not handed over, zh: 不交付源代码或技术资料}
    law: [cc-780]
    find: ({need_not}|无义务|没有义务) [向 {party}] (交付|提供|移交) ~ (源代码|源码|技术 (资料|文档)|源文件)
    favours: we.provider
    reason: {en: The customer cannot maintain or change the work without the provider., zh: 委托方无法自行维护、修改成果，将长期依赖受托方。}

  - id: secrecy_waived
    title: {en: The customer's material may be kept or passed on, zh: 可留存或对外使用委托方的资料}
    law: [cc-785, cc-501]
    find: |
      {may} ~ (图纸|资料|商业秘密|样品|复制品|配方) ~ (用于 ~ (其他|第三)|提供给 ~ (其他|第三)|披露|公开)
      {may} ~ (留存|披露|公开) ~ (图纸|商业秘密|复制品|技术资料|配方)
      {need_not} (承担|负有|负) [任何] 保密
      (图纸|资料|商业秘密|样品|配方|模具) ... {may} ~ (用于|提供给|为) ~ (其他|第三|他人)
    unless: (不得|!(无需|无须|不) 经 ~ 同意|{lawful}|已 [经] 公开|司法|监管)
    favours: we.provider
    reason: {en: A provider must by default keep the customer's secrets and retain no copies., zh: 受托方本应保守秘密，未经许可不得留存复制品或技术资料。}

  - id: lien_waived
    title: {en: The provider gives up its lien, zh: 排除留置权}
    law: [cc-783]
    find: ({waives}|{must_not}) ~ 留置
    favours: we.customer
    reason: {en: "The waiver is valid, and leaves the provider with no security for its fee.", zh: 该约定有效，但对方欠费时，承揽人、承运人或保管人将失去留置担保。}

  - id: materials_swapped
    title: {en: Materials may be changed without consent, zh: 可不经同意更换材料}
    law: [cc-775]
    find: "{may} ~ (更换|替换|替代|代替|调换) & (材料|零部件|主材) & ({at_will}|自行|{unasked})"
    favours: we.provider
    reason: {en: The customer loses control of quality., zh: 定作人无法控制用料及质量；承揽人本不得擅自更换定作人提供的材料。}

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
      {may} ~ (个人信息|客户 (信息|资料|名单)|用户 (信息|数据)|业务数据) ~ 用于 ~ (自身|自己|其他|推广|营销|训练)
      {may} ~ (个人信息|身份信息|联系方式|手机号|客户 (资料|名单)) ~ (提供给|共享|出售|披露|转让|公开)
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
    find: |
      (保管|运输|仓储|寄存|承运) & (毁损|灭失|丢失|损坏|被盗) & {not_liable}
      (货物|材料|保管物|仓储物|物品) & (毁损|灭失|丢失|损坏|被盗|短少|变质|货损) & {not_liable}
      (保管不善|保管期间|存放) ... (损失|风险) ~ 由 {party} (自己|自行) 承担
    unless: (不可抗力|自然 (性质|属性)|合理损耗|包装|过错|非因)
    favours: we.provider
    reason: {en: A carrier or paid keeper is normally liable for loss of the goods., zh: 承运人、有偿保管人对货物毁损灭失本应承担赔偿责任，一概免责的约定可能无效。}

  - id: broker_fee
    title: {en: The broker is paid even with no deal, zh: 未促成交易仍收取中介报酬}
    law: [cc-964]
    find: ({regardless}|未能|未) ~ (成交|促成|成功|成立|签订|签约|达成) & ({pay}|收取|不退|不予退还) & ({regardless}|仍|不退|不予退还)
    near: (中介|居间|佣金|经纪)
    favours: we.provider
    reason: {en: A broker who brings about no contract may claim only agreed necessary expenses., zh: 中介人未促成合同成立的不得请求报酬，只能按约请求必要费用。}

  - id: broker_extras
    title: {en: The broker takes more than its fee for the deal, zh: 中介费用或跳单责任范围过宽}
    law: [cc-964, cc-497]
    find: |
      促成 & (差旅|广告|活动 ~ 费用) & (另行|仍|另) &! 未促成
      (任何 (途径|渠道|方式|第三)|其他 (中介|途径|渠道)) & (中介费|居间费|佣金) & {pay} &! 利用
    favours: we.provider
    reason: {en: "A broker who earns a fee bears its own costs, and earns none on a deal that owes nothing to it.", zh: 促成合同的，中介活动费用本应由中介人负担；未利用其机会或服务的交易，不应支付报酬。}

  - id: self_dealing
    title: {en: The agent may deal with itself or act for both sides, zh: 允许自己代理或双方代理}
    law: [cc-168]
    find: |
      {may} ... (与 (自己|其自身|其本人)|(自己|自身|本人) (作为|成为) ~ (买|相对|交易)|同时 (代理|代表|担任|接受) ~ (对方|相对|双方|买|卖))
      {may} ~ (自己代理|双方代理)
      {may} ~ (自己|自身|本人|关联) ~ (买下|买入|购买|购入|受让|承租)
    unless: 不得
    favours: we.provider
    reason: {en: This consents in advance to a conflict of interest that the law otherwise bars., zh: 代理人本不得自己代理或双方代理，本条预先概括同意，委托人的利益缺乏保障。}

  - id: open_authority
    title: {en: The agent's authority has no bounds, zh: 委托权限不明或过宽}
    law: [cc-165, cc-922]
    find: |
      (全权 ~ (一切|所有|全部|任何)|(一切|所有|全部) [相关] (事务|事宜) ~ 全权|(权限|授权范围) ~ (不受限制|不限|不作限制))
      {may} ~ (变更|改变|偏离|不按) ~ 指示 &! (紧急|不得)
      (权限|授权范围) ~ (自行 (把握|掌握|确定|决定)|{undecided})
    favours: we.provider
    reason: {en: The principal is bound by whatever the agent does., zh: 代理事项和权限没有边界，委托人须承受受托人行为的全部后果。}
    preferred: {en: The agent's powers are those listed. Anything more needs written authority., zh: 受托人的权限以列明事项为限，超出部分须另行书面授权。}

  - id: agent_unaccountable
    title: {en: The agent need not report or hand over, zh: 免除受托人的报告或转交义务}
    law: [cc-924, cc-927]
    find: |
      ({need_not}|无义务|没有义务) [向 {party}] (报告|汇报|转交|披露)
      (差价|溢价|超出 ~ 部分|取得的 (财产|收益|利益)|所得) ~ 归 {party} & (处理|代理|代收|售价|底价)
      (代收|收取|取得) ~ (款|财产) ~ {may} ~ (留作|留用|自用|自行 (使用|支配)|占用|周转)
    unless: (不得|的 {party})
    applies: agency
    favours: we.provider
    reason: {en: An agent must by default report on the business and hand over what it brings in., zh: 受托人本应报告事务处理情况，并将因此取得的财产转交委托人。}

  - id: utilities_cut
    title: {en: A property manager may not cut utilities to collect fees, zh: 以停水停电催交物业费}
    basis: law
    law: [cc-944]
    find: (停水|停电|断水|断电|停止供 (水|电|热|气)) & 物业 [服务|管理] 费 &! 不得
    reason: {en: The law forbids it., zh: 物业服务人不得以停止供电、供水、供热、供燃气等方式催交物业费。}

  - id: no_time_for_work
    title: {en: No time for the work, zh: 未约定履行期限}
    law: [cc-511]
    applies: type = 'service'
    lacks: (期限|工期|周期|有效期|服务期|进度|term|period) | ({date}|{period}) ~ (完成|交付|上线|提交|运抵|运达|送达|运至|竣工)
    reason: {en: It is hard to show that the work is late., zh: 未约定完成或服务期限，难以主张逾期责任。}
