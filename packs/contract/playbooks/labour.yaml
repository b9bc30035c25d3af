# Labour contracts. Most of these limits are mandatory, and bind whichever side we are on.
types: [labour]

terms:
  probation:
    read: period.months
    find: |
      试用期 [限|间] [为|是|共|约定为] {period}
      {period} [的|为] 试用期
      试用期 ... {date} [止] (共|共计|计|为期) {period}
      probation* [period] (of|is|shall be) {period} | {period} [of] probation*
    unless: (不得超过|不超过)
  probation_dates:
    read: MONTHS_BETWEEN(date, last_date) + 1
    find: 试用期 .. {date} {until} {date}
  probation_clause:
    find: |
      试用期 [限|间] [为|是|共|约定为|自|从] ({period}|{date})
      {period} [的|为|of] (试用期|probation*)
      (试用期|probation*) ~ ({period}|{date}) &! (通知|notice)
    unless: (不得超过|不超过|无试用期|不设试用期|不约定试用期)
  open_ended:
    find: (为|系|属于|订立|采用|签订) 无固定期限 | (open ended|indefinite) (term|contract)
    unless: (应当|可以|符合|的 乙方|连续)
  part_time:
    find: (为|系|属于|从事|采用|实行) 非全日制 | ^ 非全日制 .. (合同|协议) $
  task_based:
    find: 以完成 ~ 任务为期限
  probation_months: COALESCE(probation, probation_dates)
  max_probation_months: >-
    CASE WHEN part_time THEN 0 WHEN open_ended AND term_months IS NULL THEN 6 WHEN task_based AND term_months IS NULL THEN 0
    WHEN term_months < 3 THEN 0 WHEN term_months < 12 THEN 1 WHEN term_months < 36 THEN 2 ELSE 6 END
  wage:
    read: amount
    find: |
      (转正|试用期 [届] 满|正式) ~ (工资|月薪|薪资|薪酬|报酬) ~ {amount}
      (转正|试用期 [届] 满) [后] [为|每月] {amount}
      (!(试用期 ..) (月工资|月薪|基本工资|工资标准|每月工资|工资为)) ~ {amount}
      monthly (salary|wage) .. {amount}
  probation_wage:
    read: COALESCE(amount, percent.share * wage)
    find: &probation_pay |
      试用期 !([届] 满) .. (工资|月薪|薪资|薪酬|报酬) ~ ({amount}|{percent})
      probation* ... (salary|wage|paid) ... ({amount}|{percent})
  probation_share:
    read: COALESCE(percent.share, amount / wage)
    find: *probation_pay
  lawful_probation: NULLIF(max_probation_months, 0)
  lowest_wage: COALESCE(LEAST(wage, probation_wage), wage, probation_wage)
  any_wage:
    find: (工资|月薪|薪资|salary|wage) ~ {amount}
  special_hours: {find: (综合计算|不定时)}
  has_term: {find: (期限|term)}
  has_work: {find: (岗位|工作内容|职位|担任|position|duties)}
  has_place: {find: (工作地|地点|place of work|location)}
  has_hours: {find: (工时|休息|休假|小时|hours|leave)}
  has_pay: {find: (工资|报酬|薪|salary|wage*)}
  has_insurance: {find: (社会保险|社保|五险|social (insurance|security))}
  has_safety: {find: (劳动保护|劳动条件|职业危害|安全|safety|protection)}

rules:
  - id: probation_length
    title: {en: Probation is longer than the law allows, zh: 试用期超过法定上限}
    basis: law
    law: [lcl-19, lcl-70]
    severity: high
    at: probation_clause
    when: probation_months > 6 OR probation_months > max_probation_months
    also: [starts, ends, stated_term]
    reason:
      en: >-
        Probation is {ROUND(probation_months, 1)} months, and the limit for this contract is
        {COALESCE(max_probation_months, 6)} months. The employer owes compensation at the full wage for any excess that is served.
      zh: 试用期为 {ROUND(probation_months, 1)} 个月，而本合同的试用期上限为 {COALESCE(max_probation_months, 6)} 个月。超期部分已经履行的，用人单位应按转正工资支付赔偿金。
    reason_if_pass:
      en: Probation of {ROUND(probation_months, 1)} months is within the limit of {max_probation_months}.
      zh: 试用期 {ROUND(probation_months, 1)} 个月，未超过 {max_probation_months} 个月的上限。
    edit: period
    to:
      en: "{lawful_probation} month{CASE WHEN max_probation_months > 1 THEN 's' ELSE '' END}"
      zh: "{lawful_probation}个月"

  - id: probation_again
    title: {en: Probation may be agreed only once, zh: 延长或再次约定试用期}
    basis: law
    law: [lcl-19]
    find: ((延长|重新约定|再次约定|重新计算) .. 试用期|试用期 .. (延长|重新计算)|试用期 ~ 不 (计入|包含在|包括在|算入))
    unless: (不得|不再|不能)
    reason:
      en: An employer may agree only one probation with an employee, and it is part of the contract's term.
      zh: 同一用人单位与同一劳动者只能约定一次试用期，且试用期包含在劳动合同期限内。

  - id: probation_pay
    title: {en: Probation pay under 80% of the wage, zh: 试用期工资低于约定工资的80%}
    basis: law
    law: [lcl-20]
    severity: high
    at: probation_share
    about: 试用期 .. 工资 ~ {amount}
    when: probation_share < 0.8
    also: [wage]
    reason:
      en: Probation pay is {probation_share:percent} of the agreed wage. It must be at least 80% of that, or else of the lowest grade for the post, and never under the minimum wage.
      zh: 试用期工资为约定工资的 {probation_share:percent}。试用期工资不得低于约定工资的 80%（或本单位相同岗位最低档工资的 80%），且不得低于当地最低工资标准。
    preferred: {en: Probation pay is at least 80% of the agreed wage., zh: 试用期工资不低于约定工资的80%。}

  - id: probation_pay_in_words
    title: {en: Probation pay under 80% of the wage, zh: 试用期工资低于约定工资的八成}
    basis: law
    law: [lcl-20]
    severity: high
    find: 试用期 ~ (工资|月薪|薪资|薪酬|报酬) & ((三|四|五|六|七) [五] (成|折)|减半|一半|不 (发放|支付|计发) (工资|报酬))
    unless: 不得
    reason: {en: Probation pay must be at least 80% of the agreed wage or of the lowest grade for the post., zh: 试用期工资不得低于约定工资或本单位相同岗位最低档工资的 80%。}
    preferred: {en: Probation pay is at least 80% of the agreed wage., zh: 试用期工资不低于约定工资的80%。}

  - id: minimum_wage
    title: {en: Pay under the minimum wage, zh: 工资低于当地最低工资标准}
    basis: law
    law: [ll-48, lcl-20]
    severity: high
    at: any_wage
    applies: NOT part_time AND lowest_wage IS NOT NULL
    when: lowest_wage < minimum_wage.value
    also: [wage, probation_wage]
    reason:
      en: Monthly pay of {lowest_wage:amount} is under the local minimum of {minimum_wage.value:amount} ({minimum_wage.source}).
      zh: 月工资 {lowest_wage:amount} 元低于当地最低工资标准 {minimum_wage.value:amount} 元（{minimum_wage.source}）。

  - id: employee_penalty
    title: {en: A penalty that an employee cannot be made to pay, zh: 违法约定由劳动者承担违约金}
    basis: law
    law: [lcl-25]
    severity: high
    find: (支付|承担|赔偿|赔付|偿付|缴纳|交纳|扣除|pay) ~ (违约金|penalty|liquidated damages) & (辞职|离职|解除|违反|违约|未满|resign*|leav*)
    unless: (竞业|服务期|培训|{need_not} (支付|承担)|不得约定|non compet*|training|不得要求|违法解除)
    unless_near: ^ .. (竞业|培训|服务期)
    reason:
      en: An employee may be charged a penalty only for leaving within a training service period or for breaking a non-compete.
      zh: 除违反专项培训服务期约定和竞业限制约定外，不得约定由劳动者承担违约金。
    preferred: {en: Delete the penalty., zh: 删除该违约金约定。}

  - id: training_penalty
    title: {en: The training penalty exceeds the cost, zh: 服务期违约金超过培训费用}
    basis: law
    law: [lcl-22]
    find: |
      培训费 [用] [的] {times}
      (全额|全部) ~ 培训费 & (退还|返还|赔偿|违约金) &! (比例|分摊|递减)
      违约金 [人民币] {amount} & (服务期|培训) &! (比例|分摊|递减)
    unless: (不 [得] 超过|为限)
    reason:
      en: The penalty may not exceed the share of the training cost that belongs to the unserved part of the period.
      zh: 违约金不得超过培训费用，且不得超过服务期尚未履行部分所应分摊的培训费用。
    preferred: {en: The penalty is limited to the share of the training cost for the time not served., zh: 违约金以服务期尚未履行部分所应分摊的培训费用为限。}
    edit: append

  - id: employee_deposit
    title: {en: No deposit may be taken and no papers held, zh: 收取押金或扣押证件}
    basis: law
    law: [lcl-9]
    severity: high
    find: |
      (缴纳|交纳|收取|支付|交|扣留|扣除) ~ (押金|保证金|风险金|抵押金|服装费|入职费)
      (身份证|毕业证|学位证|资格证|护照|证件) ~ (由 {party} .. (保管|保存|扣押|留存)|交 [由|给] {party} .. (保管|保存))
      (扣押|扣留) ~ (身份证|毕业证|证件|档案)
    unless: (不得 ~ (收|扣|要求|以|向)|不收|禁止|无需|复印件|不 (向|以|会|要求|扣)|{redress})
    reason:
      en: An employer may not hold an employee's papers, ask for security or collect money on any pretext.
      zh: 用人单位不得扣押劳动者的证件，不得要求提供担保或以其他名义收取财物。
    preferred: {en: Delete this term., zh: 删除该约定。}

  - id: social_insurance
    title: {en: Social insurance cannot be waived, zh: 约定不缴纳社会保险}
    basis: law
    law: [ll-72, lcl-38]
    severity: high
    find: |
      (放弃|{need_not} [为 ..] (缴纳|购买|办理|参加)) ~ (社会保险|社保|五险)
      (社会保险|社保) ~ (自行 (缴纳|承担|解决|办理)|补贴 ~ (代替|替代|形式)|折算|折现|全部由 {party} [个人] 承担)
      (转正|试用期 [届] 满|满 {period}) 后 ~ (缴纳|购买|办理) ~ (社会保险|社保)
      (试用期|实习期) ~ (暂不|不) ~ (参保|社保|社会保险)
      (社会保险|社保) ... (折现|折成|现金 ~ (发放|代替))
    unless: (不得|个人 (应缴|缴纳|承担|负担) .. 部分|解除|补缴|{redress})
    reason:
      en: Both must contribute from the start, probation included. A waiver or cash instead is void, and lets the employee leave with severance.
      zh: 参加社会保险是双方的法定义务，试用期也不例外。放弃或以补贴代替的约定无效，劳动者可据此解除合同并要求经济补偿。
    preferred: {en: The employer shall pay social insurance as the law requires from the first day of work., zh: 用人单位自用工之日起依法为劳动者缴纳社会保险费。}
    edit: sentence

  - id: overtime_unpaid
    title: {en: Overtime must be paid, zh: 约定不支付加班费}
    basis: law
    law: [lcl-31, ll-44]
    severity: high
    find: |
      ({need_not} [另行|额外] (支付|计发|计算|发放|计)|放弃|不得 (要求|主张)) ~ (加班费|加班工资)
      (无偿|义务|无条件) [服从 ..] 加班
      加班 ~ {need_not} [另行|额外] (计酬|计薪|付酬|给予 ~ 报酬|支付 ~ 报酬)
    unless: (未经|审批|批准|补休|调休|不定时|不得 (强迫|以|安排|变相)|{party} {may} ~ (解除|拒绝)|{redress})
    reason:
      en: An employer may not force overtime, and must pay 150%, 200% or 300% for it.
      zh: 用人单位不得强迫加班；安排加班的，应按工资的 150%、200% 或 300% 支付加班费。
    preferred: {en: Overtime is by agreement and is paid as the law requires., zh: 安排加班应与劳动者协商，并依法支付加班费。}

  - id: overtime_included
    title: {en: The wage is said to include overtime, zh: 工资已包含加班费}
    law: [lcl-31]
    find: |
      (涵盖|包含|包括|已含|计入) ~ 加班 (报酬|补贴|费|工资) &! (不包|不含|不涵)
      加班 (费|工资|报酬) ~ (包含|包括|含|计入|涵盖) ~ (工资|月薪|薪) &! (不包|不含|不计)
    reason: {en: This holds only if the hours are stated and the rest is above the minimum wage., zh: 包薪约定须写明所含加班时数，且折算后不得低于最低工资和法定加班费，否则仍须补足。}

  - id: daily_hours
    title: {en: More than eight hours a day, zh: 每日工作时间超过八小时}
    basis: law
    law: [ll-36]
    find: (每日|每天) [的] [正常|标准] 工作 [时间] [为|不少于] {period}
    applies: NOT special_hours
    when: period.hours > 8
    reason: {en: "Standard hours are at most eight a day, not {period.text}. The rest is overtime.", zh: "标准工时为每日不超过八小时，约定的{period.text}中超出部分属于加班。"}

  - id: weekly_hours
    title: {en: The working week is too long, zh: 每周工作时间超过法定上限}
    basis: law
    law: [ll-36, ll-38]
    find: 每周 [的] 工作 [时间] [为|不少于] {period}
    applies: NOT special_hours
    when: period.hours BETWEEN 45 AND 95 OR period.days = 7
    reason: {en: "The limit is 44 hours a week on average, with at least one day of rest.", zh: 平均每周工作时间不得超过四十四小时，且每周至少休息一日。}

  - id: leave_waived
    title: {en: Statutory leave is taken away, zh: 排除法定休假}
    basis: law
    law: [ll-45, lcl-26]
    find: (放弃|不享受|不享有|没有|不安排|不休|取消) ~ (年休假|年假|法定节假日|产假|婚假)
    unless: (视为|不满|未满|不得)
    reason: {en: Paid leave is a statutory right that the contract cannot remove., zh: 带薪年休假等法定休假权利不得以合同排除。}

  - id: dismissal_at_will
    title: {en: The employer cannot dismiss at will, zh: 用人单位任意解除劳动合同}
    basis: law
    law: [lcl-39, lcl-21, lcl-26]
    severity: high
    find: |
      {party} {may} ~ ({at_will}|根据 ~ 需要) ~ (解除|辞退|解聘|终止)
      (末位淘汰|排名 (末位|最后) ... (解除|辞退))
    unless: (下列|以下|严重|不符合录用|刑事|通知 {party}|非全日制)
    applies: NOT part_time
    when: party.employee IS UNKNOWN OR NOT party.employee
    reason:
      en: An employer may dismiss only on the statutory grounds, in probation too. Unlawful dismissal costs twice the severance.
      zh: 用人单位只能在法定情形下解除劳动合同，试用期内亦然；违法解除的，应按经济补偿的二倍支付赔偿金。
    preferred: {en: The employer may terminate only as the Labour Contract Law allows., zh: 用人单位解除本合同，应符合《中华人民共和国劳动合同法》规定的条件和程序。}
    edit: sentence

  - id: severance_waived
    title: {en: Severance cannot be waived in advance, zh: 预先排除经济补偿}
    basis: law
    law: [lcl-46, lcl-26]
    severity: high
    find: ({need_not} [向 {party}] (支付|给予|承担)|放弃|不得 (要求|主张)) ~ (经济补偿|补偿金) & (无论|任何 (原因|情况|理由)|放弃|期满|随时|一律)
    unless: (竞业|下列|严重|不符合录用|非全日制|维持或者提高)
    reason: {en: Severance is owed in the cases that the law lists. A term that frees the employer of it is void., zh: 符合法定情形的，用人单位应当支付经济补偿；免除该法定责任的条款无效。}

  - id: resignation
    title: {en: The right to resign is restricted, zh: 限制劳动者的辞职权}
    basis: law
    law: [lcl-37]
    find: |
      (辞职|离职) ... 提前 {period}
      提前 {period} ~ (辞职|离职)
      {party} [如|若|需|欲|要求|单方|提前] 解除 ... 提前 {period}
      ({must_not} [提前|擅自|中途] (辞职|离职)|(辞职|离职) ~ (须|需|必须) 经 ~ (批准|同意))
    unless: 服务期
    when: COALESCE(period.days, 31) > 30 AND (party.employer IS UNKNOWN OR NOT party.employer)
    reason: {en: "An employee may leave on 30 days' written notice, or three in probation, and needs no consent.", zh: 劳动者提前三十日书面通知（试用期内提前三日）即可解除劳动合同，无须用人单位批准。}
    preferred: {en: "The employee may resign on 30 days' written notice.", zh: 劳动者提前三十日以书面形式通知，可以解除本合同。}

  - id: work_injury
    title: {en: Liability for injury at work cannot be excluded, zh: 免除工伤责任}
    basis: law
    law: [lcl-26, cc-506]
    severity: high
    find: (工伤|因工|伤亡|人身 (伤害|损害)|职业病) & ({not_liable}|自行 (承担|负责)|自负|自理)
    unless: (非因工|非工作|保险费)
    reason: {en: A term that frees the employer from its duties for injury at work is void., zh: 用人单位免除工伤等法定责任的条款无效。}
    preferred: {en: Injury at work is dealt with as the law requires., zh: 劳动者因工负伤或患职业病的，依法享受工伤保险待遇。}
    edit: sentence

  - id: marriage_and_pregnancy
    title: {en: Marriage or pregnancy is restricted, zh: 限制结婚、生育}
    basis: law
    law: [lcl-42, lcl-26]
    severity: high
    find: |
      {must_not} ~ (结婚|怀孕|生育) !保险
      (结婚|怀孕|生育 !保险|孕期) ... (自动 (离职|解除|终止)|{may} ~ (解除|辞退)|视为 ~ (辞职|离职))
    unless: (不得 ~ (解除|辞退|限制|因|以))
    reason: {en: Such a term removes the employee's rights and is void. Pregnancy is no ground for dismissal., zh: 限制婚育的条款排除劳动者权利，应属无效；不得因怀孕、生育解除劳动合同。}

  - id: unilateral_transfer
    title: {en: "The employer may change the post, place or pay alone", zh: 用人单位单方调岗调薪}
    law: [lcl-35]
    find: "{may} ... (调整|变更|调动|降低) ~ (岗位|工作地点|工资|薪|职务) & (随时|单方|无条件|必须服从|不得拒绝|应 [当] 服从)"
    unless: 协商
    reason: {en: A change to the contract needs written agreement. So wide a power is unlikely to be upheld., zh: 变更劳动合同应协商一致并采用书面形式，概括授权单方调岗调薪的约定难获支持。}
    preferred: {en: "A change of post, place or pay needs written agreement.", zh: 调整岗位、工作地点或劳动报酬，应经双方协商一致并书面确认。}

  - id: wages_withheld
    title: {en: Wages must be paid monthly and in full, zh: 工资未按月足额以货币支付}
    basis: law
    law: [ll-50, lcl-30]
    find: |
      工资 ~ (按季|每季度|按年|年底|年终|每半年) ~ (发放|支付|结算)
      (以|用) ~ (实物|产品|商品|购物卡) ~ (抵|代替|支付|发放) ~ 工资
      {may} ~ (延期|延迟|暂缓|拖欠) ~ 工资
      (扣留|暂扣|押) ~ 工资
      (扣发|扣除|不予支付|不予发放|不予结算) ~ (全部|当月|剩余|未发) ~ 工资
    unless: (不得|绩效|奖金|依法|{redress})
    reason: {en: "Wages are paid in money, every month, and may not be docked or held back without legal cause.", zh: 工资应当以货币形式按月足额支付，不得克扣或者无故拖欠。}

  - id: fines
    title: {en: The employer may impose fines, zh: 对劳动者罚款}
    law: [ll-50]
    find: 罚款 &! 不得
    reason: {en: A fine taken from wages is likely to be treated as unlawful docking., zh: 用人单位以罚款形式扣减工资，可能被认定为克扣工资。}

  - id: required_terms
    title: {en: Terms that a labour contract must have are missing, zh: 缺少劳动合同必备条款}
    # Not labelled law: a term may be there in words that these patterns lack.
    law: [lcl-17]
    when: NOT (has_term AND has_work AND has_place AND has_hours AND has_pay AND has_insurance AND has_safety)
    reason:
      en: >-
        Nothing was found on:{CASE WHEN has_term THEN '' ELSE ' the term;' END}{CASE WHEN has_work THEN '' ELSE ' the work;' END}{CASE
        WHEN has_place THEN '' ELSE ' the place of work;' END}{CASE WHEN has_hours THEN '' ELSE ' hours and leave;' END}{CASE WHEN has_pay
        THEN '' ELSE ' pay;' END}{CASE WHEN has_insurance THEN '' ELSE ' social insurance;' END}{CASE WHEN has_safety THEN '' ELSE
        ' safety at work;' END} the law requires each.
      zh: >-
        未发现关于{CASE WHEN has_term THEN '' ELSE '“合同期限”' END}{CASE WHEN has_work THEN '' ELSE '“工作内容”' END}{CASE
        WHEN has_place THEN '' ELSE '“工作地点”' END}{CASE WHEN has_hours THEN '' ELSE '“工作时间和休息休假”' END}{CASE WHEN has_pay
        THEN '' ELSE '“劳动报酬”' END}{CASE WHEN has_insurance THEN '' ELSE '“社会保险”' END}{CASE WHEN has_safety THEN '' ELSE
        '“劳动保护”' END}的约定，这是劳动合同的必备条款。

  - id: place_of_work
    title: {en: The place or the work is left wide open, zh: 工作地点或岗位约定过于宽泛}
    law: [lcl-17]
    severity: low
    find: (工作地点|岗位) ~ (全国|中国境内|任何 (地|岗)|由 {party} ~ (安排|指定|确定|决定)|{party} (指定|安排))
    reason: {en: "So wide a term may be treated as none, and gives no right to move the employee.", zh: 约定过于宽泛的可能被视为约定不明，不能据此任意调动。}

  - id: protected_dismissal
    title: {en: Dismissal during sick leave, zh: 医疗期内解除劳动合同}
    basis: law
    law: [lcl-42]
    find: (患病|生病|病假|负伤|医疗期内) ... ({may} ~ (解除|辞退)|自动 (离职|解除|终止))
    unless: (期满|届满|不得)
    reason: {en: An employee may not be dismissed for illness within the statutory medical period., zh: 劳动者在规定的医疗期内的，用人单位不得以患病或负伤为由解除劳动合同。}

  - id: leaving_papers
    title: {en: Leaving papers are withheld, zh: 拒绝出具离职证明或转移档案}
    basis: law
    law: [lcl-50]
    find: (不予|拒绝|暂缓|不) [为 {party}] (出具|开具|办理) ~ (离职证明|解除 ~ 证明|档案|转移手续) &! 不得
    reason: {en: "The employer must give the certificate, and transfer the file within 15 days, whatever is in dispute.", zh: 用人单位应在解除或终止时出具证明，并在十五日内办理档案和社保转移，不得附加条件。}

  - id: labour_forum
    title: {en: Labour arbitration is ruled out, zh: 排除劳动仲裁或诉讼权利}
    basis: law
    law: [lcl-26, lcl-77]
    find: ({must_not}|放弃) ~ (申请 [劳动] 仲裁|劳动仲裁|提起诉讼|起诉|投诉)
    reason: {en: "An employee's right to complain, arbitrate and sue cannot be taken away.", zh: 劳动者依法投诉、申请仲裁和提起诉讼的权利不得以合同排除。}
