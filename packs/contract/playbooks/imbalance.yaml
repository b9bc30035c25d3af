# Broad rules. Each looks for the words that mark a kind of risk, whatever the subject, and asks the lawyer to look.
# They cannot tell for sure whom a clause favours, so none has a `preferred`, which would go to the other side.
# A paragraph gets the first rule that matches it, so the more telling marks come first.

terms:
  short_days: 3
  large_share: 0.20

rules:
  # Who bears the loss

  - id: broad_regardless
    last_resort: true
    title: {en: A term applies whatever the cause or outcome, zh: 不区分原因或结果一概适用}
    find: |
      ({regardless}|不分|不问) ~ (原因|过错|过失|责任|是否|与否|能否|如何|何种|无效|撤销) ... (均|都|仍|也|亦|一律|概|照|不得|不能)
      (任何|何种) (情况|情形|原因|阶段) ~ (均|都|一律|概) ({must_not}|不|由|应|须)
      (不可抗力|不可归责|无法 (使用|克服|运转|经营)|不能 (正常|使用)|被 (认定|宣告) ~ 无效) ... (仍 (应|须|需|按)|照常|照样|依然|不影响 ~ (计收|收取|支付)|退还全部)
      不因 ~ 而 (减免|减少|退还|顺延)
    unless: ({either}|双方|各方|保密|秘密|争议|送达|其他条款|其余|通知|已 (完成|履行|发生|提供)|除 ~ 外|交接|减少损失)
    reason:
      en: The term holds even when the cause or the outcome would call for another result. Check whether it should give way to the other party's fault, a failure to perform, or events beyond control.
      zh: 本条不因原因或结果不同而区别处理。请核对是否应排除对方过错、未实际履行及不可归责于当事人的情形。

  - id: broad_exemption
    last_resort: true
    title: {en: A party is freed of a liability, zh: 免除一方的责任}
    find: |
      {not_liable}
      不 (视为|构成|属于|算) ~ 违约
      {need_not} (作|做|予|给予|支付) [任何] (补偿|赔偿)
      {no_duty}
      {party} ~ (不 (保证|担保)|不 (作|做) ~ (保证|担保|承诺))
      (后果|责任|风险|损失) 自 (负|担|理)
    unless: |
      (不可抗力|{either}|双方|互不|{lawful}|擅自|否则|除 ~ 外|除非|扩大|超出|超过|顺延|正常 (损耗|磨损)|自然损耗|合理损耗|除外|已 (经|尽)|证明|紧急|不适用|保密|按照 ~ 约定)
      (因|由于) {party} ~ (原因|过错|不当|违|未|提供)
      (违反|违约|逾期|未按|未能|未向|拒不|拒绝) ... 的 ... {party} ~ ({may}|{need_not}|无关)
      由 {party} ~ (承担|赔偿) & (因|违反|故意|过失|过错) &! {regardless}
      (工伤|保险费)
    reason:
      en: The clause removes a liability, a duty or an assurance. Check who is left with the loss, and whether it also covers the freed party's own fault.
      zh: 本条免除了某项责任、义务或保证。请核对损失最终由谁承担，以及免责是否及于该方自身的过错。

  - id: broad_burden
    last_resort: true
    title: {en: One party bears all of a loss or risk, zh: 损失或风险全部由一方承担}
    find: |
      (一切|全部|任何|所有) ~ (损失|责任|风险|后果|事故|纠纷|损坏|损害|罚款) ... 由 {party} ~ (承担|负责|负担|赔偿)
      (一律|概|全部|统统) 由 {party} ~ (承担|负担|赔偿|自费|出资) & (损|责任|风险|后果|事故|赔|罚|修)
      (损失|风险|损坏|毁损|灭失|磨损|损耗|事故|罚款|亏损) ... 由 {party} (自行|自己|个人|独自|单独|全额|照价|自费) ~ (承担|负责|负担|赔偿|补足|修)
      {party} ~ (承担|赔偿) ~ (一切|间接|无限) ~ (损失|责任|风险|后果)
      {party} (自行|自己|独自) ~ (承担|负担) ~ (损失|风险|后果|费用) & (损|风险|后果|修)
    unless: |
      ({either}|双方|各自|{if_at_fault}|否则|过错|不当|未经|侵犯|侵权|违法|违规|泄露|{lawful}|(交付|验收) ~ (前|后))
      (因|由于) {party} ~ (原因|行为|未|提供)
    reason:
      en: The clause puts a loss or risk wholly on one party. Check that it is one which that party causes or can control, and whether it needs a limit.
      zh: 本条将某项损失或风险全部分配给一方。请核对其是否由该方造成或可由该方控制，以及是否需要设定范围或上限。

  # Who decides

  - id: broad_discretion
    last_resort: true
    title: {en: A matter rests on one party's judgement, zh: 事项取决于一方的判断}
    find: |
      {party} ~ (单方|单方面|自行|全权|酌情|独自) (决定|确定|认定|判断|调整|变更|修改|解释|把握|核定|处置|处理|选择)
      以 {party} ~ (认定|判断|意见|解释|理解|核算|核定|统计|测算|评定|考核|检测|决定|说法|记录|数据) ~ 为 (准|最终)
      由 {party} [根据 ~|视 ~|另行|最终] (决定|认定|判定|评定|核定|确定|裁定|定 $|说了算)
      {may} (单方|自行|全权|酌情) [面] (决定|确定|认定|调整|变更|修改)
      {party} (认为|觉得) ~ (必要|合适|适当|适宜|不合格|不符|不称职|不能|需要)
      {party} ~ {may} (根据|视|按) ~ (需要|情况|行情|状况) ~ (调整|变更|调动|增减|安排|决定|收回|暂停|上调|派)
    unless: ({either}|双方|协商|经 ~ (同意|确认)|{lawful}|异议|复核|不得|擅自|{if_at_fault}|书面同意)
    reason:
      en: The clause leaves a matter to one party. Check how much turns on it, and whether there is an objective test, a limit or a way to object.
      zh: 本条将某一事项交由一方判断或决定。请核对其影响大小，以及有无客观标准、幅度限制或异议程序。

  - id: broad_free_hand
    last_resort: true
    title: {en: A party may act without consent or at will, zh: 一方可不经同意或随时行事}
    find: |
      {unasked} & {party} &! {must_not}
      (无需|无须|不经|不必|不用) [事先|另行|任何] (催告|说明 ~ 理由)
      {party} {may} ~ (随时|任意|随意|径行) ~ (调整|变更|收回|暂停|中止|停止|进入|入内|取消|撤|更换|扣|处置|转|提前)
      {party} {may} ~ (转交|转给|交由|转让给|提供给|许可) ~ (第三|他人|其他|合作|关联)
      {party} [今后] {may} ~ (用于|留作) ~ (自身|其他|自己|推广|营销)
    unless: ({either}|双方|{lawful}|经 {party} ~ (同意|许可|确认)|{if_at_fault}|紧急|司法|监管)
    reason:
      en: The clause lets a party act with no consent stated as needed. Check what that could cost the other, and whether it should need notice, grounds or consent.
      zh: 本条允许一方行事而未以对方同意为前提。请核对其对另一方的影响，以及是否应增加通知、事由或同意的要求。

  - id: broad_submission
    last_resort: true
    title: {en: A party must comply without condition, zh: 一方须无条件接受或服从}
    find: |
      无条件 [地] (接受|服从|同意|配合|执行|承担|满足|支付|搬|腾|退|赔|到|遵守|履行|完成|修改|返工)
      (必须|应|须) ~ (服从|接受|满足|执行) ~ (任何|一切) ~ (安排|要求|调整|指令|决定)
      {must_not} (拒绝|有异议|提出 [任何] 异议|持有异议)
    unless: ({either}|双方|{if_at_fault}|质量问题|{lawful}|无正当理由|无故|合理)
    reason:
      en: The duty comes with no condition or right to refuse. Check how far it reaches, who pays for it, and what happens if the demand is unreasonable.
      zh: 该义务未附条件，也未保留拒绝的余地。请核对其范围、费用由谁承担，以及要求不合理时如何处理。

  # What is given up

  - id: broad_waiver
    last_resort: true
    title: {en: A right is barred or given up, zh: 限制或放弃一方的权利}
    find: |
      {must_not} [再] [以 ~|就 ~|因 ~|向 ~|对 ~] (主张|索赔|追偿|追索|追究|抗辩|起诉|投诉|申诉|质疑|请求)
      {must_not} [再] [以 ~|就 ~|因 ~|向 ~] (要求|提出) ~ (赔|补偿|退|减|增加|调|顺延|支付|返还|解除|异议|主张)
      {party} ~ {must_not} [以 ~] [提前] (解除|撤销|退租|辞职|退出)
      {must_not} 以任何 (理由|原因|借口) ~ (拒|解除|终止|退|要求|主张|异议)
      (!(视为|不) 放弃|不再享有|不享有|丧失) ~ (权|抗辩|索赔|赔偿|补偿)
      {must_not} [再] (向|找) ~ (提出 $|要回|讨要)
      永不 ~ (主张|抗辩|追究)
    unless: |
      ({either}|双方|各方|{lawful}|擅自|无故|无正当理由|除 ~ 外|除非|否则|扩大|不 (视为|构成|意味)|未经|民事行为能力|知识产权|所有权|第三方 ~ (不得|不能)|克扣|拖欠|泄露|披露|下列|以下|如下|孕期|医疗期|不支付)
      {party} (违约|违反|不履行) ~ 的
    reason:
      en: The clause bars or gives up a right or claim. Check whether the law allows that, and what remedy remains if the other party is in breach.
      zh: 本条限制或放弃了某项权利或请求。请核对该权利能否预先排除，以及对方违约时还有何种救济。

  - id: broad_forfeiture
    last_resort: true
    title: {en: Money is kept or an entitlement lapses, zh: 款项不退或权益作废}
    find: |
      (不予|不再|概不|均不|一律不|不作|不) (退还|返还|退回|退款|退费|退 $)
      (没收|罚没|充公|全额扣除|全部扣除|扣除全部) &! (违法所得|行政|机关)
      (作废|清零) & (金|款|费|工资|报酬|余额|假|课时) &! 发票
      (押金|保证金|预付款|已付 ~|余额|尾款) [均|即|全部] 归 {party}
      {late} ... (即|自动) 归 {party}
      (不予|不再|概不) (支付|发放|结算|计发) ~ $ & (已|剩余|未付|工资|报酬|奖金|提成|尾款)
    unless: ({deposit}|{either}|{lawful}|{must_not}|(逾期|拒) 不|未 (完成|履行|提供|发生)|已 (完成|履行|发生|提供)|实际发生|严重|根本)
    reason:
      en: Money, property or an entitlement is not returned or is lost. Check what triggers it, whether the amount is in proportion, and whether it applies when the other party is at fault.
      zh: 本条约定款项、财物或权益不予返还或归于丧失。请核对触发条件、金额是否与损失相当，以及对方有过错时是否同样适用。

  - id: broad_self_help
    last_resort: true
    title: {en: A party may enforce its claim by its own hand, zh: 一方可自行采取强制措施}
    find: "{may} ... (扣押|扣留|变卖|强行|强制 !执行|锁|查封|停水|断水|停电|断电|(删除|清除|销毁) ~ 数据)"
    unless: ({lawful}|法院|留置|催告|{must_not}|拍卖|协商|质押|抵押|事先通知|提前)
    reason:
      en: A party may itself seize, dispose of or cut off something. Check that this is lawful and in proportion, and that a warning comes first.
      zh: 一方可不经司法程序扣留、处置财物或中断使用。请核对其是否合法、是否与违约程度相当，以及有无事先催告。

  - id: broad_for_nothing
    last_resort: true
    title: {en: Something is given for nothing, zh: 无偿让与权利或承担额外工作}
    find: |
      无偿 [地] (归|转让|让与|取得|占用|加班|赠) &! {must_not}
      (原有|已有|既有|自有|此前|业余|自行 (研发|开发|取得)) ... (均|一并|一律|全部|都|也) 归 {party} &! (仍|各自)
      (增加|新增|额外|变更|追加|加班) ... ({need_not} (支付|增加|计取|收取|计费|调整|付费)|(费用|价款|报酬) ~ 不变)
    unless: ({either}|双方|{if_at_fault}|{lawful}|未经)
    reason:
      en: Rights pass, or extra work is done, with no payment stated here. Check their extent, and whether the price allows for them.
      zh: 本条涉及的权利让与或额外工作未见相应对价。请核对其范围，以及合同价款是否已包含该部分。

  - id: broad_silence
    last_resort: true
    severity: low
    title: {en: Silence or delay counts as consent, zh: 沉默或逾期被视为认可}
    find: (未|不|没有|逾期|过期|届满|期满) ... (视为|视作|视同|默认|推定|认定|即为) ~ (同意|认可|接受|合格|通过|确认|放弃|无异议)
    unless: (送达|不 (视为|构成|得|应|能)|{either}|双方|催告|除外)
    reason:
      en: Doing nothing is given the effect of agreeing or giving up. Check that the time allowed is enough, when it starts, and that it spares what could not be seen in time.
      zh: 本条赋予不作为以同意或弃权的效果。请核对期限是否充足、从何时起算，以及是否保留对当时无法发现的问题的权利。

  - id: broad_automatic_end
    last_resort: true
    title: {en: An event ends the relationship by itself, zh: 特定事由发生即自动终止}
    find: |
      (视为|视作|视同|按) [{party}] (自动|自行|主动|自愿) (离职|辞职|解除|退租|退出|弃权)
      (合同|协议|租约) ~ (自动|自行|当然) (终止|解除|失效)
    unless: (期满|届满|到期|履行完毕|不可抗力|{either}|双方|{lawful}|死亡|注销|退休|破产|征收)
    reason:
      en: The relationship ends with no notice or agreement. Check who controls the event, whether the law allows it, and how accounts are settled.
      zh: 本条使合同关系不经通知或协商即告终止。请核对该事由由谁控制、法律是否允许，以及终止后如何结算和补偿。

  # What is left uncertain

  - id: broad_contingent
    last_resort: true
    title: {en: Payment waits on an uncertain event, zh: 付款取决于第三方或不确定的事件}
    find: |
      (待|在|于|等|自) ~ (回款|收回|转售|售出|融资|上市|盈利|拨款|拨付|到位|审计|审批|审定) ~ (后|时|之日) ~ ({pay}|结算|结清|发放|归还|偿还|退还)
      (收到|取得) ~ (业主|客户|第三方|上级|财政|最终用户|总包) ~ (款|资金) ... ({pay}|结算|结清|发放)
      ({pay}|结算) ... 以 ~ (第三方|业主|客户|财政|审计|上级) ~ 为 (前提|条件)
    unless: (最迟|最晚|{date}|代收|收回 ~ (房|设备|租赁物|场地|车))
    reason:
      en: Payment is tied to an event that may come late or never. Check who controls it, and whether there is a last date.
      zh: 付款与可能迟延或不发生的事件挂钩。请核对该事件由谁控制，以及有无最迟付款日。

  - id: broad_no_time
    last_resort: true
    severity: low
    title: {en: A time or sum is left open, zh: 时间或数额未予确定}
    find: |
      (尽快|尽早|适时|择机|择期|酌情|(适当|合适) [的] (时间|时候|时机)|条件 (成熟|允许)|方便时) ~ ({pay}|交付|交货|发货|完成|退还|返还|归还|结算|发放|验收|办理|补偿)
      (时间|期限|日期|金额|数额|比例|标准|归属|何时) ... ({undecided}|另行通知|不作限制|不限 $)
      (给予|支付|收取) ~ (适当|一定|相应) [的] (补偿|奖励|报酬|提成)
    unless: ({date}|{period}|不可抗力|续|未尽|变更|调整|新增|额外|超出|其他|争议|{lawful})
    reason:
      en: The clause fixes no time, sum or method. Check whether it matters enough to settle now, since it will be hard to show a breach.
      zh: 本条未确定具体的时间、数额或方法，日后难以认定违约。请核对是否需要在签署前写明。

  - id: broad_no_standard
    last_resort: true
    severity: low
    title: {en: The standard is a matter of opinion, zh: 标准主观或无法衡量}
    find: |
      {party} [完全|感到] 满意
      (达到|符合|应|须|保证|确保) ~ (一流|先进|领先|较好|较高|上乘|精良|美观|高档|最佳|最好|优良|理想|满意)
    unless: ((国家|行业|地方) 标准|附件|gb|{percent}|满意度)
    reason:
      en: The standard is put in words that cannot be measured. Check who judges it, and whether figures, a specification or a sample can take their place.
      zh: 本条使用了难以衡量的表述作为标准。请核对由谁判断，以及能否改为具体指标、规范或样品。

  - id: broad_endless
    last_resort: true
    title: {en: A right or duty has no end, zh: 权利或义务没有期限或上限}
    find: (永久|永远|终身|终生|无限期|无期限|不限次数|无限次|上不封顶|不设上限|不受 ~ (期限|时间|次数) ~ 限制) & ({party}|义务|责任)
    unless: (保密|秘密|删除|销毁|{either}|双方|永久性|永久 (居|工程|设备|使用权)|{lawful})
    reason:
      en: The clause sets no end or limit. Check what it could come to over time, and whether the price allows for that.
      zh: 本条未设期限或上限。请核对长期累积的负担，以及对价是否与之相当。

  # What is out of proportion

  - id: broad_short_time
    last_resort: true
    severity: low
    title: {en: Very little time for a weighty step, zh: 重要事项的期限很短}
    find: |
      {period} [之] 内 ~ (搬|腾|迁出|撤离|撤场|清场|验收完|完成验收|提出 ~ 异议|索赔|还清|一次性)
      ({late}|迟交|晚交) ~ {period} ... (解除|终止|收回|没收)
    unless: (催告|表面|外观|数量|{percent}|每)
    when: period.days <= short_days
    reason:
      en: The time allowed is only {period.text}. Check that this is workable, and what is lost by missing it.
      zh: 期限仅为{period.text}。请核对实际能否做到，以及逾期的后果是否过重。

  - id: broad_multiple
    last_resort: true
    title: {en: A payment is a multiple or the whole of another sum, zh: 按倍数或全额计收赔偿}
    find: |
      {times} & (赔|{penalty}|罚|加收)
      (剩余|未履行|余下) ~ (全部|所有) ~ (租金|费|价款) & ({pay}|赔) &! (退还|返还)
      (全部|所有) (剩余|未到期) ~ (租金|费|价款) & ({pay}|赔) &! (退还|返还)
    unless: ({deposit}|{prime}|利率|{lawful}|不超过|为限|上限|日租金|加班)
    reason:
      en: The sum is a multiple or the whole of another, and may bear no relation to the loss. Work out what it comes to, since a court may reduce one that is far above the loss.
      zh: 该金额按倍数或全额计算，未必与实际损失相当。请测算具体数额；过分高于损失的，可能被请求调减。

  - id: broad_large_share
    last_resort: true
    title: {en: A large share is withheld or charged, zh: 扣留或加收的比例较高}
    find: |
      (扣除|扣留|扣发|扣减|暂扣|预留|留存|加收|上浮|上涨|递增|抽取) ~ {percent}
      {percent} ~ (扣除|扣留|扣发|暂扣|留存|留作|手续费|管理费|赔偿金|罚款)
    unless: (利率|罚息|{prime}|不超过|不得超过|{lawful}|税)
    when: percent.share > large_share
    reason:
      en: The share is {percent.text}. Work out what it comes to, and check what justifies it.
      zh: 该比例为{percent.text}。请测算具体数额，并核对其依据。
