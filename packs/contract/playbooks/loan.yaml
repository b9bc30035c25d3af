# Loans. The cap on interest is for private lending, and does not bind licensed lenders.
types: [loan]

terms:
  licensed_lender:
    find: ^ {party} .. (银行|信用社|信托|消费金融|财务公司|小额贷款) &! (账|开户|转账|卡|支付|汇|同期|利率|贷款 (取得|所得))
  times_prime: 4
  interest_cap: times_prime * prime_rate.value
  # Above any cap since 2019. It serves only when no prime rate is on file.
  plainly_high_rate: 0.24
  interest_rate:
    read: percent.yearly
    find: (利率|利息|月息|年息|日息|月利|年化|interest) ... {percent} | {percent} ~ (计息|利息)
    unless: ^ ... ({late}|罚息|违约|overdue|default) ... {percent} &! ^ ~ {percent}
  overdue_rate:
    read: COALESCE(percent.yearly, interest_rate * (1 + percent.share), interest_rate * times)
    find: |
      {percent} [的] [标准|利率] [向 {party}] (支付|计收|计算|加收|计付|收取) [逾期] (利息|罚息) & ({late}|罚息)
      (逾期利率|逾期利息|罚息) ~ ({percent}|利率 [的] {times})
      {late} ... (利率|月息|日息) ~ ({percent}|{times}) &! {penalty}
      (overdue|default) ... interest ... {percent}
    unless: "{prime}"
  running_penalty:
    read: percent.yearly
    find: &penalty |
      {percent} [的] [标准|比例] [向 {party}] [支付|计收|计算|加收|收取|承担|作为] [逾期] {penalty}
      {penalty} [标准] (为|按) ~ {percent}
    unless: (利息|罚息) (和|及|与) 违约金
  lump_penalty:
    read: CASE WHEN percent.yearly IS NULL THEN percent.share END
    find: *penalty
  default_charges:
    find: ({percent}|{times}) & ({late}|罚息|overdue|default) & (利息|利率|罚息|{penalty}|interest)
  default_rate: COALESCE(overdue_rate, 0) + COALESCE(running_penalty, 0)
  charges_capped:
    find: (总计|合计|总和|之和|总额) ~ (不超过|不得超过|为限) & {prime}

rules:
  - id: interest_cap
    title: {en: Interest above four times the loan prime rate, zh: 借款利率超过一年期LPR的四倍}
    basis: law
    law: [spc-lending-25, cc-680]
    severity: high
    at: interest_rate
    about: (利率|月息|年息|interest) & {percent}
    applies: NOT licensed_lender
    when: interest_rate > interest_cap
    reason:
      en: >-
        Interest is {interest_rate:percent} a year. The one-year loan prime rate on {signed} is {prime_rate.value:percent}
        ({prime_rate.source}), so a court will allow no more than {interest_cap:percent}.
      zh: 约定利率折合年利率 {interest_rate:percent}。{signed} 适用的一年期LPR为 {prime_rate.value:percent}（{prime_rate.source}），四倍为 {interest_cap:percent}，超出部分法院不予支持。
    preferred: &within_cap
      en: Interest and all other charges together shall not exceed four times the one-year loan prime rate when this contract was made.
      zh: 利息、逾期利息、违约金及其他费用总计以本合同成立时一年期贷款市场报价利率的四倍为限。
    edit: append

  - id: interest_high
    title: {en: A very high rate of interest, zh: 借款利率明显过高}
    law: [spc-lending-25]
    at: interest_rate
    applies: prime_rate.value IS UNKNOWN OR licensed_lender OR prc IS UNKNOWN OR NOT prc
    when: interest_rate > plainly_high_rate
    reason:
      en: Interest is {interest_rate:percent} a year. No legal cap was computed; have it checked against the usury rules that apply.
      zh: 约定利率折合年利率 {interest_rate:percent}，明显偏高。本次未计算法定上限，应另行核对。

  - id: interest_multiple
    title: {en: A rate of more than four times the loan prime rate, zh: 约定利率高于LPR的四倍}
    basis: law
    law: [spc-lending-25, spc-lending-29]
    severity: high
    find: "{prime} ~ {times}"
    applies: NOT licensed_lender
    when: times > times_prime
    reason: {en: "The rate is {times} times the prime rate. A court allows four.", zh: "约定利率为LPR的 {times} 倍，超过四倍的部分法院不予支持。"}
    preferred: *within_cap
    edit: append

  - id: default_charges
    title: {en: Default charges above four times the loan prime rate, zh: 逾期利息与违约金合计超过LPR的四倍}
    basis: law
    law: [spc-lending-29]
    severity: high
    at: default_charges
    applies: NOT licensed_lender AND NOT charges_capped AND default_rate > 0
    when: default_rate > interest_cap
    also: [overdue_rate, running_penalty]
    reason:
      en: Default interest and penalties come to {default_rate:percent} a year. Together they are allowed only up to {interest_cap:percent} ({prime_rate.source}).
      zh: 逾期利息、违约金合计折合年利率 {default_rate:percent}，总计超过一年期LPR四倍即 {interest_cap:percent}（{prime_rate.source}）的部分，法院不予支持。
    preferred: *within_cap
    edit: append

  - id: default_charges_high
    title: {en: Very high default charges, zh: 逾期费用明显过高}
    law: [spc-lending-29, cc-585]
    at: default_charges
    applies: prime_rate.value IS UNKNOWN OR licensed_lender OR prc IS UNKNOWN OR NOT prc
    when: default_rate > plainly_high_rate
    reason:
      en: Default interest and penalties come to {default_rate:percent} a year. No legal cap was computed.
      zh: 逾期利息、违约金合计折合年利率 {default_rate:percent}，明显偏高。本次未计算法定上限，应另行核对。

  - id: lump_penalty
    title: {en: A fixed penalty on top of interest, zh: 在利息之外另收固定比例违约金}
    law: [spc-lending-29, cc-585]
    at: lump_penalty
    applies: NOT charges_capped
    when: lump_penalty >= 0.10
    reason:
      en: A penalty of {lump_penalty:percent} counts towards the same cap as default interest, and would pass it on any short delay.
      zh: 违约金比例为 {lump_penalty:percent}，须与逾期利息合并计算并受LPR四倍的限制，短期逾期即会超出。
    preferred: *within_cap
    edit: append

  - id: loan_fees
    title: {en: Fees that work as interest, zh: 以服务费等名义变相收取利息}
    law: [spc-lending-29, cc-680]
    find: (服务费|管理费|咨询费|综合费) ~ ({percent}|{amount}) | ({percent}|{amount}) ~ (服务费|管理费|咨询费|综合费)
    applies: NOT charges_capped
    reason:
      en: Fees paid to the lender are likely to be counted with the interest against the cap.
      zh: 向出借人支付的各类费用通常与利息合并计算，同受利率上限约束。
    preferred: *within_cap

  - id: interest_in_advance
    title: {en: Interest is deducted in advance, zh: 预先在本金中扣除利息}
    basis: law
    law: [cc-670, spc-lending-26]
    severity: high
    find: |
      (预先|预|先行|提前|事先|直接|一次性) [从 ~|在 ~] (扣除|扣收|扣|收取) ~ (利息|息)
      利息 ... (预先|先行|事先|预|本金中|放款时|借款中|出借时) ~ (扣除|扣收|扣)
      (放款|发放|出借|交付|支付借款) ~ (时|当日) ... 扣 ~ 利息
      扣除 ~ 利息 ... (实际|实付|实收|余款|剩余)
      砍头息
      interest ... deducted .. (in advance|from the principal)
    unless: ((不得|不|无|不存在|未) .. (扣|砍头)|not)
    reason:
      en: Interest may not be taken out of the principal. The borrower owes, and pays interest on, only what it actually received.
      zh: 利息不得预先在本金中扣除；预先扣除的，按实际交付的数额认定本金并计算利息。
    preferred: {en: "The loan is paid out in full, with no interest or fee deducted.", zh: 借款本金应足额交付，不得预先扣除利息或任何费用。}
    edit: sentence

  - id: compound_interest
    title: {en: Compound interest, zh: 计收复利}
    law: [spc-lending-27]
    find: (复利|利滚利|利息 ~ (计入|转入|并入|转为|滚入) ~ 本金|compound*)
    unless: ((不|不得|不再) .. (复利|计入)|not)
    favours: we.lender
    reason:
      en: In private lending, all the interest together may not exceed four times the prime rate on the original principal.
      zh: 民间借贷中将利息计入本金的，本息之和不得超过以最初本金按LPR四倍计算的本息总额，超出部分不受保护。
    preferred: {en: Interest is simple interest on the principal., zh: 利息按单利计算，不计入本金。}

  - id: prepayment
    title: {en: Early repayment is barred or saves nothing, zh: 限制提前还款}
    law: [cc-677, spc-lending-30]
    find: |
      {must_not} 提前 (还款|偿还|归还|还清)
      提前 (还款|偿还|归还|还清) ... (仍 ~ (全部|全额|整个|约定|原) ~ 利息|{penalty}|剩余 ~ 利息|利息 .. (不予|不) (退|减))
      ({must_not} prepay|prepayment (fee|penalty|premium))
    unless: ((有权|可以|可) 要求|宣布|(无需|不收取|不承担|不支付) .. {penalty}|without|no prepayment)
    favours: we.lender
    reason:
      en: Unless agreed otherwise, a borrower may repay early and pay interest only for the time used. This clause takes that away.
      zh: 借款人本可提前还款并按实际借款期间计息，本条排除了该权利，加重借款人负担。
    preferred: {en: "The borrower may repay early, with interest for the time actually used.", zh: 借款人可以提前还款，利息按实际借款期间计算。}
    fallback: {en: "30 days' notice and a fee of up to 1%.", zh: 提前30日通知，并支付不超过提前还款额1%的补偿。}

  - id: acceleration
    title: {en: The lender may call in the loan at will, zh: 出借人可任意宣布借款提前到期}
    law: [cc-673, cc-497]
    find: |
      ({at_will}|认为 ~ 必要|单方 (认为|认定|判断)|自行判断) ... (提前到期|提前 (收回|还款|偿还|归还)|收回 .. (借款|贷款)|立即 (还款|偿还|归还)) & (要求|宣布|收回)
      (repayable on demand|sole discretion ... (accelerat*|immediately due))
    unless: (未按|擅自|挪用)
    favours: we.lender
    reason:
      en: The loan can be called in without any default, so the borrower cannot rely on its term.
      zh: 借款人没有违约也可能被要求提前还款，借款期限形同虚设。
    preferred: {en: The loan may be called in only for a material default that is not put right within 15 days of notice., zh: 仅在借款人严重违约且经催告15日内未改正时，出借人方可宣布借款提前到期。}

  - id: unlawful_loan
    title: {en: The source or use of the money voids the loan, zh: 资金来源或借款用途导致合同无效}
    basis: law
    law: [spc-lending-13]
    severity: high
    find: |
      (资金|款项) ~ (来源于|来自|系) ~ (银行贷款|信用卡|金融机构 .. 贷款|网贷|集资)
      (用于|用途) ~ (赌博|赌资|走私|贩毒|行贿)
    unless: (不得|不能|不是|非|并非|禁止|严禁|不用于|不来|如|若)
    applies: NOT licensed_lender
    reason:
      en: A private loan is void if it passes on money borrowed from a financial institution or raised from the public, or is knowingly for a crime.
      zh: 套取金融机构贷款或以集资款转贷，或者明知用于违法犯罪仍出借的，民间借贷合同无效。

  - id: self_help
    title: {en: Collection by force or exposure, zh: 以私力或侵害隐私的方式催收}
    law: [cc-497]
    severity: high
    find: |
      {may} ... (任何 (方式|手段)|一切 (方式|手段)) ~ (催收|追讨|追偿)
      {may} ... (公开|公布|曝光|披露|张贴) ~ (个人信息|身份信息|照片|隐私|通讯录)
      {may} ... (自行|直接|强行|强制) ~ (扣押|拖走|变卖|处置|占有) ~ (财产|财物|车辆|房)
    unless: (依法|合法)
    reason:
      en: A contract cannot license a creditor to seize property or expose personal data. Doing so may be a tort or a crime.
      zh: 债权应通过合法途径实现。擅自扣押处置财产或公开个人信息可能构成侵权乃至犯罪，不因合同约定而合法。
    preferred: {en: The lender may enforce the debt by lawful means., zh: 出借人有权依法主张债权。}

  - id: interest_unclear
    title: {en: No rate of interest is stated, zh: 利息未约定或约定不明}
    law: [cc-680]
    lacks: (利率|利息|月息|年息|日息|interest) ... ({percent}|{prime}|{amount}) | {percent} ~ (利息|计息) | (无息|不计 [利] 息|免息|不收取利息|interest free)
    favours: we.borrower
    reason:
      en: With no agreement on interest none is owed, nor between individuals if the agreement is unclear.
      zh: 未约定利息的视为没有利息；自然人之间约定不明的，同样视为没有利息。

  - id: no_loan_purpose
    title: {en: The purpose of the loan is not stated, zh: 未约定借款用途}
    law: [cc-668, cc-673]
    severity: low
    lacks: (用途|用于|purpose*|proceeds)
    reason:
      en: The lender could not recall the loan for misuse, or show that it was lent for a lawful purpose.
      zh: 未约定用途，出借人无法以挪用为由提前收回借款，也难以证明用途合法。

  - id: no_repayment_date
    title: {en: No date for repayment, zh: 未约定还款期限}
    law: [cc-675]
    lacks: (期限|到期|还款|归还|偿还|还清|repay*|repaid|matur*|term) ... ({date}|{period}|年 .. 月) | {date} ~ (归还|偿还|还清|还款)
    reason:
      en: The borrower may repay at any time, and the lender must first give reasonable notice.
      zh: 还款期限不明的，借款人可随时返还，出借人须先催告并给予合理期限。

  - id: no_repayment_method
    title: {en: The manner of repayment is not stated, zh: 未约定还款方式}
    law: [cc-668]
    severity: low
    lacks: (还款方式|还本|付息|分期|等额|一次性 ~ (归还|偿还|还清|返还)|还款计划|repay*|repaid)
    reason: {en: Nothing says how principal and interest are to be paid., zh: 合同未写明本金和利息如何偿付，容易产生争议。}

  - id: cash_loan
    title: {en: The loan is paid out in cash, zh: 以现金交付借款}
    law: [cc-679]
    severity: low
    find: 现金 [方式|形式] ~ (交付|支付|出借|给付) &! (转账|汇款)
    reason:
      en: Payment in cash is hard to prove, and a loan between individuals exists only once it is paid out.
      zh: 现金交付难以举证，而自然人之间的借款合同自提供借款时才成立。宜转账并留存凭证。

  - id: unsecured
    title: {en: The loan is unsecured, zh: 借款没有担保}
    lacks: (担保|抵押|质押|保证人|保证责任|guarant*|secur*|pledge*|mortgage*)
    sides:
      lender:
        severity: low
        reason: {en: We would rank with all the borrower's other creditors., zh: 借款人不能清偿时，我方没有优先受偿或向第三人追偿的权利。}
        preferred: {en: A registered mortgage or a joint and several guarantee., zh: 提供抵押并办理登记，或由第三人提供连带责任保证。}
