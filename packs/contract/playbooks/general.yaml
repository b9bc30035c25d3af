# Rules and positions for contracts of every type but labour. docs/playbooks.md explains the format.
types: [sale, service, lease, loan, nda, licence, other]

terms:
  max_deposit_share: 0.20
  max_penalty_share: 0.30
  # A daily 0.05% is 18.25% a year, and common. A daily 0.1% is 36.5%.
  max_yearly_penalty: 0.24
  max_penalty_ratio: 2
  large_penalty: 500000
  max_payment_days: 60
  earnest_money:
    read: COALESCE(amount, percent.share * price)
    find: &deposit |
      ({amount}|{percent} [即|计|共计] [人民币] [{amount}]) [作为|的|为|as] [本合同|合同|履约] {deposit}
      {deposit} ~ ({amount}|{percent})
    unless: (双倍|{times})
  earnest_share:
    read: percent.share
    find: *deposit
  immovable: {find: ((房屋|商铺|厂房|写字楼|场地) 租赁 (合同|协议)|施工 (合同|协议))}
  penalty_stated:
    find: "{penalty} & ({percent}|{amount}|{times}|{period})"
  carriage: {find: (承运人|运输合同)}
  freight:
    read: amount
    find: (运费|运输费) [用] [共计|合计|总计|为|是] [人民币] {amount} &! (每|单价)
  monthly_rent:
    read: amount
    find: (月租金|每月租金) [标准] [为] [人民币] {amount} &! 平方米
  # What the contract is worth, where it states no total.
  implied_price: CASE WHEN type = 'lease' THEN monthly_rent * term_months WHEN type <> 'sale' AND carriage THEN freight END
  late_payment_rate:
    read: percent.yearly
    find: ({late} .. (付款|支付|付清|缴纳|交纳)|(付款|支付) {late}) !{penalty} ... {percent} & {penalty}
  late_delivery_rate:
    read: percent.yearly
    find: ({late} .. (交货|交付|供货|完工|完成|发货|交房)|(交货|交付|工期) {late}) ... {percent} & {penalty}

rules:
  # Limits that the law sets

  - id: deposit_cap
    title: {en: Earnest money above 20% of the price, zh: 定金超过合同标的额的20%}
    basis: law
    law: [cc-586]
    severity: high
    at: earnest_money
    about: "{deposit} & ({amount}|{percent})"
    applies: price IS NOT NULL OR (earnest_share IS NULL AND implied_price IS NULL)
    when: earnest_money > price * max_deposit_share
    also: [price]
    reason:
      en: >-
        The earnest money (定金) of {earnest_money:amount} is {earnest_money / price:percent} of the price of {price:amount}.
        The limit is {price * max_deposit_share:amount}; the excess of {earnest_money - price * max_deposit_share:amount}
        is neither forfeited nor returned twofold.
      zh: 定金 {earnest_money:amount} 元，占合同标的额 {price:amount} 元的 {earnest_money / price:percent}。法定上限为 {price * max_deposit_share:amount} 元，超出的 {earnest_money - price * max_deposit_share:amount} 元不产生定金效力。
    reason_if_pass:
      en: The earnest money of {earnest_money:amount} is within 20% of {price:amount}.
      zh: 定金 {earnest_money:amount} 元未超过合同标的额 {price:amount} 元的 20%。
    preferred: &excess
      en: Any part of the earnest money above 20% of the price is an advance payment.
      zh: 定金中超过合同总价20%的部分作为预付款，不适用定金罚则。
    edit: append

  - id: deposit_share
    title: {en: Earnest money above 20% of the price, zh: 定金比例超过20%}
    basis: law
    law: [cc-586]
    severity: high
    at: earnest_share
    applies: price IS NULL
    when: earnest_share > max_deposit_share
    reason:
      en: The earnest money (定金) is {earnest_share:percent} of the price. What exceeds 20% has no effect as earnest money.
      zh: 定金为合同标的额的 {earnest_share:percent}，超过 20% 的部分不产生定金效力。
    preferred: *excess
    edit: append

  - id: deposit_over_fees
    title: {en: Earnest money above 20% of the rent or freight, zh: 定金超过租金或运费总额的20%}
    basis: law
    law: [cc-586]
    severity: high
    at: earnest_money
    applies: price IS NULL AND earnest_share IS NULL AND implied_price IS NOT NULL
    when: earnest_money > implied_price * max_deposit_share
    also: [freight, monthly_rent]
    reason:
      en: The earnest money (定金) of {earnest_money:amount} is {earnest_money / implied_price:percent} of the {implied_price:amount} payable in all. What exceeds 20% has no effect as earnest money.
      zh: 定金 {earnest_money:amount} 元，占应付总额 {implied_price:amount} 元的 {earnest_money / implied_price:percent}，超过 20% 的部分不产生定金效力。
    preferred: *excess
    edit: append

  - id: deposit_and_penalty
    title: {en: Earnest money and a penalty cannot both be claimed, zh: 定金罚则与违约金不能并用}
    basis: law
    law: [cc-588]
    find: |
      ((没收|双倍返还|不予退还|不予返还) .. {deposit}|{deposit} .. (不予退还|不予返还|不退|没收)) ... (并|同时|还|另|且) ... 违约金
      违约金 ... (并|同时|且) .. ((没收|双倍返还) .. {deposit}|{deposit} .. (不予退还|不予返还|不退))
      {deposit} .. 违约金 .. (同时适用|并用|一并适用|同时主张|并行)
      (除|既) ~ {deposit} ... (还|又|仍|另) ~ 违约金
      (除|既) ~ 违约金 ... (还|又|仍|另) ~ (没收|双倍返还) ~ {deposit}
    unless: (选择|择一|不得同时|不能同时|或)
    reason:
      en: The injured party must choose between the earnest money and the penalty for one breach. This clause gives both.
      zh: 对同一违约行为，守约方只能在定金与违约金之间选择其一，本条约定二者并用。
    preferred: {en: The injured party may choose either the earnest money or the penalty., zh: 守约方可以选择适用定金条款或者违约金条款。}

  - id: injury_excluded
    title: {en: Liability for personal injury cannot be excluded, zh: 免除人身损害责任的条款无效}
    basis: law
    law: [cc-506]
    severity: high
    find: |
      (人身 (伤害|损害|伤亡|损伤|安全|意外|[及|和|或|与] 财产)|伤亡|死亡|伤残|受伤|人员 伤害) & ({not_liable}|由 {party} 自行 (承担|负责)|自负)
      {not_liable_en} ... (personal injury|bodily injury|death)
    unless: |
      (除外|不适用|不免除|不影响|不得免除|不限制|其 (员工|人员|工作人员)|nothing|except*|other than|save)
      ((自身|自己|个人) (原因|过错|行为|疾病|疏忽)|因 {party} [的] (原因|过错|使用不当|操作不当|违规)|{party} [的] (过错|原因) (造成|导致)) &! {regardless}
      ({party} (违反|违章|违规)|不可抗力|非因 {party}) &! ({regardless}|包括)
    reason:
      en: A clause that frees a party from liability for injuring the other is void, whatever was agreed.
      zh: 造成对方人身损害的免责条款无效，不因双方约定而免除。
    preferred: &no_exclusion
      en: Nothing in this contract excludes liability for personal injury, or for loss of property caused wilfully or by gross negligence.
      zh: 但造成对方人身损害，或者因故意、重大过失造成对方财产损失的，不免除责任。
    edit: append

  - id: gross_fault_excluded
    title: {en: Liability for wilful or grossly negligent damage cannot be excluded, zh: 免除故意或重大过失责任的条款无效}
    basis: law
    law: [cc-506]
    severity: high
    find: |
      ({regardless}|包括) ~ (故意|重大过失|过错) & {not_liable}
      (故意|重大过失) ~ (损失|损害) ... {not_liable} &! (非因|非 ~ 故意|没有 ~ 故意|无故意|因 {party} [的] (故意|重大过失)|由 {party} [负责|承担] 赔偿|应 [当] ~ 赔偿)
      (任何 (原因|情况|情形)|何种原因) ~ (损失|损害|损坏) & {not_liable}
      (在任何情况下|无论何种原因) ... {need_not} 承担任何 [赔偿] 责任
      {not_liable_en} ... (even if|including|whether) .. (gross negligence|wilful|willful)
      (故意|重大过失) ... (亦|也|仍) {not_liable} &! (非因|没有 ~ 故意|无故意)
    unless: (除外|除非|除 ... 外|不可抗力|间接|except*|nothing|不适用|不在此限|不受 ~ 限制|{must_not} ~ (免除|免责))
    reason:
      en: The exclusion reaches damage done wilfully or by gross negligence, and is void to that extent.
      zh: 该免责条款涵盖因故意或者重大过失造成的财产损失，此部分无效。
    preferred: *no_exclusion
    edit: append

  - id: limitation_changed
    title: {en: The limitation period cannot be changed or waived, zh: 诉讼时效不得约定变更或预先放弃}
    basis: law
    law: [cc-197, cc-188]
    severity: high
    find: |
      诉讼时效 ~ {period}
      (放弃|不受|不得 (主张|援引|提出|以)) ~ (诉讼时效|时效 (抗辩|利益))
      {period} [之] 内 ~ (起诉|提起诉讼) ... (丧失|放弃|不得再|无权)
      (action|claim|suit|proceeding*) ... (brought|commenced) .. (more than|within|later than) {period}
      {period} [之] 内 ~ (起诉|提起诉讼|申请仲裁) ... (逾期|否则|过期) ~ (不得|不予|不再|失效)
      (永不|不再|承诺不|同意不) ~ 诉讼时效
    unless: (保证期间|担保期间|不服|不 (视为|构成|影响))
    when: period.months IS NULL OR period.months <> 36
    reason:
      en: The period for suing, generally three years, is set by law. An agreement to change it, or to waive it in advance, is void.
      zh: 诉讼时效期间（一般为三年）由法律规定，当事人约定延长、缩短或者预先放弃时效利益的，均属无效。
    preferred: {en: Limitation periods are as the law provides., zh: 诉讼时效依照法律规定执行。}
    edit: sentence

  - id: arbitration_or_court
    title: {en: A choice between arbitration and court voids the arbitration clause, zh: 或裁或审的仲裁约定无效}
    basis: law
    law: [spc-arbitration-7, al-27]
    severity: high
    find: |
      仲裁 .. (或|也可|亦可|又可) ... (法院|起诉|诉讼)
      (法院|起诉|诉讼) .. (或|也可|亦可|又可) ... 仲裁
      (arbitration ... or .. (court|courts|litigation)|(court|courts|litigation) .. or .. arbitration) & (may|either) & (dispute|disputes)
    unless: (种方式|下列|以下|任选|选择一|二选一|仲裁费|诉讼费|律师费|保全|期间|过程中|文书|送达|裁决|判决|涉及|发生重大|劳动|程序|injunct*|interim|败诉|胜诉|继续履行|费用|(诉讼|仲裁) 中)
    near: (争议|纠纷|dispute*)
    reason:
      en: A clause that allows either arbitration or a suit is not a valid arbitration agreement, unless one party starts an arbitration and the other does not object in time.
      zh: 约定既可仲裁也可起诉的，仲裁协议无效（一方申请仲裁而另一方未按期提出异议的除外），应只选其一。
    preferred: {en: "Choose one: a named arbitration institution, or a competent court.", zh: 在确定的一家仲裁机构与有管辖权的人民法院之间择一约定。}

  - id: arbitration_unclear
    title: {en: No single arbitration institution is chosen, zh: 仲裁机构约定不明}
    basis: law
    law: [al-27, al-29, spc-arbitration-5]
    find: |
      (仲裁委员会|仲裁院|仲裁中心) .. 或 ~ (仲裁委员会|仲裁院|仲裁中心)
      (当地|有关|相关|相应|任一|任何|有管辖权|守约方所在地) [的] 仲裁 (机构|委员会|部门|机关)
      (提交|申请|通过) 仲裁 [方式] [解决|处理] $ &! (仲裁 (委|院|中心)|贸仲)
    unless: (种方式|劳动|或 ~ (法院|起诉))
    unless_near: (种方式|下列|以下)
    reason:
      en: An arbitration agreement must settle on one institution. If it does not, and the parties cannot later agree, it is void.
      zh: 仲裁协议应当选定一家仲裁机构。约定不明或者约定两家以上，且事后不能达成补充协议的，仲裁协议无效。
    preferred: {en: Name one arbitration institution in full., zh: 写明一家仲裁机构的全称。}

  - id: appeal_from_arbitration
    title: {en: An award is final, zh: 仲裁实行一裁终局}
    basis: law
    law: [al-10]
    find: (仲裁|裁决) ~ 不服 ... (法院|起诉|上诉)
    unless: (劳动|撤销)
    reason:
      en: A party that dislikes an award cannot take the dispute to court. The clause invites a challenge to the whole arbitration agreement.
      zh: 仲裁一裁终局，不服裁决不能就同一纠纷再起诉；该约定还可能引起仲裁协议效力之争。

  - id: right_to_sue
    title: {en: The right to sue is given up, zh: 排除一方的诉权}
    law: [cc-497]
    severity: high
    find: ({must_not}|放弃) ~ (提起诉讼|起诉|诉权|诉讼权利|申请仲裁|投诉|举报)
    unless: (仲裁 (委员会|裁决)|协商期|之前|保证人|报复|阻挠|阻止|妨碍|限制|终局|不影响)
    reason:
      en: A promise not to sue or complain at all is unlikely to bind, and as a standard term it is void for removing a main right.
      zh: 预先排除起诉、仲裁或投诉权利的约定难以获得支持；如属格式条款，因排除对方主要权利而无效。
    preferred: {en: Delete the waiver., zh: 删除该项弃权约定。}

  - id: court_level
    title: {en: The parties cannot choose the level of court, zh: 协议管辖不得违反级别管辖}
    law: [cpl-35]
    find: (最高|高级|中级) 人民法院 ~ (管辖|起诉|诉讼)
    reason:
      en: The choice holds only if the dispute happens to belong at that level. Name a place instead.
      zh: 约定由特定级别的法院管辖，仅在争议本应由该级法院受理时有效，宜只约定地点。

  - id: land_forum
    title: {en: Disputes over buildings belong where they stand, zh: 协议管辖可能违反不动产专属管辖}
    law: [cpl-35]
    applies: prc AND immovable
    find: ({party}|原告|被告|守约方|签订) [的] (所在地|住所地|注册地|地) ~ 法院
    reason:
      en: Suits over the lease of a building or over construction work belong to the court where the property is. The choice holds only if it is that court.
      zh: 房屋租赁、建设工程施工合同纠纷由不动产所在地法院专属管辖；所选法院不是该地法院的，约定无效。
    preferred: {en: Disputes go to the court where the property is., zh: 争议由不动产所在地人民法院管辖。}

  - id: unconnected_forum
    title: {en: The court is uncertain or unconnected, zh: 管辖法院约定不明或与争议无实际联系}
    law: [cpl-35]
    find: |
      (任何|任一|任意) [一家|一个|地方|地] [的] [人民] 法院
      {party} [单方] (指定|选定|选择) 的 ~ 法院
      (守约方|违约方) (所在地|住所地) ~ 法院
      (无关|(无|没有) [任何|实际] (联系|关联)) ~ 法院
    reason: {en: A choice of court must identify a place with a real link to the dispute., zh: 协议管辖应指向与争议有实际联系且起诉时能够确定的法院，否则按法定管辖处理。}

  - id: repealed_law
    title: {en: A repealed statute is cited, zh: 引用了已废止的法律}
    basis: drafting
    law: [cc-1260]
    find: (中华人民共和国|依据|根据|依照|按照|适用) (合同法|担保法|物权法|民法通则|民法总则|侵权责任法|经济合同法)
    applies: signed >= DATE '2021-01-01'
    reason:
      en: This statute ceased to have effect when the Civil Code came into force on 1 January 2021.
      zh: 该法已于 2021 年 1 月 1 日《民法典》施行时废止，应改为引用《中华人民共和国民法典》。

  - id: pay_when_paid
    title: {en: Payment waits for a third party, zh: 以第三方付款为付款条件}
    law: [sme-9]
    find: |
      (收到|取得) ~ (业主|第三方|最终用户|最终客户|建设单位|上游|下游|客户) ~ (款|付款|资金) ~ (后|为前提|为条件) & {pay}
      (业主|第三方|最终用户|建设单位) ~ (付款|支付|回款) ~ (为前提|为条件|同比例)
      背靠背
      (only|condition*) .. (after|when|upon|on) ... receiv* payment from
      (待|等|在) {party} ~ (收回|收到|取得|回笼) ~ (货款|回款|资金|拨款) ~ 后 ~ {pay}
      (待|等) ~ (转售|售出|回款|融资|资金到位|财政拨款) ~ 后 ~ {pay}
    favours: we.paying
    reason:
      en: The supplier bears the risk of someone else's default. In the PRC, a large company may not impose this on a small or medium one.
      zh: 该“背靠背”条款将第三方不付款的风险转嫁给收款方；大型企业不得对中小企业作此约定。
    preferred: {en: Payment falls due within 60 days of delivery whether or not any third party has paid., zh: 款项应于交付之日起60日内支付，不以第三方付款为条件。}

  - id: payment_period
    title: {en: A long time to pay, zh: 付款期限过长}
    law: [sme-9]
    find: |
      (验收|交付|交货|发票) ~ {period} [之] 内 ~ (支付|付清|付款)
      (pay|paid|payable|due) .. within {period} ... invoice
    unless: (质保|保修|保证金)
    when: period.days > max_payment_days
    favours: we.paying
    reason:
      en: Payment takes {period.text}. In the PRC, public bodies must pay small and medium suppliers within 60 days at most, and large companies within 60 unless a longer period is reasonable.
      zh: 付款期限为{period.text}。对中小企业，机关、事业单位的付款期限最长不得超过 60 日，大型企业原则上也应在 60 日内支付。
    preferred: {en: Payment within 30 days., zh: 30日内付款。}
    fallback: {en: 60 days., zh: 60日内付款。}

  # Penalties. A court compares them with the loss, which is not known yet, so none of these is law.

  - id: penalty_share
    title: {en: A high penalty, zh: 违约金比例过高}
    law: [cc-585, spc-contract-65]
    find: |
      ({percent}|{amount}|{times}) [的] [标准|比例|金额] [向 ..] [支付|承担|作为|计算|计收|赔偿|as] [的] {penalty}
      {penalty} [金额|标准|数额|比例] (为|按|是|of|equal to) ~ ({percent}|{amount}|{times})
      {penalty} [人民币] {amount}
    unless: ({prime}|租金 [的] {times})
    applies: type <> 'loan'
    when: >-
      percent.yearly IS NULL AND COALESCE(percent.share, amount / price, times, 0) > max_penalty_share
    reason:
      en: The penalty is {COALESCE(percent.share, amount / price, times):percent} of its base. A PRC court may cut one that exceeds the loss by more than 30%, and common-law courts do not enforce a penalty.
      zh: 违约金达计算基数的 {COALESCE(percent.share, amount / price, times):percent}。违约金超过实际损失 30% 的，一般可被认定为过分高于损失而请求调减。
    preferred: {en: The penalty is at most 20% of the price., zh: 违约金不超过合同总价的20%。}
    fallback: {en: 30% of the price., zh: 合同总价的30%。}

  - id: flat_penalty
    title: {en: A large fixed penalty, zh: 固定违约金数额较大}
    law: [cc-585]
    find: "{penalty} ~ {amount} | {amount} [的|作为] {penalty}"
    applies: price IS NULL AND type NOT IN ('loan', 'nda')
    when: amount >= large_penalty
    reason: {en: "{amount:amount} is due whatever the loss. The contract states no total to compare it with.", zh: "违约金 {amount:amount} 元不与损失挂钩；合同未写明总价，应核对其是否过分高于可能的损失。"}
    preferred: {en: Damages are the loss actually caused., zh: 按实际损失赔偿。}

  - id: penalty_rate
    title: {en: A high running penalty, zh: 按日或按月计算的违约金过高}
    law: [cc-585, spc-contract-65]
    find: "{percent} & ({penalty}|{late} ... (利息|赔偿|罚款)|(late|overdue|past due) ... interest|interest ... (late|overdue|past due))"
    applies: type <> 'loan'
    when: COALESCE(percent.yearly, 0) > max_yearly_penalty
    reason:
      en: "{percent.text} comes to {percent.yearly:percent} a year, far above the usual loss from delay. Expect a court to reduce it."
      zh: 按{percent.text}计算，折合年化 {percent.yearly:percent}，明显高于迟延通常造成的损失，可能被法院或仲裁机构调减。
    preferred: {en: "0.03% of the overdue amount a day, up to 10% of it in all.", zh: 每日按逾期金额的万分之三计算，累计不超过逾期金额的10%。}
    fallback: {en: "0.05% a day, up to 20%.", zh: 每日万分之五，累计不超过20%。}

  - id: penalty_asymmetry
    title: {en: The two sides' penalties are unequal, zh: 双方违约责任不对等}
    law: [cc-496, cc-585]
    at: late_payment_rate
    applies: late_delivery_rate IS NOT NULL
    when: GREATEST(late_payment_rate, late_delivery_rate) > max_penalty_ratio * LEAST(late_payment_rate, late_delivery_rate)
    favours: we.paying = (late_delivery_rate > late_payment_rate)
    also: [late_delivery_rate]
    reason:
      en: Late payment costs {late_payment_rate:percent} a year, and late delivery {late_delivery_rate:percent}.
      zh: 逾期付款违约金折合年化 {late_payment_rate:percent}，逾期交付违约金折合年化 {late_delivery_rate:percent}，双方责任明显不对等。
    preferred: {en: The same rate applies to both parties., zh: 双方逾期违约金适用同一标准。}

  - id: penalty_not_adjustable
    title: {en: The right to have a penalty adjusted is waived, zh: 约定违约金不得调整}
    law: [cc-585]
    find: ({must_not}|放弃) ~ (调整|调减|减少|降低|过高) & 违约金
    reason:
      en: Courts adjust an excessive penalty despite such a waiver. Do not rely on it.
      zh: 法律赋予当事人请求调整过高违约金的权利，预先放弃的约定通常不被支持。

  - id: earnest_misspelt
    title: {en: 订金 is not earnest money, zh: “订金”不具有定金效力}
    basis: drafting
    law: [spc-contract-67]
    find: 订金
    group: contract
    reason:
      en: 订金 is only an advance, unless the contract gives it the nature of earnest money (定金). Say which is meant.
      zh: “订金”未约定定金性质的，不适用定金罚则。应明确其为定金还是预付款。

  - id: penalty_on_top
    title: {en: A penalty on top of full damages, zh: 违约金与全部损失赔偿叠加}
    law: [cc-585, cc-584]
    severity: low
    find: 违约金 ... (并|还|另|同时|此外) ~ 赔偿 ~ (全部|一切|所有) ~ 损失
    unless: (不足|超过|超出)
    reason: {en: "A penalty stands for the loss. Claiming both in full invites a reduction.", zh: 违约金以补偿损失为主，与全部损失叠加主张时可能被调减。}
    preferred: {en: Damages are due only for loss that the penalty does not cover., zh: 违约金不足以弥补损失的，就不足部分予以赔偿。}

  # Terms left open

  - id: left_open
    last_resort: true
    title: {en: A main term is left to be agreed, zh: 主要条款留待另行确定}
    law: [cc-510, cc-511]
    find: |
      (价款|价格|单价|报酬|酬金|服务费|费用 (标准|金额)|租金|数量|工期|(付款|支付|完成|交付|履行) (时间|期限|方式|日期)|(服务|工作) (内容|范围)|(验收|质量|技术) (标准|要求|指标)|佣金|运费|许可费|使用费|(租赁|委托|服务|合同) 期限|功能|需求) ... {undecided}
      (price|fees|scope) .. to be (agreed|determined|negotiated)
    unless: (续|期满|变更|调整|新增|额外|超出|未尽|其他|增加)
    reason:
      en: If the parties do not agree later, custom and the law's default rules fill the gap.
      zh: 该主要条款尚未确定，事后不能达成补充协议的，只能按交易习惯或法定规则补缺。
    preferred: {en: Settle it before signing., zh: 签署前予以明确。}

  - id: vague_time
    title: {en: No definite time for performance, zh: 履行期限约定不明}
    law: [cc-511]
    find: (尽快|尽早|适时|适当 (时间|时候)|合理 (时间|期限) 内|资金 (到位|充裕|宽裕) (后|时)|视 ~ 情况|择期|择机) ~ (完成|完工|竣工|上线|运抵|送达目的地|支付|付款|付清|结算|结清|交房|开工)
    unless: ({date}|{period}|不可抗力|催告)
    reason: {en: "With no date, it is hard to show that anyone is late.", zh: 没有确定的期限，难以认定逾期并追究违约责任。}
    preferred: {en: State a date or a number of days., zh: 写明具体日期或天数。}

  # One-sided terms

  - id: third_party_excuse
    title: {en: A third party's default excuses a party, zh: 以第三人原因免除违约责任}
    law: [cc-593]
    applies: type <> 'sale'
    find: |
      (分包|转包|转委托|第三方|第三人|其他 (公司|单位)|实际承运) ... (直接向 ~ (主张|索赔|追偿)|自行向 ~ (主张|索赔|追偿))
      (因|由于) ~ (第三方|第三人|分包|上游|合作 (单位|方|伙伴)|供货|外包|其他单位|履行辅助) ... ({not_liable}|不 (视为|构成|属于) ~ 违约)
    unless: (不可抗力|指定|双方)
    favours: party.ours
    reason: {en: A party normally answers for a breach that its own suppliers or others cause., zh: 因第三人的原因违约的，当事人本应向对方承担违约责任，再向第三人追偿。}

  - id: breach_unpunished
    title: {en: One party's delay costs nothing, zh: 一方违约不承担责任}
    law: [cc-497, cc-577]
    find: |
      {party} {late} ... ({need_not} (承担|支付) [任何] (违约|责任|赔偿)|不视为违约|不构成违约)
      {party} 违约 ... ((仅|只) [需|须] ~ (退还|返还)|{need_not} 承担 ~ 责任)
    unless: (不可抗力|原因|导致|顺延|未超过|以内|宽限)
    favours: party.ours
    reason: {en: Nothing holds this party to its dates., zh: 该方迟延履行却无须承担责任，双方权利义务失衡。}
    preferred: {en: Both parties bear the same liability for delay., zh: 双方就迟延履行承担对等的违约责任。}

  - id: silence_is_consent
    title: {en: One party's word or the other's silence settles matters, zh: 以一方认定为准或以沉默视为同意}
    law: [cc-497]
    severity: low
    find: |
      (是否违约|争议) ~ 以 {party} ~ (认定|确定|核算|计算|意见) ~ 为准
      (变更|调整|修改) ... 未 ~ 异议 .. 视为 (同意|接受)
    reason: {en: The other party has no real say., zh: 另一方缺少实质的确认或异议机会。}

  - id: oral_change
    title: {en: The contract can be changed by word of mouth, zh: 允许口头变更合同}
    law: [cc-544]
    severity: low
    find: 口头 ~ (变更|约定|协议|承诺|通知) ~ (有效|效力|为准|即可) | {may} ~ 口头 ~ (变更|解除|修改)
    unless: (无效|不具|不得|不发生|取代)
    reason: {en: "An oral change is hard to prove, and an unclear one counts as none.", zh: 口头变更难以举证，变更内容不明确的推定为未变更。}

  - id: hardship_excluded
    title: {en: Relief for changed circumstances is excluded, zh: 排除情势变更}
    law: [cc-533]
    severity: low
    find: ({must_not}|放弃|不适用) ~ 情势变更
    reason: {en: A party stays bound after an unforeseeable change that makes performance plainly unfair., zh: 合同基础发生无法预见的重大变化时，一方仍不得请求调整；此类预先排除的效力存疑。}

  - id: evasion
    title: {en: A sham term to avoid tax or regulation, zh: 以虚假约定规避税费或监管}
    severity: high
    find: (阴阳合同|虚开|逃税|避税|少缴 ~ 税|规避 ~ (税|监管)|仅 (用于|供) ~ (备案|报税|过户) ... 实际|回扣|好处费)
    unless: ({must_not}|不 (存在|给予|提供|收)|廉洁|贿赂|如|若|保证|承诺|如实|责任由)
    reason: {en: Such a term is likely to be void and may be an offence., zh: 此类约定可能因虚假意思表示或违法而无效，并带来行政或刑事责任。}

  - id: blanket_exclusion
    title: {en: One party is freed from all liability, zh: 单方免除全部责任}
    law: [cc-497, cc-506]
    find: |
      {subject} ~ ((不|无需|无须) 承担任何 ~ 责任|概不 (负责|赔偿)|不负任何 ~ 责任|不承担 [违约|赔偿] 责任)
      {party} (shall|will) (have no liability whatsoever|not be liable for any (loss|damage|damages) whatsoever)
      (任何|一切|所有|全部) ~ (损失|后果|责任|纠纷|风险) ... (与 {party} 无关|{party} {need_not} (承担|负责|赔偿))
    unless: (不可抗力|人身|故意|{either}|因 {party} ~ (原因|过错|不当|违|未)|由于 {party}|非因|人为|擅自|否则|解除|终止|瑕疵|质量|force majeure)
    favours: party.ours
    reason:
      en: "{party.name} bears no liability here, whatever its fault. As a standard term that may be void."
      zh: 本条不区分过错，免除{party.name}的责任。如属格式条款，不合理地免除己方责任的约定无效。
    preferred: {en: Each party is liable for loss that it causes., zh: 各方对因自身原因造成的损失依法承担责任。}
    refused: {en: Any exclusion for wilful or grossly negligent acts., zh: 免除故意或重大过失的责任。}

  - id: liable_without_fault
    title: {en: One party answers for everything, zh: 不论过错均由一方承担责任}
    law: [cc-497]
    find: |
      {regardless} ~ (原因|过错|责任|何方|哪一方) ... (均|一律|都|全部|概) 由 {party} [自行] (承担|负责|赔偿)
    unless: (维修|修缮|除 ~ 外)
    favours: NOT party.ours
    reason: {en: "{party.name} pays even for what the other party causes.", zh: "即使损失由对方造成，{party.name}也须承担，属于加重一方责任。"}
    preferred: {en: Each party is liable for loss that it causes., zh: 各方对因自身原因造成的损失依法承担责任。}

  - id: warranty_disclaimed
    title: {en: A party stands behind nothing that it supplies, zh: 对所提供的标的或信息不作保证}
    law: [cc-497, cc-509]
    applies: type IN ('service', 'lease', 'other')
    find: (不 (作|做|提供|予) ~ (保证|担保|承诺)|不 (保证|担保)|{no_duty}|{need_not} 负责) & (性能|适用性|适租|真实|准确|合法性|安全性|效果|核实|权属)
    unless: ({redress}|擅自|不当|{party} 提供的 ~ 由)
    favours: party.ours
    reason: {en: The other party pays in full and bears the risk that what it gets is unfit or untrue., zh: 标的不适用或信息不实的风险全部转给对方；如属格式条款，可能因不合理免责而无效。}

  - id: owed_regardless
    title: {en: Payment is due whatever happens, zh: 不论是否履行均须付款}
    law: [cc-497]
    find: |
      {regardless} ~ (是否|能否|与否|未能|没有) ~ (完成|提供|履行|使用|交付|达到|合格|实现) ... (均|仍|都|照) ~ {pay}
      {must_not} 以 ~ (质量|违约|瑕疵|未完成|故障) ~ 为由 ~ (拒付|拒绝 ~ {pay}|减少|扣减)
    favours: we.supplying
    reason: {en: The payer cannot withhold or reduce payment when the other party fails to perform., zh: 对方未履行或履行不符合约定时，付款方仍不得拒付或减价，其履行抗辩权被排除。}

  - id: open_ended_term
    title: {en: The term ends on an uncertain event, zh: 期限取决于不确定的事件}
    law: [cc-511]
    applies: type IN ('service', 'lease', 'licence', 'other')
    find: "{term_word} ... (至|到) ~ (结束|完工|竣工|拆迁|不再需要|停止经营|另行通知) [之日|时] (为止|止) &! (最迟|最晚|最长|不超过)"
    reason: {en: Nobody can tell when the contract ends. A lease with no clear term can be ended at any time., zh: 合同何时终止无法预先确定；租赁期限不明的，可能被视为不定期租赁而被随时解除。}
    preferred: {en: The term ends on a stated date at the latest., zh: 写明最迟的终止日期。}

  - id: token_damages
    title: {en: Damages are limited to a token, zh: 赔偿限额过低}
    law: [cc-497, cc-506, cc-584]
    find: |
      赔偿 ... (不超过|为限|最高|最多|上限) & (运费|保管费|仓储费) &! 违约金
      ({regardless}|任何情况|故意|重大过失) ... 赔偿 ... (不超过|为限|最高|最多|上限)
    unless: (除外|除 ~ 外|不适用|不受)
    reason: {en: The limit ignores the size of the loss and the degree of fault. It cannot cover wilful or grossly negligent damage., zh: 该限额不考虑实际损失和过错程度；对故意或重大过失造成的损失，限责约定无效。}
    preferred: *no_exclusion

  - id: decided_by_one
    title: {en: One party alone decides a main term, zh: 主要事项由一方单方决定}
    law: [cc-497, cc-511]
    find: |
      (价款|价格|费用|报酬|佣金|金额|数额|租金|标准|期限|时间|范围) ... (由|以) {party} (单方|自行|全权|酌情|最终) [面] (确定|决定|认定|核定|制定|核算)
      (价格|权限|范围|标准|金额) ~ 由 {party} [自行] (定|把握|掌握|说了算) $
      (价款|价格|费用|费|报酬|佣金|金额|租金|利率) ~ 由 {party} (根据|视|按|依) ~ (确定|决定|调整|核定) &! (双方|附件|约定|政府|实际用量)
      {party} [应|可|可以] ~ 认为 (合适|适当|适宜|满意|必要) & ({pay}|交付|验收|退还|解除|调整)
      (数额|金额|数量|工作量|工程量|费用|结算|结果|损失) ... 以 {party} [的|单方] ~ (核算|认定|统计|记录|核定|检测|计算|确定) [的] [结果|数据|数额] 为准 &! (双方|异议)
    favours: party.ours
    reason: {en: The other party cannot tell what it will owe or receive., zh: 该事项没有客观标准，另一方的权利义务无法预见。}
    preferred: {en: Both parties confirm this in writing., zh: 该事项由双方书面确认。}

  - id: unlawful_purpose
    title: {en: The contract calls for something unlawful, zh: 约定内容可能违反强制性规定或公序良俗}
    law: [cc-153]
    find: (刷单|刷量|虚假 (宣传|交易|评价|好评)|伪造|疏通 [..] 关系|打点|围标|串标|确保 ~ 中标|盗版|破解版|无证 (经营|上岗|驾驶)|(未取得|没有|尚无|不具备|无需办理|无须办理) ~ (许可证|经营资质|营运证|执业资格))
    unless: ({must_not}|如|若|保证|承诺|发现|否则|解除|违约|赔偿|不存在|的 $)
    reason: {en: A term against a mandatory rule or public order is void. Check the licences and the purpose., zh: 违反强制性规定或违背公序良俗的约定无效，应核实所需资质及交易目的。}

  - id: terms_unexplained
    title: {en: Standard terms are taken as explained, zh: 免除格式条款的提示说明义务}
    law: [cc-496]
    find: ({need_not}|没有义务|无义务) ~ (提示|说明) & (格式条款|免责条款)
    reason: {en: A material standard term that was not pointed out may be no part of the contract., zh: 提供方未提示、说明与对方有重大利害关系的格式条款的，对方可主张其不成为合同内容。}

  - id: one_sided_termination
    title: {en: One party may terminate at will, zh: 单方任意解除权}
    law: [cc-497, cc-562]
    find: |
      {subject} ~ {at_will} ~ (解除|终止|收回) & {may}
      {party} {may} [根据 ~] 单方 [面] (解除|终止) ... ({need_not} (承担|赔偿|补偿|说明)|不承担)
      {party} {may} .. terminate ... (at any time|for convenience|for any reason|without cause|sole discretion)
      {subject} (享有|拥有|保留) ~ (任意|单方|随时) ~ (解除|终止) [..] 权
      {party} {may} ~ (根据|视|因) [其|自身] ~ (需要|情况|安排) ~ (解除|终止|收回)
      {party} ~ (自身|经营|业务|自用) ~ (需要|调整|原因) .. {may} ~ (解除|终止|收回)
      {party} {may} [单方] 提前 (解除|终止|收回) ... (不 (构成|视为) 违约|{need_not} (承担|赔偿|补偿))
    unless: ({either}|{if_at_fault}|危及|for cause|breach*|default*|fail*|insolv*|bankrupt*|if|in the event)
    favours: party.ours
    reason:
      en: "{party.name} can end the contract without cause, and this clause gives the other party no such right."
      zh: "{party.name}无需理由即可解除合同，而本条未赋予另一方对等的权利，合同的稳定性和已投入的成本缺乏保障。"
    preferred: {en: "Either party may terminate on 30 days' written notice, and shall make good the loss that this causes.", zh: 任何一方提前解除合同的，应提前30日书面通知对方，并赔偿对方因此受到的损失。}
    fallback: {en: "Keep it one-sided, with 60 days' notice and payment for work done and costs committed.", zh: 保留单方解除权，但须提前60日通知，并结清已履行部分及已发生的费用。}
    refused: {en: Termination with no notice and no payment., zh: 不经通知且不予补偿的解除。}

  - id: one_sided_change
    title: {en: One party may change the terms, zh: 单方变更合同}
    law: [cc-543, cc-497]
    find: |
      {party} {may} ... (单方|随时|自行|根据 ~ (情况|需要|行情|变化)) ... (调整|变更|修改|提高|上调|涨) ~ (价|费|租金|利率|条款|合同|协议|规格|内容|标准)
      {party} {may} [对 ~] (调整|变更|修改|提高|上调) ~ (价|费|租金|利率|条款|协议) ... ({need_not} ~ (同意|通知)|不得 (拒绝|提出异议)|无条件)
      {party} {may} .. (amend|modify|change|increase|revise|adjust) .. (agreement|terms|price*|fees|rent|rates) ... (at any time|from time to time|sole discretion|without notice)
      {party} [对 ~] (调整|变更|修改|上调) ... ({unasked}|即对 {party} 生效) & (价|费|租金|条款|规则)
    unless: (协商一致|经 ~ 同意|双方 ~ 确认|mutual*|with .. consent)
    favours: party.ours
    reason:
      en: "{party.name} can change the price or other terms alone, so the other party does not know what it is agreeing to."
      zh: "{party.name}可以单方调整价格或其他条款，另一方的义务处于不确定状态。变更合同本应协商一致。"
    preferred: {en: Any change needs the written agreement of both parties., zh: 对本合同的任何变更，均须经双方协商一致并以书面形式作出。}
    fallback: {en: "A capped change on 60 days' notice, with a right to terminate free of charge.", zh: 限定调整幅度并提前60日通知，对方不同意的可无责解除。}

  - id: one_sided_interpretation
    title: {en: One party has the last word on meaning, zh: 单方享有最终解释权}
    law: [cc-498, cc-497]
    find: |
      解释权 ~ (归|属|由) ~ {party}
      {subject} ~ (享有|拥有|保留|具有) ~ 解释权
      由 {party} [负责] [最终] 解释
      {party} .. (sole|final) .. (right|authority) to interpret
      (理解|解释|歧义|含义) ... 以 {party} [的] (理解|解释|意见|说明) 为准
      (有利于|不利于) {party} [的] 解释 &! 格式条款提供
    favours: party.ours
    reason:
      en: A standard term is read against whoever supplied it. Reserving its interpretation does not hold.
      zh: 格式条款有两种以上解释的，应作不利于提供方的解释；“最终解释权”的约定排除对方权利，难以成立。
    preferred: {en: This contract is interpreted according to law., zh: 对本合同条款的理解有争议的，依法解释。}
    edit: sentence

  - id: remedies_waived
    title: {en: A party gives up its remedies, zh: 预先放弃主要救济权利}
    law: [cc-497, cc-563]
    find: |
      {subject} ~ {must_not} 以任何 (理由|原因) ~ (解除|退|索赔|拒付|拒绝|主张|要求|抗辩)
      {subject} ~ 放弃 ~ (一切|任何|全部|所有) ~ (抗辩|索赔|权利)
      {subject} ~ 放弃 ~ (解除权|撤销权|索赔|抗辩权)
      {subject} ~ (任何情况|任何情形) ~ {must_not} ~ (解除|终止|索赔|退)
      {regardless} ~ 违约 ... {must_not} ~ (解除|终止|索赔|拒付|中止|要求)
      {must_not} ~ (行使|主张) ~ (抗辩权|解除权|撤销权|抵销权)
      (任何|一切) (问题|瑕疵|缺陷|损失) ~ {must_not} ~ (提出|主张|要求|索赔|追究)
      {must_not} ~ 追究 ~ 责任
    unless: (先诉|视为|优先)
    favours: NOT party.ours
    reason:
      en: "{party.name} would have no remedy even for a serious breach. As a standard term that is void."
      zh: 即使对方严重违约，{party.name}也无从救济。如属格式条款，因排除对方主要权利而无效。
    preferred: {en: This does not affect any remedy for the other party's breach., zh: 但对方违约的，不影响其依法解除合同和请求赔偿的权利。}
    edit: append

  - id: duty_disclaimed
    title: {en: A party disclaims a duty that it would otherwise have, zh: 排除一方的通知、协助等义务}
    law: [cc-509, cc-497]
    find: |
      {no_duty} & (通知|告知|协助|配合|提示|说明|检验|检查|保管|交付|保障|审查|减损)
      {need_not} (出具|开具|提供) ~ (发票|收据|凭证|仓单|单据)
      {need_not} [采取] ~ 防止 ~ 扩大
      (自行决定|自主决定) 是否 ~ (告知|通知|报告|披露)
    unless: ({redress}|不可抗力|的 {party}|{late}|除 ~ 外|保密|拒绝)
    reason: {en: "Good faith requires notice, help and proper records. The other party is left without them.", zh: 通知、协助、出具凭证等是依诚信原则或法律规定应负的义务，排除后对方难以及时止损和举证。}

  - id: ends_without_demand
    title: {en: Any slip ends the contract, zh: 轻微违约或未经催告即可解除}
    law: [cc-563, cc-562]
    find: |
      (无需|无须|不经|不必|不用) [事先|另行|任何] 催告 & (解除|终止|收回)
      (任何|任一|任意) [一] (违约|条款|约定|义务|项) ... {may} ~ (解除|终止) &! ({either}|催告|下列|以下|情形)
    reason: {en: There is no chance to put a breach right. A court may refuse termination for a trivial one., zh: 未区分违约程度，也未给予补救期限；违约显著轻微的，解除请求可能不获支持。}
    preferred: {en: A party may terminate if a material breach is not put right within 15 days of written demand., zh: 一方严重违约，经书面催告15日内仍未改正的，对方可以解除合同。}

  - id: property_forfeited
    title: {en: A delay forfeits a party's property, zh: 逾期即丧失财产所有权}
    law: [cc-497, cc-585]
    find: ({late}|未 (取|提|搬|领)) ... (货物|物品|财物|财产|设备|仓储物|保管物|定作物) ~ ([即|均|自动] 归 {party}|视为 (放弃|抛弃|遗弃))
    unless: (抵押|质押|催告|提存|仍归)
    reason: {en: The value lost may be far above the loss caused. A lien or deposit in court is the lawful course., zh: 财产价值可能远超对方损失，应通过催告、提存或留置清算处理。}

  - id: remedies_lapse
    title: {en: Ending the contract ends the claims, zh: 合同终止后违约责任或争议解决条款失效}
    law: [cc-566, cc-567]
    find: (解除|终止|无效) ... (违约|争议解决|结算|清理|仲裁) ~ 条款 ~ (失效|无效|不再 (适用|有效)|终止)
    unless: (不影响|不因|仍|继续)
    reason: {en: "Terms on settlement and disputes outlive the contract, and ending it does not excuse a breach.", zh: 合同终止不影响结算、清理及争议解决条款的效力，因违约解除的仍可主张违约责任。}

  - id: third_party_bound
    title: {en: A duty is put on someone who is not a party, zh: 为合同以外的第三人设定义务}
    law: [cc-523]
    find: |
      由 (第三方|第三人|案外人) ~ (代为|负责|直接) ~ (支付|付款|履行|清偿|交付)
      (配偶|家属|亲属|子女|父母) ~ (承担|负) ~ (连带|还款|赔偿)
    unless: (仍 ~ (承担|负责)|不免除|签字)
    reason: {en: Someone who has not signed is not bound. The debtor should stay liable if that person does not perform., zh: 未签署合同的第三人不受约束；第三人不履行的，本应由债务人承担违约责任。}

  - id: vague_subject
    title: {en: The subject matter is not identified, zh: 标的或服务内容约定不明}
    law: [cc-470, cc-511]
    find: |
      (若干|一批|一宗) & (出租|购买|提供|加工|出售|运输|交付) &! (附件|清单|若干问题|若干规定)
      (位置|面积|规格|型号|范围|内容|品种) ~ (以实际 ~ 为准|{undecided}) &! (附件|清单|变更|调整|未尽|产权|测绘)
      提供 ~ (相关|有关|相应|各类|各项) [的] [技术|咨询|管理] 服务 $ &! (附件|下列|以下|如下|约定|包括|按照|要求)
    reason: {en: It is hard to say what must be supplied or whether it has been., zh: 标的的范围、规格或数量不确定，难以判断是否已按约履行。}
    preferred: {en: The subject matter is as listed in the annex., zh: 标的的名称、范围、规格及数量以附件清单为准。}

  - id: vague_liability
    title: {en: The consequences of breach are left vague, zh: 违约责任约定不明}
    law: [cc-585, cc-470]
    severity: low
    find: |
      违约 ... (承担 (相应|相关|一定) [的] [违约|法律] 责任|(适当|一定 [数额]|相应) [的] 违约金|协商 (处理|解决)) $ &! (争议|纠纷)
      违约 (金|责任) ~ {undecided}
    unless: ((上述|前述|本合同) 约定)
    applies: NOT penalty_stated
    group: contract
    reason: {en: "With no sum or method agreed, the injured party must prove its loss.", zh: 未约定违约金数额或损失计算方法，守约方须自行证明损失。}

  - id: no_refund
    title: {en: Nothing is refunded in any case, zh: 已付款项一律不退}
    law: [cc-497, cc-566]
    find: |
      (任何 (原因|情况|理由)|何种 (原因|情况)|{regardless}) ... (不予退还|不退|不予返还|不予退款)
      (一律|概|均) (不予退还|不退|不予返还|不予退款)
    favours: we.supplying
    reason:
      en: Money paid is kept even if the other party is at fault or has not performed.
      zh: 不区分解除原因和履行程度，已付款项一律不退，即使收款方违约或尚未履行也是如此。
    preferred: {en: What was paid for anything not performed is refunded., zh: 合同提前终止的，未履行部分对应的款项应予退还。}

  - id: force_majeure_stretched
    title: {en: Force majeure covers ordinary business risks, zh: 不可抗力范围被扩大}
    law: [cc-180, cc-590]
    find: |
      (市场 (变化|波动|行情|价格|因素)|价格 (上涨|波动|变动|变化)|涨价|原材料|资金 (紧张|周转|困难|短缺)|经营 (困难|不善)|(设备|车辆|机械|系统|服务器) 故障|(人员|员工|司机|工人) (流失|变动|短缺|不足|离职|请假)|(油价|成本|人工) (上涨|上升)|堵车|{party} (原因|延迟|断供|违约|认定|认为)|上游|停电|交通 (堵塞|拥堵)) & 不可抗力
      (market conditions|price increase*|increased costs|economic hardship|lack of funds|(shortage*|failure*) of (materials|suppliers|subcontractors)) & force majeure
    unless: (不属于|不构成|不包括|不视为|不得|非因|除外|除 ~ 外|not (include|constitute)|exclud*)
    reason:
      en: Force majeure is what cannot be foreseen, avoided or overcome. Listing commercial risks turns the clause into an exclusion of liability.
      zh: 不可抗力须是不能预见、不能避免且不能克服的客观情况。将商业风险或一方自身原因列入其中，实为变相免责。
    preferred: {en: "Changes in prices, lack of funds and the default of a party's own suppliers are not force majeure.", zh: 市场价格变化、资金困难及一方供应商的原因不属于不可抗力。}

  - id: force_majeure_excluded
    title: {en: Force majeure is no excuse, zh: 排除不可抗力免责}
    law: [cc-590]
    find: |
      ({regardless}|包括) ~ 不可抗力 ... (仍|均|也|亦) ~ (承担|赔偿|支付)
      不可抗力 ... (仍 ~ 承担 ~ (违约|赔偿)|(不得|不能|不予|不) (免责|免除)) &! (通知|扩大|金钱)
      {must_not} 以 ~ 不可抗力 ~ (为由|抗辩|免责)
    unless: ({late} ~ 后)
    reason:
      en: A party stays liable for what nobody could prevent. Courts often refuse to give that effect.
      zh: 不可抗力是法定免责事由，约定排除会使一方承担无法控制的风险，其效力也存在争议。

  - id: free_assignment
    title: {en: One party may transfer the contract freely, zh: 单方任意转让合同义务}
    law: [cc-551]
    find: |
      {party} {may} ~ (权利 [和|及|与] 义务|义务|本合同) ~ (转让|转移) ... ({need_not} ~ 同意|不得 (拒绝|提出异议))
      {party} {may} [freely] (assign|transfer) ... without .. consent
      {party} {may} ~ (转让|转移) ~ (义务|债务|本合同) ... {unasked}
      {unasked} ... {may} ~ (义务|债务) ~ (转让|转移)
    unless: (affiliate*|successor*|merger|不得)
    favours: party.ours
    reason:
      en: "{party.name} can hand its obligations to anyone, without consent."
      zh: "{party.name}无需同意即可将合同义务转给任何第三人，对方无法控制履约主体的资信。"
    preferred: {en: Neither party may transfer its obligations without the other's written consent., zh: 未经对方书面同意，任何一方不得转让本合同项下的义务。}

  - id: home_forum
    title: {en: Disputes go to one party's home forum, zh: 约定由一方所在地管辖}
    law: [cpl-35]
    severity: low
    find: "{party} [的] (所在地|住所地|注册地) ~ (法院|仲裁)"
    when: NOT party.ours
    reason:
      en: The choice is valid, but we would have to litigate where {party.name} is based.
      zh: 该约定有效，但发生争议时我方须到{party.name}所在地应诉或起诉，成本较高。
    preferred: {en: The court where the claimant is based., zh: 由原告住所地有管辖权的人民法院管辖。}
    fallback: {en: The court where the defendant is based., zh: 由被告住所地人民法院管辖。}

  - id: automatic_renewal
    title: {en: The contract renews by itself, zh: 合同自动续期}
    severity: low
    find: (自动 (续期|续约|续签|续展|延续|延长|顺延|续租)|automatic* .. (renew*|extend*)|renew* automatic*)
    unless: ((不|不再) 自动|not .. (automatic*|renew*))
    group: contract
    reason:
      en: Unless notice is given in time, we are bound for another term. Put the date in the diary.
      zh: 未按时发出通知即续期，应登记通知期限。
    preferred: {en: Renewal needs the written agreement of both parties., zh: 续期须经双方书面确认。}
    fallback: {en: "Renewal a year at a time, with 30 days' notice to stop it.", zh: 每次续期不超过一年，提前30日通知即可不续。}

  # Positions by side

  - id: liability_cap
    title: {en: Cap on liability, zh: 责任限额}
    at: liability_cap
    sides:
      paying:
        reason:
          en: The cap limits what we can recover, and a failure can cost us far more than we pay. Check its size and what it leaves out.
          zh: 责任限额限制了我方可获得的赔偿，而对方违约造成的损失可能远超合同价款。应核对限额高低及除外情形。
        preferred:
          en: This limit does not apply to wilful default, gross negligence, personal injury, breach of confidence or infringement of intellectual property.
          zh: 上述责任限额不适用于故意或重大过失、人身损害、违反保密义务及侵犯知识产权的情形。
        fallback: {en: "For those cases, a separate cap of twice the price.", zh: 对上述情形另设合同总价两倍的限额。}
        refused: {en: "A cap below the price, with no exceptions.", zh: 低于合同总价且没有除外情形的限额。}
        edit: append
      supplying:
        severity: low
        reason:
          en: The cap protects us. Keep it, and see that it is one total for all claims, indemnities and penalties.
          zh: 责任限额对我方有利，应予保留，并确保其为涵盖全部索赔、补偿及违约金的累计总额。
        preferred:
          en: This limit is one total for all claims under this contract.
          zh: 上述限额为本合同项下全部索赔的累计总额。
        fallback: {en: "Up to 150% of the price, with exceptions for wilful default and injury.", zh: 限额提高至合同总价的150%，并将故意和人身损害除外。}
        refused: {en: Unlimited liability for indirect loss., zh: 对间接损失承担无限责任。}
        edit: append

  - id: no_liability_cap
    title: {en: Our liability has no cap, zh: 未约定我方责任限额}
    applies: type IN ('sale', 'service', 'licence')
    lacks: ({cap_zh}|{cap_en}|limitation of liability)
    sides:
      supplying:
        severity: low
        reason: {en: "We would be liable for all foreseeable loss, however small the price.", zh: 我方须赔偿全部可预见损失，可能远超合同价款。}
        preferred:
          en: "Limit of liability: Except for personal injury, wilful default and gross negligence, each party's total liability is limited to the price."
          zh: 责任限额：除人身损害及故意或重大过失外，任何一方的累计赔偿责任以合同总价为限。
        fallback: {en: Twice the price., zh: 以合同总价的两倍为限。}
        edit: add

  - id: indemnity
    title: {en: We give an indemnity, zh: 我方承担宽泛的赔偿责任}
    find: |
      {party} [hereby] (shall|will|agrees to) [defend] [and] indemnif*
      {subject} ~ (赔偿|承担) ~ (一切|全部|所有) ~ 损失 ... (间接|可得利益|预期)
    group: contract
    when: party.ours
    reason:
      en: An indemnity can reach beyond ordinary damages and outside the cap. Check that it is limited to our own fault.
      zh: 赔偿范围包括间接损失或预期利益，可能超出订约时可预见的范围。
    preferred: {en: "The indemnity covers only direct loss caused by the indemnifying party's fault, and is within the cap.", zh: 赔偿范围限于因己方过错造成的直接损失。}
    fallback: {en: "Third-party claims too, if we control the defence.", zh: 可包括第三方索赔，但应由我方主导抗辩。}

  # Usual clauses that are missing

  - id: no_dispute_clause
    title: {en: No clause on disputes, zh: 缺少争议解决条款}
    law: [cc-470]
    lacks: (仲裁|法院|诉讼|起诉|arbitrat*|court|courts|jurisdiction|venue)
    reason:
      en: No court or arbitration is chosen, so the general rules decide where a dispute is heard.
      zh: 合同未约定诉讼或仲裁，发生争议时只能按法定管辖，由被告住所地或合同履行地法院受理。
    preferred:
      en: "Disputes: A dispute that the parties cannot settle shall be decided by the competent court where the claimant is based."
      zh: 争议解决：因本合同发生的争议，双方协商不成的，任何一方均可向原告住所地有管辖权的人民法院起诉。
    edit: add

  - id: no_breach_clause
    title: {en: No clause on breach, zh: 缺少违约责任条款}
    law: [cc-470]
    lacks: (违约|赔偿|罚息|逾期利|breach*|default*|damages|remed*|liab*)
    reason:
      en: Nothing says what follows a breach, so the injured party must prove its loss.
      zh: 合同未约定违约责任，守约方只能依法主张并自行证明损失。
    preferred:
      en: "Breach: A party in breach shall put it right and make good the other's loss, including the reasonable cost of enforcement."
      zh: 违约责任：一方违约的，应继续履行或采取补救措施，并赔偿对方的损失及实现债权的合理费用。
    edit: add

  - id: no_payment_time
    title: {en: No time for payment, zh: 未约定付款期限}
    law: [cc-511]
    applies: type IN ('service', 'licence') AND price IS NOT NULL
    at: price
    lacks: |
      ({period}|{date}|日前|当日|之日|时|后|前|按 (月|季|年)|每 (月|季|年)) ... ({pay}|结算|结清|先付) &! ({late}|违约)
      ({pay}|due) ... ({period}|{date}|signing|monthly|invoice*) &! ({late}|违约)
    reason: {en: Nothing fixes when the price falls due., zh: 未约定价款的支付时间，难以确定何时构成逾期。}

  - id: no_force_majeure
    title: {en: No force majeure clause, zh: 缺少不可抗力条款}
    law: [cc-590]
    severity: low
    applies: type IN ('sale', 'service', 'lease', 'licence')
    lacks: (不可抗力|force majeure|act* of god|beyond .. control)
    reason:
      en: Nothing covers notice, proof or termination when an event beyond control prevents performance.
      zh: 合同未约定不可抗力发生后的通知、证明及解除事宜。
    preferred:
      en: "Force majeure: A party prevented by force majeure is excused to that extent if it gives prompt notice and proof. After 60 days either party may terminate."
      zh: 不可抗力：因不可抗力不能履行的一方，在及时通知并提供证明后，在受影响的范围内免责；持续超过60日的，任何一方均可解除合同。
    edit: add

  - id: no_governing_law
    title: {en: No governing law, zh: 未约定适用法律}
    when: governing_law = 'unstated' AND prc IS UNKNOWN
    reason_if_pass:
      en: "{CASE WHEN governing_law = 'unstated' THEN 'No law is chosen and nothing foreign was found, so PRC law is presumed.' ELSE 'The governing law is known.' END}"
      zh: "{CASE WHEN governing_law = 'unstated' THEN '合同未选择适用法律，亦未发现涉外因素，推定适用中国法律。' ELSE '适用法律已明确。' END}"
    reason:
      en: No choice of law was found. Which law governs would itself be open to dispute.
      zh: 合同可能具有涉外因素而未约定适用法律，准据法本身可能成为争议。
