# What all the playbooks share. docs/playbooks.md explains the format.

# A rule can name a role, or one of these groups of roles.
sides:
  paying: [buyer, customer, licensee, lessee, borrower, employer]
  supplying: [seller, provider, licensor, lessor, lender, employee]
  confiding: [discloser]
  bound: [recipient, guarantor]

# Besides the parties' own names and labels, these are `{party}` in a pattern.
party_words:
  any: [甲方, 乙方, 丙方, Party A, Party B]
  buyer: [买方, 买受人, 采购方, 购买方, Buyer, Purchaser]
  seller: [卖方, 出卖人, 供货方, 供应商, Seller, Supplier, Vendor]
  customer: [委托人, 委托方, 定作人, 发包人, 发包方, Customer, Client]
  provider: [受托人, 受托方, 服务方, 承揽人, 承包人, 承包方, Provider, Contractor, Consultant]
  lessor: [出租人, 出租方, Landlord, Lessor]
  lessee: [承租人, 承租方, Tenant, Lessee]
  lender: [出借人, 出借方, 贷款人, 贷款方, Lender]
  borrower: [借款人, 借款方, Borrower]
  employer: [用人单位, Employer]
  employee: [劳动者, Employee]
  licensor: [许可方, 许可人, Licensor]
  licensee: [被许可方, 被许可人, Licensee]
  discloser: [披露方, Disclosing Party, Discloser]
  recipient: [接收方, Receiving Party, Recipient]

# 许可方式 holds no party, and nor does 借款人民币.
not_parties: [方式, 人民币, 人员]

fragments:
  may: (有权|!(不|许|认) 可以|!(不|许|认) 可|保留 .. 权利|may !not|is entitled to|reserves the right to|has the right to|shall have the right to)
  # A party that acts, and not one that is acted on.
  subject: (!(对|向|给|与|通知|to|against) {party})
  must_not: (不得|无权|禁止|严禁|不能|不可|不准|shall not|may not|must not|will not|agrees not to)
  need_not: (无需|无须|毋须|不必|不用|不需 [要]|不予|不再|不另行|不另|概不|均不|一律不|不)
  not_liable: ({need_not} [对此] (承担|负担|负) ~ (责任|赔偿)|{need_not} 负责 !人|{need_not} [作|予] [任何] (赔偿|赔付)|概不负责|!(不|不得|不能|不予|不因此|不应) (免除 ~ 责任|免责|免于 ~ (责任|赔偿))|与 {party} 无 (关|涉))
  not_liable_en: ((not|no event|no circumstances|neither) .. (liable|responsible)|no liability|(disclaims|excludes) .. liability)
  unasked: ((无需|无须|不必|不需|不用|不经|毋须) ~ (同意|许可|批准|确认|认可|通知|告知|知会|征求|征询|招呼))
  no_duty: ((没有|无|不负有|不负|不承担) ~ 义务|(没有|无) 义务)
  waives: (放弃|不享有|不再享有|丧失|{must_not} [再] [向 {party}] (主张|要求|请求|行使|享有))
  regardless: (无论|不论|不管|即使|即便|哪怕|纵使|就算)
  # A sentence that says what follows a wrong, and so does not agree to it.
  redress: (的 .. ({may} ~ (解除|投诉|举报|拒绝|要求|申请)|应 [当] ~ (补缴|补足|补发|赔偿|改正|整改)))
  undecided: (另行 (协商|商定|商议|约定|确定|议定)|另议|再议|待定|面议|视 ~ 而定|(看|视) 情况|酌情 (给付|支付|确定|商定)|[再] 商量|(逐步|逐渐|陆续) (明确|确定)|再 [行] (协商|商定|约定)|口头 (约定|商定)|(届时|日后|以后|事后|今后) [再|再行|双方] (协商|确定|商定|约定)|(暂不|不作|不做|未作) [具体|明确] (约定|确定))
  either: (任何一方|任一方|双方均|双方都|各方均|一方|守约方|either party|each party|neither party|both parties)
  at_will: (随时|任意|随意|任何 (时候|时间)|无条件|无理由|无需 [任何|说明] 理由|自行决定)
  if_at_fault: (!(构成|视为|属于|承担|承担任何|支付|支付任何) 违约|违反|逾期|未按|未能|拒不|不符合|不合格|擅自|下列|以下情形|如下情形|不可抗力|破产)
  deposit: (!(约|规|固|一|确|指|预|核|法|特|设|商) 定金 !(额|融)|earnest money)
  penalty: (违约金|滞纳金|liquidated damages|penalty|late (fee|fees|charge|charges))
  pay: (支付|给付|付清|预付|付款|付给|缴纳|交纳|pay|pays|paid|payable)
  goods: (货物|设备|产品|标的物|商品|货品|车辆|goods|products|equipment)
  price_word: (总价|总金额|总额|总费用|合同金额|合同价款|合同价格|合同价|总货款|总造价|工程造价|总报酬|货款总计|价税合计|成交价|total [contract|purchase] (price|fee|fees)|contract (price|value|sum)|purchase price)
  rival: (竞争|同类|同行业|同业|(相同|类似|相似|相近) [的] (业务|行业|工作|企业|单位))
  late: (逾期|迟延|延迟|延期|延误|拖欠|未按时|未按期)
  prime: (lpr|贷款市场报价利率|loan prime rate)
  lawful: (依法|法律 [法规] (规定|另有)|法定|国家 [有关|相关] 规定)
  term_word: ((合同|协议|租赁|借款|贷款|服务|委托|许可|合作|聘用) [的] (期限|期间|有效期|期)|租期|固定期限|有效期)
  other_period: (试用期|保证期|质保|保修|竞业|保密期|服务期 为|免租|宽限|probation*|warranty)
  until: ([起|开始] (至|到)|to|until|through|and (ends|ending|expires|expiring|shall end|shall expire|will end) on)
  cap_en: (liabilit* ... (not exceed|limited to|capped at)|(no event|no circumstances) ... liab* ... exceed*)
  cap_zh: ((赔偿|责任) ~ (不超过|不得超过|不应超过|上限|限额|为限|仅限于))

# What makes a percentage a rate. The nearest words decide.
rates:
  - times_a_year: 365
    before: |
      (日利率|日息|按日|按天|每日|每天|日费率)
      每 [{late}|超过|超出|晚] [交货|交付|付款|支付|还款] (一|1) (日|天)
      日 $
      (each|per|every) [calendar|business] day
    after: |
      ^ [的] [标准|比例] [每|按] (日|天)
      (per|each|every|a) [calendar|business] day
  - times_a_year: 52
    before: 每 [{late}] [一|1] 周 | (each|per|every) week
    after: ^ [每] 周 | (per|each|every|a) [full] week
  - times_a_year: 12
    before: |
      (月利率|月息|月费率|月利)
      (每月|按月) !(租|工资|支付|付|结|还) ~ $
      每 {late} (一|1) [个] 月
      月 $
    after: ^ [每] 月 | (per|each|a) month | ^ monthly
  - times_a_year: 1
    before: (年利率|年息|年化|年费率|annual [interest] rate) | 每年 ~ $ | 年 $
    after: ^ [每] 年 | per (annum|year) | ^ (a year|annually)

tables:
  quantity: (数量|quantity|qty)
  unit_price: (单价|unit price|unit cost)
  amount: (金额|总价|小计|合价|合计|总额|amount|total) &! (税额|单价|比例|unit)
  total: ^ (合计|总计|总价|总金额|合同总|共计|total|grand total)

terms:
  # A Chinese contract that chooses no law and shows nothing foreign is taken to be domestic.
  abroad:
    find: (香港|澳门|台湾|新加坡|境外|美国|英国|日本|涉外) ~ (公司|法律|法院|仲裁|注册|成立)
  prc: >-
    CASE WHEN governing_law = 'prc' THEN TRUE WHEN governing_law = 'other' THEN FALSE
    WHEN language = 'zh' AND NOT abroad THEN TRUE
    ELSE UNSETTLED('the governing law is not known; give it with --set governing_law=prc or other',
    '适用法律不明，请用 --set governing_law=prc 或 other 指明') END
  signed_on:
    read: date
    find: |
      (签订|签署|签约|订立) (日期|时间) [为] {date}
      [于] {date} [在 ..] (签订|签署|订立) & 本 (合同|协议)
      ^ 日期 {date}
      this .. (agreement|contract|lease) ... (made|entered into|dated) .. {date}
      ^ (date|dated) {date}
  signed: COALESCE(signing_date, signed_on, today)
  price:
    read: amount
    find: |
      {price_word} !([款|额] (的|{percent})) ~ {amount}
      (借款|贷款) (金额|本金|数额) !(的|{percent}) ~ {amount}
      (借款|出借|借给 {party}) [人民币|本金] {amount}
      (价款|价格|货款|服务费|报酬|酬金|工程款|加工费|设计费|咨询费|代理费|仓储费|保管费|承揽费|制作费|中介费|委托费|开发费|许可费|转让费) [用] [共计|合计|总计|为|是] [人民币] {amount}
      (principal [amount|sum]|price|fee) (is|of|shall be) {amount}
    unless: ({penalty}|赔偿|不超过|liabilit*)
  starts:
    read: date
    find: |
      {term_word} ... {date} {until} {date}
      {term_word} .. (自|从) {date}
      (term|agreement|employment|lease) ... (commenc*|start*|begin*|from|effective) [on|as of] {date}
    unless: ^ .. {other_period} &! {term_word} ~ (自|从|为)
  ends:
    read: last_date
    find: |
      {term_word} ... {date} {until} {date}
      {term_word} ... (至|到) {date}
      (到期日|终止日期|届满日) [为] {date}
      (term|agreement|employment|lease) ... (until|(expir*|end*|terminat*) on|through|to) {date}
    unless: ^ .. {other_period} &! {term_word} ~ (自|从|为)
  stated_term:
    read: period
    find: |
      {term_word} [为|是|共|共计|计] {period}
      {term_word} ... {date} [止] (共|共计|计|为期) {period}
      (出租|承租|租用|租赁) {period} !(后|内|以上|的|前)
      (为期|期限为) {period} & (合同|协议) &! {other_period}
      term [of this (agreement|contract|lease)] (is|of|shall be) [for] [a period of] {period}
      (agreement|term) ... (continue|remain) .. for [an initial (term|period) of|a (term|period) of] {period}
  # A term "from A to B" includes both days.
  term_months: COALESCE(MONTHS_BETWEEN(starts, ADD_DAYS(ends, 1)), stated_term.months)
  renewal_notice:
    read: period
    find: |
      (期满|届满|到期) [之日|日] 前 [至少] {period}
      {period} .. (before|prior to) .. (end|expir*)
    near: (自动 (续|延|顺延)|automatic* .. (renew*|extend*)|renew* automatic*)
  liability_cap:
    find: ({cap_zh}|{cap_en})
    unless: ({penalty}|保证责任|担保|保险|insurance)

key_dates:
  - {what: {en: Signed, zh: 签订日}, at: signed_on}
  - {what: {en: The term starts, zh: 期限起始日}, at: starts}
  - {what: {en: The term ends, zh: 期限届满日}, at: ends}
  - what: {en: "The term ends (worked out, counting its first day)", zh: 期限届满日（推算，含起始日）}
    at: stated_term
    date: CASE WHEN ends IS NULL THEN ADD_DAYS(ADD_MONTHS(starts, stated_term.months), -1) END
  - what: {en: Last day for notice against renewal (worked out), zh: 不续约通知的最后期限（推算）}
    at: renewal_notice
    date: >-
      CASE WHEN renewal_notice.months = ROUND(renewal_notice.months)
      THEN LEAST(ADD_MONTHS(ends, -renewal_notice.months), ADD_DAYS(ends, -renewal_notice.days))
      ELSE ADD_DAYS(ends, -renewal_notice.days) END

wording:
  space: {en: " ", zh: ""}
  list_separator: {en: "; ", zh: 、}
  not_found: {en: None of the wording that this rule looks for was found., zh: 未发现本规则所针对的表述。}
  no_term: {en: No term of this kind was found., zh: 未发现此类约定。}
  covered: {en: A more exact rule has a finding there., zh: 该条款已有更具体的审查意见。}
  present: {en: The contract deals with it., zh: 合同已有约定。}
  sound: {en: What the contract says meets the rule., zh: 合同约定符合本规则。}
  irrelevant: {en: The rule is for another kind of case., zh: 本合同不属于本规则适用的情形。}
  other_law: {en: "This is a rule of PRC law, and another law governs.", zh: 本规则依据中国法律，而合同适用其他法律。}
  other_side: {en: The playbook has no position on it for our side., zh: 审查手册对我方没有此项立场。}
  failed_at: {en: "{clause}: {reason}", zh: "{clause}：{reason}"}
  not_checked: {en: "Not checked: {cause}.", zh: "未检查：{cause}。"}
  no_side: {en: it depends on which party we are, zh: 取决于我方是哪一方}
  no_role: {en: "the party's role is not stated; give ours as the side, such as --set side=buyer", zh: 合同未写明当事人的角色，请以角色指明我方，如 --set side=买方}
  unreadable: {en: "the contract mentions it, but gives no figure that could be read", zh: 合同提及此事，但未能读出相应数值}
  disputed: {en: it rests on a figure that differs from the words beside it, zh: 所依据的数字大小写不一致}
  out_of_force: {en: none of the provisions that it cites is in force, zh: 所引条文均不在有效期内}
  other_currency: {en: the amount is in another currency than the rest, zh: 该金额的币种与合同其他金额不同}
  no_prime_rate:
    en: no loan prime rate is on file for {date}; give prime_rates.csv with --data
    zh: 没有 {date} 适用的贷款市场报价利率，请用 --data 提供 prime_rates.csv
  no_minimum_wage:
    en: no minimum wage is on file for the place of work on {date}; give minimum_wages.csv with --data, and --set region=
    zh: 没有工作地点在 {date} 适用的最低工资标准，请用 --data 提供 minimum_wages.csv，并用 --set region= 指明地区
  in_our_favour: {en: "It favours us, but expect it to be resisted.", zh: 该约定对我方有利，但对方可能提出异议。}
  more: {en: "There are {count} more places.", zh: "另有 {count} 处。"}
  preferred: {en: "Preferred: {position}", zh: "首选：{position}"}
  fallback: {en: "Fallback: {position}", zh: "可退让至：{position}"}
  refused: {en: "Refuse: {position}", zh: "不可接受：{position}"}
  note_law: {en: "{title} (see {law}).", zh: "{title}（参见{law}）。"}
  note_playbook: {en: We ask for a change here., zh: 此处请予调整。}
  note_drafting: {en: "{title}. Please check and correct.", zh: "{title}，请核对并更正。"}
  note_proposal: {en: "Suggestion: {position}", zh: "建议：{position}"}
  other_date: {en: A date in the contract, zh: 合同所载日期}
