# Licences, and the terms on technology that may stand in a contract for its development or transfer.
types: [licence, service, other]

terms:
  technology:
    find: (专利|技术秘密|专有技术|技术 (许可|转让|开发)|patent*|know how)

rules:
  - id: no_improvements
    title: {en: Research or improvement is prohibited, zh: 限制技术改进和研发}
    basis: law
    law: [cc-850, cc-864, spc-technology-10]
    severity: high
    applies: technology
    find: "{must_not} ~ (改进|改良|后续 (研究|研发|开发)|新的研究|基础上 ~ (研发|研究|开发)) | {must_not} .. improve*"
    unless: (披露|泄露|保密|{must_not} ~ (限制|妨碍|阻止|禁止)|(对方|另一方) [的] ~ 改进|擅自 (使用|实施|转让))
    reason: {en: "Barring further research on the technology, or use of improvements, is an unlawful monopoly and void.", zh: 限制在标的技术基础上进行新的研究开发或使用改进技术，属于非法垄断技术，该约定无效。}
    preferred: {en: Each party may improve the technology and owns its improvements., zh: 各方均可改进标的技术，改进成果归完成方所有。}

  - id: grant_back
    title: {en: Improvements must be handed over for nothing, zh: 改进成果无偿回授}
    basis: law
    law: [cc-850, spc-technology-10]
    severity: high
    applies: technology
    find: |
      改进 ... (无偿 ~ (归|转让|提供|许可)|(均|一律|全部) 归 {party})
      improvements ... (assign*|belong|property of) ... (free of charge|without (compensation|payment))
    unless: (互相|相互|双方均|各自|完成方|改进方)
    reason: {en: Unequal terms for exchanging improvements are an unlawful monopoly and void., zh: 要求一方将自行改进的技术无偿提供或非互惠地转让给对方，属于非法垄断技术，该约定无效。}
    preferred: {en: Improvements belong to whoever makes them. The other party may license them on fair terms., zh: 改进成果归完成方所有，另一方可按合理条件有偿取得许可。}

  - id: no_challenge
    title: {en: The licensee may not challenge the right, zh: 禁止对知识产权有效性提出异议}
    basis: law
    law: [cc-850, spc-technology-10]
    applies: technology
    find: "{must_not} ~ (有效性|无效宣告|宣告 ~ 无效) | {must_not} .. (challenge|contest) .. validity"
    unless: ({must_not} ~ (限制|妨碍|阻止|禁止))
    reason: {en: A bar on challenging the validity of the licensed right is an unlawful monopoly and void., zh: 禁止技术接受方对标的知识产权的有效性提出异议，属于非法垄断技术，该约定无效。}

  - id: inventors_rights
    title: {en: Inventors lose their right to be named, zh: 排除技术成果完成人的署名和获奖权利}
    law: [cc-849]
    find: ({waives}|{must_not}) ~ (署名|荣誉|奖励) & (完成|发明人|作者)
    reason: {en: That right belongs to the individuals. The parties cannot dispose of it., zh: 表明完成者身份及取得荣誉、奖励的权利属于完成成果的个人，合同双方不能代为处分。}

  - id: tying
    title: {en: Other technology is barred or purchases are tied, zh: 限制技术来源或搭售}
    law: [cc-850, spc-technology-10]
    applies: technology
    find: |
      {must_not} ~ (其他|第三方) ~ (类似|同类|竞争) ~ 技术
      (必须|只能|仅能) (从|向) {party} ~ (购买|采购)
    favours: we.licensor
    reason: {en: "Barring rival technology, or tying purchases that it does not need, may be void as an unlawful monopoly.", zh: 限制从其他来源获得类似技术，或不合理地限制采购渠道、搭售非必需品，可能因非法垄断技术而无效。}

  - id: royalty_after_expiry
    title: {en: Royalties outlast the patent, zh: 专利失效后仍须支付许可费}
    basis: law
    law: [cc-865]
    find: 专利 ~ (届满|到期|失效|无效|终止) ... (仍|继续) ~ (支付|缴纳|有效)
    unless: ((无需|无须|不再|不必|停止|不) [再] 继续|保密|此前|之前)
    reason: {en: A patent licence holds only while the patent does., zh: 专利实施许可合同仅在专利权存续期限内有效。}

  - id: infringement_risk
    title: {en: The licensee bears the risk of infringement, zh: 侵权风险由被许可方承担}
    law: [cc-870, cc-874]
    applies: type = 'licence'
    find: |
      (侵权|侵犯|侵害) & 第三 & ({not_liable}|自行 (承担|负责|解决))
      不保证 ~ (合法|不侵|权属|有效)
      (disclaim*|no warrant*) ... (non infringement|noninfringement)
    favours: we.licensor
    group: contract
    reason: {en: The licensor does not stand behind its right to license., zh: 许可方本应保证其为合法权利人并承担侵权责任，本条将该风险转给被许可方。}
    preferred: {en: The licensor warrants its title and shall defend and bear any claim of infringement., zh: 许可方保证其有权许可，并负责处理和承担第三方的侵权主张。}

  - id: free_sublicensing
    title: {en: The licensee may sublicense freely, zh: 被许可方可不经同意再许可}
    law: [cc-867]
    applies: type = 'licence'
    find: "{may} ~ (再许可|分许可|转许可|转授权|(许可|授权) ~ (第三|他人)) & ({at_will}|自行|{unasked}) &! 不得"
    favours: we.licensee
    reason: {en: The licensor cannot control who uses the right., zh: 许可方无法控制实际使用人及使用范围。}

  - id: output_restricted
    title: {en: The licensee's prices or output are fixed, zh: 限制产品的价格、数量或销售渠道}
    law: [cc-850, spc-technology-10]
    applies: technology AND type = 'licence'
    find: (售价|销售价格|产量|销售渠道|出口) ~ (由 {party} ~ (决定|确定|指定)|不得 (低于|超过)|须经)
    favours: we.licensor
    reason: {en: A plainly unreasonable limit on exploiting the technology is an unlawful monopoly., zh: 明显不合理地限制产品的数量、价格、销售渠道或出口市场，可能因非法垄断技术而无效。}

  - id: technology_unwarranted
    title: {en: The technology is not warranted to work, zh: 不保证技术完整、有效}
    law: [cc-870]
    applies: technology
    find: 不 [作|予] (保证|担保|承诺) ~ (完整|实用|可靠|达到|可实施|无误)
    favours: we.supplying
    reason: {en: "A licensor must by law warrant that the technology is complete, correct and fit for the agreed aim.", zh: 许可人、让与人依法应保证技术完整、无误、有效，能够达到约定的目标。}

  - id: licence_kind
    title: {en: The kind of licence is not stated, zh: 未约定许可方式}
    law: [spc-technology-25]
    applies: type = 'licence'
    lacks: (独占|排他|普通 [实施|使用] (许可|{party})|独家|exclusive*|nonexclusive|sole)
    reason: {en: "A licence of unstated kind is non-exclusive, so the licensor may license rivals.", zh: 许可方式不明的，认定为普通许可，许可方仍可自行实施并许可他人。}

  - id: licence_territory
    title: {en: The territory is not stated, zh: 未约定许可地域}
    severity: low
    applies: type = 'licence'
    lacks: (地域|区域|境内|全球|地区|territor*|worldwide|world)
    reason: {en: Nothing says where the licence may be used., zh: 未约定许可的地域范围，容易产生超范围使用的争议。}
