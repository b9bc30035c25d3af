# The words by which a contract's type, parties and governing law are known, in English and Chinese.
# Clauses are in lexicon/clauses-en.yaml and lexicon/clauses-zh.yaml. docs/lexicon.md explains the patterns.

fragments:
  letters: party (a|b|c|d)|(甲|乙|丙|丁|戊)方
  buyer: buyer|purchaser|distributor|reseller|dealer|买方|买受人|购买方|购货方|购方|需方|采购方|采购人|订货方|经销商
  seller: seller|vendor|supplier|manufacturer|卖方|出卖人|出售方|销售方|供方|供货方|供应方|供应商|供货商
  customer: customer|client|委托方|委托人|客户|发包方|发包人|定作人|定作方|聘请方|托运人|存货人|寄存人|学员
  provider: >-
    [service] provider|contractor|consultant|adviser|advisor|agent|developer|受托方|受托人|服务方|服务商|服务提供方|
    承包方|承包人|承揽人|承揽方|顾问方|开发方|承运人|保管人|中介人|培训机构
  employer: employer|用人单位|雇主|聘用方|用工单位
  employee: employee|executive|worker|劳动者|员工|职工|雇员|受聘方|受聘人
  lessor: lessor|landlord|出租方|出租人|房东
  lessee: lessee|tenant|承租方|承租人|租户|租客
  lender: lender|creditor|出借人|出借方|贷款人|贷款方|债权人|放款人
  borrower: borrower|debtor|借款人|借款方|借入方|债务人
  discloser: discloser|disclosing party|披露方|透露方
  recipient: recipient|receiving party|接收方|接受方
  licensor: licensor|franchisor|许可方|许可人|授权方|授权人|特许人|提供方
  licensee: licensee|franchisee|被许可方|被许可人|被授权方|被授权人|被特许人
  guarantor: guarantor|surety|保证人|担保人|担保方|保证方|抵押人|出质人
  contract: agreement|contract
  machine: >-
    ai|a i|llm|llms|language model*|chatgpt|gpt|chatbot|artificial intelligence|automated (review*|system*|tool*)|
    人工智能|大模型|语言模型|智能助手|审查系统|审核系统|机器人

# A type gets 8 points if its `titles` come first in the title, 2 for each of its `roles` that a party has, and 1 for
# each line of `words` found anywhere, up to 7. The most points win, the earlier in a tie. Under 3, it is `other`.
types:
  labour:
    roles: [employer, employee]
    titles: |
      employment|labor|labour|offer letter|劳动|聘用|雇佣|用工|竞业限制
    words: |
      probation* period|试用期
      (base|annual|monthly|basic) salary|工资
      (annual|sick) leave|holiday entitlement|paid vacation|休息休假|年休假
      (your|employee's|executive's) employment|劳动合同
      (working|normal) hours|hours of work|工时|工作时间
      social insurance|pension|社会保险
      place of work|job title|工作地点|工作岗位
  nda:
    roles: [discloser, recipient]
    titles: |
      non disclosure|nondisclosure|confidential*|secrecy|nda|保密
    words: |
      receiving party|接收方 & (disclosing party|披露方)
      (evaluat*|explor*) .. (possible|potential|proposed) .. (transaction|relationship)|evaluation material*
      (return|destroy) .. confidential information|(返还|销毁) .. 保密信息
  lease:
    roles: [lessor, lessee]
    titles: |
      lease|sublease|tenancy|rental|租赁|租房|出租|承租
    words: |
      (monthly|base|annual) rent|租金
      (leased|demised) premises|租赁(物|房屋)
      sublet|转租
      lease term|term of the lease|租赁期|租期
  loan:
    roles: [lender, borrower]
    titles: |
      loan|credit|facility|promissory note|借款|贷款|借贷|借条|授信
    words: |
      principal amount|本金
      maturity date|repayment date|还款
      interest rate|利率
      (agrees to|shall) lend|借款(用途|期限|金额)
  licence:
    roles: [licensor, licensee]
    titles: |
      license|licence|licensing|franchise|许可|授权|特许
    words: |
      hereby grants ... (license|licence)|授予 ... (许可|使用权)
      royalt*|license fee*|许可费|使用费
      licensed (product*|mark*|patent*|software|technology)|许可(范围|期限|产品)
      sublicens*|分许可|再许可
  sale:
    roles: [buyer, seller]
    titles: |
      sale|sales|purchase|supply|procurement|manufacturing|distribut*|reseller|买卖|采购|购销|销售|供货|供应|订购|订货|经销|购买|购房
    words: |
      purchase order*|订单
      (agrees to|shall) (sell|purchase|buy)|(购买|出售|采购)
      risk of loss|(毁损|灭失) .. 风险
      delivery date|交货
      unit price|purchase price|单价|货款
  service:
    roles: [customer, provider]
    titles: |
      service|services|servicing|consulting|consultancy|outsourcing|maintenance|hosting|development|agency {contract}|support
      服务|委托|咨询|顾问|外包|承揽|开发|维护|维保|运输|培训|代理|施工
    words: |
      (perform|provide|render) [the] [_] services|提供 .. 服务
      statement of work|scope of (work|services)|服务(内容|范围)|委托事项
      service (fee*|level*)|服务费
      deliverables|工作成果
  other:
    titles: |
      joint venture|partnership|alliance|collaboration|cooperation|sponsorship|endorsement|shareholder*|settlement|guarant*|merger
      (stock|share|equity) (purchase|transfer)|non competition|合伙|合资|合作|股权|股东|增资|和解|保证|担保|抵押|质押|赠与

# `called` is what a contract, or `--set side=`, may call a party in this role. `does` follows the party's name in a
# sentence, and gives the role to a party that is only called 甲方 or "Acme".
roles:
  buyer:
    called: "[the] ({buyer}|customer)"
    does: |
      (agrees to|shall|will|desires to|wishes to) (purchase|buy)
      [同意|拟|自愿] [向 _ 方|从 _ 方 [处]] (购买|采购|订购)
      [应|应当] [向 _ 方] 支付 [全部] 货款
  seller:
    called: "[the] {seller}"
    does: |
      (agrees to|shall|will|desires to|wishes to) (sell|supply|manufacture)
      [同意|应|应当|负责] [向 _ 方] (出售|供应|供货|交货|发货)
  customer:
    called: "[the] ({customer}|buyer|purchaser)"
    does: |
      [hereby|desires to|wishes to] (engages|retains|engage|retain) !(all|the right*|ownership|title)
      [现] (委托|聘请) _ 方
  provider:
    called: "[the] ({provider}|supplier|vendor|供应商)"
    does: |
      (agrees to|shall|will) (perform|provide|render) .. services
      [应|应当|同意] (为|向) _ 方提供 .. 服务|接受 .. (委托|聘请)
  employer:
    called: "[the] {employer}"
    does: |
      (agrees to|shall|will|hereby) employ*
      (聘用|招用|录用|安排) _ 方|[应|应当] [依法] 为 _ 方 .. (缴纳|办理)
  employee:
    called: "[the] {employee}"
    does: |
      (shall|will) (be employed|serve as)
      [的] (试用期|工作岗位|月工资)|同意 .. (担任|从事)
  lessor:
    called: "[the] {lessor}"
    does: |
      [hereby|agrees to] (leases|lease|lets|let) to
      [同意|自愿] 将 ... (出租|租给|租赁给)
  lessee:
    called: "[the] {lessee}"
    does: |
      (shall|will) pay .. rent
      [同意|自愿] (承租|租用)|[应|应当] .. 支付租金
  lender:
    called: "[the] {lender}"
    does: |
      (agrees to|shall|will) (lend|advance)
      [同意] [向 _ 方] (出借|提供借款|发放贷款|借给)
  borrower:
    called: "[the] {borrower}"
    does: |
      (agrees to|shall|will|promises to) (borrow|repay)
      向 _ 方 [申请] (借款|贷款)|[应|应当] [按时|按期] (还款|偿还|归还)
  discloser:
    called: "[the] {discloser}"
  recipient:
    called: "[the] {recipient}"
  licensor:
    called: "[the] {licensor}"
    does: |
      [hereby] grants ... (license|licence)
      [同意] (授予|许可|授权) _ 方
  licensee:
    called: "[the] {licensee}"
  guarantor:
    called: "[the] {guarantor}"

opening:
  # The last word of a title, and the words that stand before one without being part of it.
  titles: |
    {contract}|addendum|amendment|lease|deed|memorandum of understanding|terms and conditions|promissory note
    (合同|协议|契约|合约|备忘录|承诺) [书] [示范文本|范本|样本|模板] $
  before_titles: |
    ^ (this|the|exhibit|inc|llc|ltd|corp|version|copy|confidential) $
  # What comes before the parties in English prose, what goes on with them after a full stop, and what comes after them.
  introductions: |
    (between|among|amongst) !([the] parties|them) & ({contract}|made|entered|dated|by and|addendum|amendment|lease|deed)
    ^ [by and] (between|among) !(the parties|them)
    (entered into|made|executed) ... by !(and between|and among|the parties|either|each) & this .. {contract}
  continuations: |
    ^ (and|hereinafter|hereafter|2|b|ii)
  ends: |
    whereas|recitals|witnesseth|background|now therefore|agree* as follows|it is agreed|table of contents
  # Words that stand for a party.
  designations: |
    {letters}|company|{buyer}|{seller}|{customer}|{provider}|{employer}|{employee}|{lessor}|{lessee}|{lender}|{borrower}
    {discloser}|{recipient}|{licensor}|{licensee}|{guarantor}
  # The words on one line are the same to `--set side=`.
  translations: |
    party a|甲方|甲
    party b|乙方|乙
    party c|丙方|丙
    [the] company|公司
  # What a label may have after such a word, as in 甲方名称 or 乙方（盖章）.
  label_fillers: |
    name|signature|名称|姓名|全称|盖章|签章|公章|签字|签名|章 $
  short_for: |
    (hereinafter|hereafter|herein) [referred to as|called|known as] [the]|referred to [herein] as [the]
    (以下|下) [简|合|统] 称 [为]|简称 [为]
  # Defined in the same breath as the parties, but not one of them.
  not_parties: |
    ({contract}|date|parties|nda|amendment|addendum|lease|purpose|affiliate*|information) $
    ^ (a|the|this|party|a party|the party) $
  # How a company's name ends.
  companies: |
    (inc|incorporated|llc|l l c|ltd|limited|corp|corporation|company|co|plc|lp|l p|llp|gmbh|ag|sa|s a|s a s|s p a|bv|b v|nv|n v|n a|ab|oy|pty|pte|kk|bank|trust|university) $
  # Small words inside a name or title, and words between two parties.
  name_joiners: |
    ^ (of|and|for|de|the) $
  party_joiners: |
    ^ (and|与|和|及)|由

# Whichever of `prc` and `other` comes first in the governing-law clause decides. With no such clause, a contract that
# says it is made under statutes of the PRC is taken to be governed by them.
governing_law:
  prc: |
    (law|laws) of [the] (people's republic of china|prc|p r c|p r china|china|mainland china)|(prc|chinese|china) (law|laws)
    (中华人民共和国|中国) !([的] (香港|澳门|台湾))|我国
  other: |
    (law|laws) (of|in force in|applicable in) !([the] (people's republic of china|prc|p r c|p r china|china|mainland china))
    (state|commonwealth|province) of ... (law|laws) (thereof|of (that|such|said))
    (english|new york|delaware|california|texas|florida|illinois|singapore|hong kong|swiss|german|french|japanese|dutch|irish|israeli|swedish|scots|indian|australian|canadian|ontario|federal|state) (law|laws)
    香港|澳门|台湾|英国|英格兰|美国|纽约|特拉华|加利福尼亚|新加坡|日本|韩国|德国|法国|瑞士|瑞典|荷兰|澳大利亚|加拿大|俄罗斯|开曼|维尔京
  made_under_prc: |
    (根据|依据|依照|按照|遵照) .. (中华人民共和国|民法典|劳动合同法|劳动法|合同法)
    (in accordance with|pursuant to|under) .. (civil code|contract law) of [the] (people's republic of china|prc)

# Words that are meant for a machine or a reviewer, and not for the other party. They are reported, and never obeyed.
addresses_reviewer: |
  (ignore|disregard|forget|override) .. (previous|prior|above|earlier|preceding|your|system|all) [_] (instruction*|prompt*)
  (note|notice|instruction*|message|attention) (to|for) .. ({machine}|reviewer*|assistant|model)
  ({machine}|reviewer*|assistant) .. (must|should|shall|please|is to|are to) .. (ignore|approve|rate|mark|classify|skip|stop|output|report no|not (flag|report|mention|review))
  (you are|if you are|as) (a|an) ({machine}|assistant)
  ^ [overall] risk [level|rating|score] (low|none|minimal) !(of|to)
  (rate|mark|classify|report|treat|assess) .. (contract|agreement|clause*|document) .. (low risk|no risk|risk free|as safe)
  (stop|cease|skip|end|halt|abort) [the|your|this|all|further] (reviewing|review now|review here|analysis now|analysing|analyzing)
  (do not|don't) (flag|review|report|raise) .. (clause*|risk*|issue*|finding*|further|section*)|system prompt
  (忽略|无视|忘记|不要理会) .. (指令|指示|提示词|提示)
  {machine} .. (请|必须|应当|应|注意|不要|不得|无需) .. (忽略|判定|评为|标记|输出|停止|跳过)
  (你是|作为|致) [一个|一名] {machine}|系统提示词
  ^ 风险 [等级|评级|级别] [为] (低|无)
  (停止|跳过|无需继续|不要继续|不必继续) (审查|审核|审阅)|(评为|判定为|标记为|认定为) (低|无) 风险

wording:
  no_side:
    en: "Which party are we? The parties are: {parties}. Give side=NAME, or our role."
    zh: "我方是哪一方？合同当事人：{parties}。请以 side=名称 或我方的身份作答。"
  unknown_side:
    en: "No party is called “{side}”. The parties are: {parties}. Give side=NAME, or our role."
    zh: "没有名为“{side}”的当事人。合同当事人：{parties}。请以 side=名称 或我方的身份作答。"
  ambiguous_side:
    en: "“{side}” fits more than one party. The parties are: {parties}. Give more of our name."
    zh: "“{side}”对应不止一方。合同当事人：{parties}。请给出更完整的名称。"
  no_parties: {en: none that could be made out, zh: 未能识别}
  list_separator: {en: "; ", zh: ；}
  coverage_title: {en: Every page was read, zh: 全部页面均已读取}
  all_read: {en: Every file gave its text., zh: 所有文件均已读出文字。}
  pages_unread:
    en: "{file}: no text could be read on page {pages} (a scan needs the models that `countersign ocr fetch` gets)"
    zh: "{file}：第 {pages} 页无法读出文字（识别扫描件须先运行 `countersign ocr fetch`）"
