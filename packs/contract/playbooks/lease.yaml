# Leases.
types: [lease]

terms:
  max_lease_months: 240
  max_deposit_months: 3
  max_penalty_months: 3
  max_yearly_increase: 0.10
  monthly_rent:
    read: amount
    find: (月租金|每月租金|租金 .. 每月) [标准] [为] [人民币] {amount} | monthly rent .. {amount}
  deposit_returned:
    find: (押金|保证金|deposit) & (退|返还|return*|refund*)
  lease_term:
    find: ({term_word}|term) ... ({period}|{date}) | (出租|承租|租用|租赁) {period}
    unless: ({penalty}|免租|提前)
  repairs_refused:
    find: "{party} {need_not} (承担|负责|负) ~ (维修|修缮)"
  rent:
    find: 租金 ... {amount}

rules:
  - id: lease_term
    title: {en: A lease cannot exceed 20 years, zh: 租赁期限超过二十年}
    basis: law
    law: [cc-705]
    severity: high
    at: lease_term
    applies: term_months IS NOT NULL
    when: term_months > max_lease_months OR COALESCE(ends > ADD_MONTHS(starts, max_lease_months), FALSE)
    also: [stated_term, ends]
    reason:
      en: The term is {term_months / 12:1} years. The part beyond 20 years is void.
      zh: 租赁期限为 {term_months / 12:1} 年，超过二十年的部分无效。
    preferred: {en: "The term is 20 years, after which the parties may renew.", zh: 租赁期限为二十年，期满后双方可以续订。}

  - id: perpetual_lease
    title: {en: A lease cannot be perpetual, zh: 不得约定永久租赁}
    basis: law
    law: [cc-705]
    find: (永久 (租赁|承租|出租|使用)|(租赁期限|租期) [为] (永久|无限期))
    unless: ({must_not})
    reason: {en: Only the first 20 years bind., zh: 租赁期限不得超过二十年，超过部分无效。}

  - id: sale_ends_lease
    title: {en: A sale of the property ends the lease, zh: 排除“买卖不破租赁”}
    law: [cc-725]
    find: (出售|出卖|转让|卖给|卖出|易主|过户|拍卖|(所有权|产权) .. (变动|转移|变更)) ... ((合同|租赁) .. (终止|解除|失效)|不 (承认|受 ~ 约束)|(不具|没有|不产生|无) [有] 约束力|{may} (解除|终止)|搬离|腾退|搬出|腾房|迁出)
    unless: (不影响|继续有效|擅自|转租|不得|未经)
    favours: we.lessor
    reason:
      en: By law a change of owner leaves the lease in force. This clause gives that protection up.
      zh: 租赁期间所有权变动依法不影响租赁合同的效力，本条使承租人丧失该项保护。
    preferred: {en: A change of owner does not affect this lease., zh: 租赁期间租赁物所有权发生变动的，不影响本合同的效力。}
    fallback: {en: "Termination on six months' notice, with the cost of moving and fitting out repaid.", zh: 提前六个月通知并补偿搬迁及装修损失后方可解除。}

  - id: first_refusal_waived
    title: {en: The tenant gives up its right of first refusal, zh: 承租人放弃优先购买权或优先承租权}
    law: [cc-726, cc-734]
    find: |
      (放弃|不享有|无|没有) ~ 优先 (购买|承租|续租) | (出售|出卖) ... {need_not} [事先|提前] 通知
      {waives} ~ 优先 (购买|承租|续租)
      (出售|出卖|转让) ... {need_not} [事先|提前|另行] (通知|告知)
    unless: 视为
    favours: we.lessor
    reason:
      en: A tenant of a building is entitled to notice of a sale, and to buy or renew on equal terms.
      zh: 房屋承租人依法享有出卖前获得通知以及同等条件下优先购买、优先承租的权利，本条予以排除。
    preferred: {en: The tenant keeps its rights of first refusal., zh: 承租人在同等条件下享有优先购买权和优先承租权。}

  - id: repairs
    title: {en: The tenant bears all repairs, zh: 维修义务全部由承租人承担}
    law: [cc-712, cc-713]
    find: |
      (一切|所有|全部|任何|主体结构|自然 (损耗|损坏|老化)) ... (维修|修缮) ... 由 {party}
      (一切|所有|全部|任何|主体结构|自然 (损耗|损坏|老化)) ... 由 {party} [自行] (负责|承担) [进行] (维修|修缮|修理)
      {party} {need_not} (承担|负责|负) ~ (维修|修缮)
      (维修|修缮) ... (均|一律|全部) 由 {party}
      {subject} ~ (承担|负责) ~ (一切|所有|全部) ~ (维修|修缮)
      {party} .. (responsible for|shall make|shall bear) .. all .. repairs
      (维修|修缮) [义务|责任|费用] [均|全部] 由 {party} & (主体|结构|{regardless}|自然)
      (漏水|渗水|老化|主体结构|自然损) ... {subject} ~ (自己|自行|自费) ~ (修|维护)
      (维修|修缮) [的] (义务|责任) [均|全部] 由 {party} &! (日常|小修|自行 (添置|安装)|装修)
      {subject} [应|须] [自行] (负责|承担) (房屋|租赁物|商铺|厂房|设备) [及 ..] [的] (维修|修缮) &! (日常|小修)
    unless: (不当|过错|人为|除外)
    when: party.lessee IS UNKNOWN OR party.lessee OR repairs_refused
    favours: we.lessor
    reason:
      en: Repairs are the landlord's unless agreed otherwise. Here the tenant bears even the structure and fair wear.
      zh: 维修义务原则上由出租人承担，本条将包括主体结构和自然损耗在内的维修全部转给承租人。
    preferred: {en: The landlord repairs the structure and fair wear. The tenant repairs what it damages., zh: 主体结构及自然损耗由出租人维修，因承租人使用不当造成的损坏由承租人维修。}

  - id: lease_deposit_size
    title: {en: A large security deposit, zh: 押金过高}
    find: (押金|保证金|security deposit) ~ ({amount}|{period} [的] 租金) | {period} [的] 租金 ~ (押金|保证金)
    when: COALESCE(period.months, amount / monthly_rent, 0) > max_deposit_months
    favours: we.lessor
    reason:
      en: The deposit equals {COALESCE(period.months, amount / monthly_rent):1} months' rent.
      zh: 押金相当于 {COALESCE(period.months, amount / monthly_rent):1} 个月的租金，高于通常水平。
    preferred: {en: Two months' rent., zh: 押金为两个月租金。}
    fallback: {en: Three months' rent., zh: 三个月租金。}

  - id: lease_deposit_kept
    title: {en: The deposit is forfeited too easily, zh: 押金不退或退还条件由出租人决定}
    law: [cc-585, cc-497]
    find: |
      (押金|保证金) & (任何 (违约|一项|条款|原因)|无论|期满) & (不予退还|不退|没收|不予返还)
      (押金|保证金) ... (视情况|酌情|自行决定)
      (押金|保证金) ~ (归 {party} 所有|不再退还|一律不退|概不退还) & (期满|结束|终止|到期)
      (任何|任一) ~ 违 ... (没收|不予退还|不退|不予返还)
    favours: we.lessor
    reason:
      en: The whole deposit can be kept whatever the loss.
      zh: 押金的扣留与实际损失脱钩，轻微违约甚至正常期满也可能无法收回。
    preferred: {en: "The deposit is returned within 10 days of handing back, less sums due and proven damage.", zh: 押金在返还租赁物后10日内退还，仅可扣除欠付费用及实际损失。}

  - id: lockout
    title: {en: The landlord may cut services or seize belongings, zh: 出租人可停水停电或处置承租人财物}
    law: [cc-722, cc-708]
    find: |
      {may} ... (停水|断水|停电|断电|换锁|更换门锁|强行|强制 (清|搬|收)|(处置|变卖|扣押|扣留|没收|丢弃) ~ (物品|财物|财产))
      {may} .. (lock out|change the locks|cut off|seize)
    unless: (视为 (放弃|遗弃)|依法)
    favours: we.lessor
    reason:
      en: The lawful course is a demand, termination and then a court. Self-help may make the landlord liable.
      zh: 承租人欠租的，出租人应先催告再解除并依法主张权利；自行断水断电、处置财物可能构成侵权。
    preferred: {en: The landlord may terminate if rent stays unpaid 15 days after written demand., zh: 承租人经书面催告15日内仍未支付租金的，出租人可以解除合同。}

  - id: entry
    title: {en: The landlord may enter at any time, zh: 出租人可随时进入租赁物}
    law: [cc-708]
    find: "{may} ~ 随时 ~ (进入|入内|入户) | {may} enter ... at any time"
    unless: (紧急|提前 ~ 通知|emergenc*|reasonable notice)
    favours: we.lessor
    reason: {en: The tenant has no quiet enjoyment or privacy., zh: 不经通知随时进入，妨碍承租人的正常使用和隐私。}
    preferred: {en: "Entry needs 24 hours' notice, except in an emergency.", zh: 除紧急情况外，出租人应提前24小时通知并经同意后进入。}

  - id: rent_increase
    title: {en: A steep rise in rent, zh: 租金递增幅度过高}
    find: (递增|上涨|上调|增加|上浮|increase* by) {percent} & (租金|rent)
    when: percent.share > max_yearly_increase
    favours: we.lessor
    reason: {en: "The rent rises by {percent.text} each time.", zh: "租金每次递增{percent.text}，长期累计负担较重。"}
    preferred: {en: At most 5% a year., zh: 每年递增不超过5%。}

  - id: quick_termination
    title: {en: A short delay in rent ends the lease, zh: 短期欠租即可解除合同}
    law: [cc-722]
    find: "{late} ~ {period} ... (解除|收回) & 租金 &! (催告|每 {late})"
    when: period.days < 10
    favours: we.lessor
    reason: {en: "The lease can be ended after {period.text}, with no demand.", zh: "欠租{period.text}即可不经催告解除合同，对承租人过于严苛。"}
    preferred: {en: Termination only if rent stays unpaid 15 days after written demand., zh: 经书面催告15日内仍未支付的，方可解除。}

  - id: rent_despite_loss
    title: {en: Rent runs on while the property cannot be used, zh: 租赁物无法使用仍须支付租金}
    law: [cc-729, cc-731]
    find: |
      (无法使用|不能使用|无法正常|不能正常|故障|停业|毁损|灭失|危及) ... (仍 ~ 租金|不影响 ~ 租金|租金 ~ (照常|不予减免|不减)|{must_not} ~ (解除|减免|减少))
      不因 ~ (无法|不能) ~ (减免|减少|退还) ~ 租金
    unless: (因 {party} ~ (原因|过错))
    favours: we.lessor
    reason:
      en: A tenant who is not at fault may by law pay less or leave, and may always leave if the property is a danger.
      zh: 非因承租人原因致租赁物不能使用的，承租人依法可以减免租金或解除合同；危及安全或健康的，可随时解除。

  - id: free_subletting
    title: {en: The tenant may sublet freely, zh: 承租人可不经同意转租}
    law: [cc-716]
    find: |
      {may} ~ (转租|分租|转借) & ({at_will}|自行|自由|{unasked})
      转租 ~ {unasked}
    favours: we.lessee
    reason: {en: The landlord cannot control who occupies the property., zh: 出租人无法控制实际使用人。}
    preferred: {en: Subletting needs the landlord's written consent., zh: 转租须经出租人书面同意。}

  - id: improvements
    title: {en: Fittings go to the landlord for nothing, zh: 装修添附无偿归出租人}
    severity: low
    find: (装修|装饰|添附) ... (无偿 ~ 归|归 {party} 所有 ... (不予|不作|无需) [任何] (补偿|赔偿))
    favours: we.lessor
    reason: {en: "The tenant recovers nothing, even if the lease ends early through the landlord's fault.", zh: 即使因出租人原因提前终止，承租人的装修投入也得不到补偿。}
    preferred: {en: "If the lease ends early without the tenant's fault, the landlord pays the remaining value of the fittings.", zh: 非因承租人原因提前终止的，出租人应补偿装修的剩余价值。}

  - id: unlawful_premises
    title: {en: The premises may not be lawful to let, zh: 租赁物的合法性或权属存在瑕疵}
    law: [cc-724]
    severity: high
    find: (未取得|尚未取得|没有|未办理|未经|未通过) ~ (规划许可|产权证|不动产权证|消防验收) | (系|属于|为) (违章|违法|临时) 建筑
    unless: (保证|不得|如|若|{redress}|导致)
    reason:
      en: If the building lacks its permits or its title is disputed, the lease may be void or the tenant unable to use it.
      zh: 房屋欠缺规划许可、消防验收或权属不清的，租赁合同可能无效，或承租人无法正常使用。

  - id: unsafe_premises
    title: {en: The tenant must stay in unsafe premises, zh: 租赁物危及安全或健康仍不得解除}
    law: [cc-731, cc-708]
    find: (甲醛|有害|安全隐患|危房|空气质量|质量不合格|健康|瑕疵) ... ({must_not} ~ (解除|退租|异议|主张)|{waives} ~ 解除|{not_liable})
    unless: (不当|擅自|危及)
    favours: we.lessor
    reason: {en: "The landlord must keep the property fit. A tenant may leave one that endangers safety or health, even if it knew.", zh: 出租人应保持租赁物适于使用；危及安全或健康的，承租人即使订约时明知，仍可随时解除合同。}

  - id: repair_costs_barred
    title: {en: No relief while the landlord fails to repair, zh: 排除自行维修求偿及减租的权利}
    law: [cc-713]
    find: (维修|修缮) ... ({must_not} ~ (减免|减少|减租|延长|抵扣|偿还|报销)|租金 ~ (照常|照付|不予减免|不减))
    favours: we.lessor
    reason: {en: A tenant may by law repair at the landlord's cost and pay less while repairs hinder its use., zh: 出租人不维修的，承租人依法可自行维修并求偿；维修影响使用的，应减租或延长租期。}

  - id: head_lease
    title: {en: The landlord may have no right to let, zh: 出租人可能无权出租}
    law: [cc-716, cc-723]
    find: |
      (尚未|未|没有) [取得|征得|获得|经] (产权人|所有权人|业主|房东|共有人|原出租) ~ 同意 &! (不得|如|若)
      第三 (人|方) ~ 主张 ~ 权利 ... ({not_liable}|仍 ~ 租金|自行 (解决|承担))
    favours: we.lessor
    reason: {en: The owner or another could put the tenant out., zh: 产权人或第三人主张权利时，承租人可能无法继续使用；此时依法可请求减免租金。}

  - id: death_ends_lease
    title: {en: The household must leave when the tenant dies, zh: 承租人死亡后共同居住人不得续住}
    law: [cc-732]
    find: (死亡|去世|身故) ... (终止|搬离|搬出|腾退|{must_not} ~ 继续)
    favours: we.lessor
    reason: {en: Those who lived or traded with the tenant may by law go on with the lease., zh: 承租人死亡的，生前共同居住人或共同经营人依法可按原合同继续租赁。}

  - id: free_alterations
    title: {en: The tenant may alter the property freely, zh: 承租人可不经同意改建或改变用途}
    law: [cc-715]
    find: "{may} ~ (改建|扩建|拆改|改造|装修|改变 ~ (用途|结构)) & ({at_will}|自行|{unasked}) &! (不得|!(无需|无须|不) 经 ~ 同意)"
    favours: we.lessee
    reason: {en: The landlord cannot control changes to the structure or use., zh: 出租人无法控制结构和用途的变动，且未约定恢复原状的责任。}

  - id: no_repair_clause
    title: {en: Nothing on repairs, zh: 缺少维修责任条款}
    law: [cc-704, cc-712]
    severity: low
    lacks: (维修|修缮|修理|维护|repair*|maint*)
    reason: {en: Under PRC law all repairs then fall on the landlord., zh: 未约定维修责任的，维修义务由出租人承担。}

  - id: no_deposit_return
    title: {en: Nothing on returning the deposit, zh: 未约定押金的退还}
    find: (押金|security deposit)
    applies: NOT deposit_returned
    group: contract
    favours: we.lessor
    reason: {en: The contract does not say when the deposit comes back or what may be deducted., zh: 合同未约定押金的退还时间和可扣除的项目。}

  - id: no_lease_term
    title: {en: No term, zh: 未约定租赁期限}
    law: [cc-730]
    lacks: (租赁期|租期|期限|term)
    reason: {en: Either party could end the lease at any time on reasonable notice., zh: 租赁期限不明的视为不定期租赁，任何一方均可随时解除。}

  - id: early_exit
    title: {en: Leaving early costs all the remaining rent, zh: 提前退租须支付剩余租期全部租金}
    law: [cc-585]
    find: |
      (剩余|未履行|余下) ~ 租金 & (违约金|赔偿|仍|不予退还|不退) & (提前|解除|退租|违约)
      rent for the (remainder|balance|rest) of the term
    unless: (!不予 退还)
    favours: we.lessor
    reason: {en: "The landlord can let again, so this is likely to exceed its loss by far.", zh: 出租人可另行出租，按剩余租期全部租金计算通常过分高于实际损失。}
    preferred: {en: Two months' rent., zh: 违约金为两个月租金。}
    fallback: {en: Three months' rent., zh: 三个月租金。}

  - id: renewal_past_limit
    title: {en: Automatic renewal runs past 20 years, zh: 以自动续期突破二十年上限}
    law: [cc-705]
    find: 自动 (续期|续租|续约|延长|顺延|延续) ~ {period}
    applies: prc AND term_months IS NOT NULL
    when: term_months + period.months > max_lease_months
    reason: {en: A renewal fixed in advance to get round the limit is likely to be void for the excess., zh: 预先约定自动续期使总租期超过二十年的，超过部分可能被认定无效。}

  - id: long_sublease
    title: {en: A sublease may outlast the lease, zh: 转租期限可能超过剩余租期}
    law: [cc-717]
    find: 转租 ~ 期限 ~ (不受|可 [以] 超过|可 [以] 长于)
    reason: {en: The excess does not bind the head landlord unless it agrees., zh: 转租期限超过剩余租期的部分，除另有约定外对出租人不具有约束力。}

  - id: fair_wear
    title: {en: The tenant pays for fair wear, zh: 承租人须赔偿正常损耗}
    law: [cc-710, cc-729]
    find: ((正常|自然|合理) ~ (损耗|磨损|老化|折旧)|不可抗力|(何种|任何) 原因) & (毁损|灭失|损坏|损耗|磨损) & (赔偿|恢复原状)
    unless: (除|不 (承担|负|予|需)|无需|互不|免)
    favours: we.lessor
    reason: {en: By law a tenant is not liable for proper use or for loss that is not its fault., zh: 按约使用产生的损耗及不可归责于承租人的毁损，承租人依法不负赔偿责任。}

  - id: mortgage_ends_lease
    title: {en: The property is or may be mortgaged, zh: 租赁物抵押对承租人的影响}
    law: [cc-405, cc-725]
    find: (已 [经] [设定|设立|办理] 抵押|{may} ~ 抵押|抵押权 ~ 实现)
    unless: (不影响|未设|不得)
    favours: we.lessor
    reason: {en: A lease survives enforcement only if it began before the mortgage., zh: 只有先出租并交付、后设立抵押的，租赁关系才不受抵押权影响；否则承租人可能被要求腾退。}

  - id: rent_dates
    title: {en: No time for paying rent, zh: 未约定租金支付期限}
    law: [cc-721]
    severity: low
    at: rent
    lacks: |
      (日前|{period}|{date}|按 (月|季|年)|每 (月|季|年)|一次性|提前) ~ (付|交|缴)
      押 # 付 | (支付|付款) (方式|时间|周期) | rent ... (due|payable|pay*)
    reason: {en: Rent would fall due only at the end of each year or of the term., zh: 支付期限不明的，租金在每满一年或租期届满时才须支付。}

  - id: no_subletting_clause
    title: {en: Nothing on subletting, zh: 未约定转租}
    law: [cc-716, cc-718]
    severity: low
    lacks: (转租|转借|sublet*|subleas*|underlet*|assign*)
    reason: {en: "Subletting then needs consent, which six months of silence implies.", zh: 未约定的，转租须经出租人同意；出租人知情后六个月内未提异议的视为同意。}

  - id: no_use_clause
    title: {en: The permitted use is not stated, zh: 未约定租赁用途}
    law: [cc-704]
    severity: low
    lacks: (用途|用于|用作|作为 ~ 使用|居住|办公|经营|use)
    reason: {en: It is hard to say when the property is unfit or misused., zh: 用途不明，难以判断租赁物是否适租或被不当使用。}

  - id: no_handover_clause
    title: {en: Nothing on handing back, zh: 未约定租赁物的返还}
    law: [cc-733, cc-734]
    severity: low
    lacks: (期满|届满|到期|终止|退租) ... (返还|交还|归还|腾退|搬|续租|恢复|收回) | (surrender|vacate|yield up|return*)
    reason: {en: "The state in which it is returned, and what follows holding over, are left open.", zh: 未约定返还的时间、状态及续租安排，期满后继续使用将转为不定期租赁。}

  - id: penalty_in_rent
    title: {en: A penalty of many months' rent, zh: 违约金相当于多个月租金}
    law: [cc-585]
    find: ({period} [的] 租金|月租金 [的] {times}) & 违约金
    when: COALESCE(period.months, times) > max_penalty_months
    reason: {en: "The penalty equals {COALESCE(period.months, times)} months' rent, and may be cut as excessive.", zh: "违约金相当于 {COALESCE(period.months, times)} 个月租金，可能因过分高于损失而被调减。"}
    preferred: {en: Two months' rent., zh: 违约金为两个月租金。}

  - id: penalty_in_years
    title: {en: A penalty of a year's rent or more, zh: 违约金达一年租金以上}
    law: [cc-585]
    find: (全年|年度|年|全部|总) 租金 [总额] [的] ({times}|作为|的违约金) & 违约金
    reason: {en: "The landlord can let again, so this may be cut as excessive.", zh: 出租人可另行出租，该数额可能因过分高于损失而被调减。}
    preferred: {en: Two months' rent., zh: 违约金为两个月租金。}
