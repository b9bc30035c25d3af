# Construction and decoration works.
types: [service, other]

terms:
  works:
    find: (施工|装修|装饰|建设工程|竣工)
  max_retention_share: 0.03

rules:
  - id: works_passed_on
    title: {en: Construction work may not be passed on whole or to the unqualified, zh: 工程转包、违法分包或借用资质}
    basis: law
    law: [cc-791]
    severity: high
    find: |
      {may} ~ (全部工程|工程 ~ (整体|全部)|主体结构) ~ (转包|分包)
      (挂靠|借用 ~ 资质|(不具备|没有|无) [相应|施工] 资质) & (工程|施工)
      {may} ~ (工程|施工) ~ (整体|全部|肢解) ~ (转交|转给|交由|交给|转让)
      {may} ~ (全部工程|主体结构) ~ (转交|转给|交由|交给) ~ (第三|他人|其他)
      (暂不|尚不|并不) (具备|具有) ~ 资质 & (工程|施工)
    unless: ({must_not}|如|若|发现|否则|视为|解除|保证|承诺|不存在|违约|的 {party} {may})
    reason: {en: "Passing on the whole works or the main structure, and using unqualified builders, are prohibited.", zh: 法律禁止将工程整体转包、将主体结构分包或交由不具备资质的单位施工。}

  - id: works_used_untested
    title: {en: Works may not be used before acceptance, zh: 工程未经验收即交付使用}
    law: [cc-799]
    find: |
      (未经|无需|无须) [竣工] 验收 ~ (即可|可以|可|直接) ~ 使用 & 工程
      {may} ~ (不经|未经|不待) [竣工] 验收 ~ (使用|入住|营业) & (工程|竣工)
      验收 [合格] [之] 前 ... {may} ~ (投入使用|入住|先行使用) & (工程|竣工)
    reason: {en: Works may be put to use only after they pass final inspection., zh: 建设工程经竣工验收合格后方可交付使用。}

  - id: builders_priority
    title: {en: The builder gives up its priority, zh: 放弃工程价款优先受偿权}
    law: [cc-807]
    find: |
      放弃 ~ 优先受偿
      {waives} ~ 优先受偿 & 工程
    favours: we.customer
    reason: {en: The builder loses its main security for the price., zh: 承包人将失去就工程折价或拍卖价款优先受偿的保障。}

  - id: waterproofing_warranty
    title: {en: Waterproofing must be warranted for five years, zh: 防水工程保修期低于五年}
    basis: law
    law: [quality-40]
    applies: works
    find: (防水|防渗漏) ~ {period} & (保修|质保)
    unless: (接到|通知|到场|派人|返还|退还|支付|试验)
    when: period.months < 60
    reason: {en: "The warranty is {period.text}, and the statutory minimum is five years.", zh: "保修期为{period.text}，低于屋面、卫生间及外墙防水工程五年的法定最低保修期限。"}
    edit: period
    to: {en: five years, zh: 五年}

  - id: works_warranty
    title: {en: The works are warranted for under two years, zh: 工程保修期低于二年}
    law: [quality-40]
    applies: works
    find: (保修期|质保期|保修期限) [为|是|自 ~] {period}
    unless: (防水|防渗漏|采暖|供冷|主体结构|地基|返还|退还|支付)
    when: period.months < 24
    reason: {en: "The warranty is {period.text}. Decoration, wiring, pipes and installation carry a statutory minimum of two years.", zh: "保修期为{period.text}，而装修、电气管线、给排水管道及设备安装工程的法定最低保修期限为二年。"}
    edit: period
    to: {en: two years, zh: 二年}

  - id: structure_warranty
    title: {en: The structure must be warranted for its design life, zh: 主体结构保修期短于设计使用年限}
    law: [quality-40]
    applies: works
    find: (主体结构|地基基础) ~ (保修|质保) ~ {period}
    unless: 使用年限
    when: period.months < 600
    reason: {en: "The warranty is {period.text}. It must last for the reasonable life stated in the design.", zh: "保修期为{period.text}，而地基基础和主体结构的最低保修期限为设计文件规定的合理使用年限。"}

  - id: retention
    title: {en: More than 3% is retained, zh: 质量保证金超过结算价的3%}
    law: [retention-7]
    applies: works
    find: |
      {percent} [即 {amount}] [的 ..] [留作|作为|为|留为] [工程] (质量保证金|质保金|保修金)
      (质量保证金|质保金|保修金) ~ {percent}
    unless: "{penalty}"
    when: percent.share > max_retention_share
    favours: we.customer
    reason: {en: "{percent.text} is retained. A ministry rule limits retention on construction work to 3% of the final price.", zh: "预留比例为{percent.text}，高于主管部门规定的工程价款结算总额 3% 的上限。"}
    preferred: {en: The retention is 3% of the final price., zh: 质量保证金为结算总额的3%。}

  - id: structure_altered
    title: {en: The structure is altered with no design, zh: 变动主体或承重结构而无设计方案}
    law: [quality-15]
    applies: works
    find: (拆除|拆改|改动|变动|打通|开洞|凿) & (承重|主体结构)
    unless: ({must_not}|擅自|(应|!无 须) ... (设计|审批|批准))
    reason: {en: Such work may start only on a design by the original or another qualified designer., zh: 涉及建筑主体和承重结构变动的装修，须先由原设计单位或有相应资质的设计单位提出设计方案。}

  - id: hidden_works
    title: {en: Work may be covered up unchecked, zh: 隐蔽工程不经检查即可覆盖}
    law: [cc-798]
    find: 隐蔽 & ({unasked}|(无需|无须|不经|不必) ~ (检查|验收)) &! (不得|未按时|未及时|{late})
    favours: we.provider
    reason: {en: The builder must by law call for an inspection before covering work up., zh: 隐蔽工程在隐蔽以前，承包人应当通知发包人检查。}

  - id: works_unpermitted
    title: {en: Work starts without permits or a tender, zh: 未经许可或招标即开工}
    law: [cc-153]
    applies: works
    find: (尚未|未取得|未办理|暂未|无需|无须|不再|不经|不进行) ~ (规划许可|施工许可|招标)
    unless: (不得|如|若|导致|顺延|有权)
    reason: {en: "With no planning permit, or no tender where one is required, the contract may be void.", zh: 未取得规划许可或必须招标而未招标的，施工合同可能无效；无施工许可不得开工。}

  - id: standards_lowered
    title: {en: Standards of quality may be lowered, zh: 允许降低工程质量标准或任意压缩工期}
    law: [cc-153]
    applies: works
    find: "{may} ~ (降低 ~ 标准|不按 ~ (图纸|设计|标准)|不执行 ~ 标准|低于 ~ 标准|压缩 ~ 工期) &! 不得"
    reason: {en: The parties cannot contract out of mandatory building standards., zh: 工程建设强制性标准和合理工期不能以约定排除。}
