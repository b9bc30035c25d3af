# These are not the FFIEC's official edits. Banks round each cell to thousands on its own, so the relations that
# real filings often miss by one or two have that tolerance: the difference is reported, and blocks nothing.
relations:
  - id: C01
    title: {en: Loans net of the allowance, zh: 扣除准备后的贷款净额}
    form: RC
    require: "[RCONB529] = [RCONB528] - [RCON3123]"
  - id: C02
    title: {en: Assets add up, zh: 资产合计}
    form: RC
    require: >-
      [RCON2170] = [RCON0081] + [RCON0071] + [RCONJJ34] + [RCON1773] + [RCONJA22] + [RCONB987] + [RCONB989] +
      [RCON5369] + [RCONB529] + [RCON3545] + [RCON2145] + [RCON2150] + [RCON2130] + [RCON3656] + [RCON2143] +
      [RCON2160]
  - id: C03
    title: {en: Deposits add up, zh: 存款合计}
    form: RC
    require: "[RCON2200] = [RCON6631] + [RCON6636]"
    tolerance: 2
  - id: C04
    title: {en: Liabilities add up, zh: 负债合计}
    form: RC
    require: >-
      [RCON2948] = [RCON2200] + [RCONB993] + [RCONB995] + [RCON3548] + [RCON3190] + [RCON3200] + [RCON2930]
  - id: C05
    title: {en: The bank's equity adds up, zh: 银行权益合计}
    form: RC
    require: "[RCON3210] = [RCON3838] + [RCON3230] + [RCON3839] + [RCON3632] + [RCONB530] + [RCONA130]"
  - id: C06
    title: {en: Equity with minority interests, zh: 含少数股东权益的权益合计}
    form: RC
    require: "[RCONG105] = [RCON3210] + [RCON3000]"
  - id: C07
    title: {en: Liabilities and equity add up, zh: 负债与权益合计}
    form: RC
    require: "[RCON3300] = [RCON2948] + [RCONG105]"
  - id: C08
    title: {en: The balance sheet balances, zh: 资产负债表平衡}
    form: RC
    require: "[RCON2170] = [RCON3300]"
  - id: C09
    title: {en: Loans add up by category, zh: 贷款按类别加总}
    form: RCCI
    require: >-
      [RCON2122] = [RCONF158] + [RCONF159] + [RCON1420] + [RCON1797] + [RCON5367] + [RCON5368] + [RCON1460] +
      [RCONF160] + [RCONF161] + [RCON1288] + [RCON1590] + [RCON1766] + [RCONB538] + [RCONB539] + [RCONK137] +
      [RCONK207] + [RCON2107] + [RCONJ454] + [RCONJ464] + [RCON2165] - [RCON2123]
  - id: C10
    title: {en: Loans agree with the balance sheet, zh: 贷款与资产负债表一致}
    form: RCCI
    require: "[RCON2122] = [RC:RCON5369] + [RC:RCONB528]"
    tolerance: 2
  - id: C11
    title: {en: "Loans add up by maturity, with nonaccrual loans", zh: 贷款按期限加总（含停止计息贷款）}
    form: RCCI
    require: >-
      [RCON2122] + [RCON2123] = [RCONA564] + [RCONA565] + [RCONA566] + [RCONA567] + [RCONA568] + [RCONA569] +
      [RCONA570] + [RCONA571] + [RCONA572] + [RCONA573] + [RCONA574] + [RCONA575] + [RCN:RCON1403]
    tolerance: 10
    otherwise: explain
  - id: C12
    title: {en: Loans 30 to 89 days past due add up, zh: 逾期 30 至 89 天贷款合计}
    form: RCN
    require: >-
      [RCON1406] = [RCONF172] + [RCONF173] + [RCON3493] + [RCON5398] + [RCONC236] + [RCONC238] + [RCON3499] +
      [RCONF178] + [RCONF179] + [RCONB834] + [RCON1606] + [RCONB575] + [RCONK213] + [RCONK216] + [RCON5459] +
      [RCON1226]
  - id: C13
    title: {en: Loans 90 days or more past due add up, zh: 逾期 90 天及以上贷款合计}
    form: RCN
    require: >-
      [RCON1407] = [RCONF174] + [RCONF175] + [RCON3494] + [RCON5399] + [RCONC237] + [RCONC239] + [RCON3500] +
      [RCONF180] + [RCONF181] + [RCONB835] + [RCON1607] + [RCONB576] + [RCONK214] + [RCONK217] + [RCON5460] +
      [RCON1227]
  - id: C14
    title: {en: Nonaccrual loans add up, zh: 停止计息贷款合计}
    form: RCN
    require: >-
      [RCON1403] = [RCONF176] + [RCONF177] + [RCON3495] + [RCON5400] + [RCONC229] + [RCONC230] + [RCON3501] +
      [RCONF182] + [RCONF183] + [RCONB836] + [RCON1608] + [RCONB577] + [RCONK215] + [RCONK218] + [RCON5461] +
      [RCON1228]
  - id: C15
    title: {en: Problem loans do not exceed all loans, zh: 问题贷款不超过贷款总额}
    form: RCN
    require: "[RCON1406] + [RCON1407] + [RCON1403] <= [RCCI:RCON2122] + [RCCI:RCON2123]"
  - id: C16
    title: {en: Problem business loans do not exceed business loans, zh: 问题工商贷款不超过工商贷款}
    form: RCN
    require: "[RCON1606] + [RCON1607] + [RCON1608] <= [RCCI:RCON1766]"
  - id: C17
    title: {en: Problem first liens do not exceed first liens, zh: 问题第一顺位按揭不超过该类贷款}
    form: RCN
    require: "[RCONC236] + [RCONC237] + [RCONC229] <= [RCCI:RCON5367]"
  - id: C18
    title: {en: Interest income adds up, zh: 利息收入合计}
    form: RI
    require: >-
      [RIAD4107] = [RIAD4010] + [RIAD4065] + [RIAD4115] + [RIADB488] + [RIADB489] + [RIAD4060] + [RIAD4069] +
      [RIAD4020] + [RIAD4518]
  - id: C19
    title: {en: Net interest income, zh: 净利息收入}
    form: RI
    require: "[RIAD4074] = [RIAD4107] - [RIAD4073]"
  - id: C20
    title: {en: Noninterest expense adds up, zh: 非利息支出合计}
    form: RI
    require: "[RIAD4093] = [RIAD4135] + [RIAD4217] + [RIADC216] + [RIADC232] + [RIAD4092]"
  - id: C21
    title: {en: Income before unrealised gains, zh: 计入未实现损益前的利润}
    form: RI
    require: "[RIADHT69] = [RIAD4074] - [RIADJJ33] + [RIAD4079] + [RIAD3521] + [RIAD3196] - [RIAD4093]"
    tolerance: 2
  - id: C22
    title: {en: Income before tax, zh: 税前利润}
    form: RI
    require: "[RIAD4301] = [RIADHT69] + [RIADHT70]"
  - id: C23
    title: {en: Income after tax, zh: 税后利润}
    form: RI
    require: "[RIAD4300] = [RIAD4301] - [RIAD4302]"
  - id: C24
    title: {en: Income with discontinued operations, zh: 含终止经营的利润}
    form: RI
    require: "[RIADG104] = [RIAD4300] + [RIADFT28]"
  - id: C25
    title: {en: The bank's net income, zh: 归属于银行的净利润}
    form: RI
    require: "[RIAD4340] = [RIADG104] - [RIADG103]"
  - id: C26
    title: {en: Opening equity as restated, zh: 重述后的期初权益}
    form: RIA
    require: "[RIADB508] = [RIAD3217] + [RIADB507]"
  - id: C27
    title: {en: Equity rolls forward, zh: 权益变动衔接}
    form: RIA
    require: >-
      [RIAD3210] = [RIADB508] + [RIAD4340] + [RIADB509] + [RIADB510] + [RIAD4356] - [RIAD4470] - [RIAD4460] +
      [RIADB511] + [RIAD4415]
    tolerance: 2
  - id: C28
    title: {en: Net income agrees with the changes in equity, zh: 净利润与权益变动表一致}
    form: RIA
    require: "[RIAD4340] = [RI:RIAD4340]"
  - id: C29
    title: {en: Equity agrees with the balance sheet, zh: 权益与资产负债表一致}
    form: RIA
    require: "[RIAD3210] = [RC:RCON3210]"
    tolerance: 2
  - id: C30
    title: {en: Charge-offs add up, zh: 核销合计}
    form: RIBI
    require: >-
      [RIAD4635] = [RIADC891] + [RIADC893] + [RIAD3584] + [RIAD5411] + [RIADC234] + [RIADC235] + [RIAD3588] +
      [RIADC895] + [RIADC897] + [RIAD4638] + [RIADB514] + [RIADK129] + [RIADK205] + [RIAD4644] + [RIAD4266]
  - id: C31
    title: {en: Recoveries add up, zh: 收回合计}
    form: RIBI
    require: >-
      [RIAD4605] = [RIADC892] + [RIADC894] + [RIAD3585] + [RIAD5412] + [RIADC217] + [RIADC218] + [RIAD3589] +
      [RIADC896] + [RIADC898] + [RIAD4608] + [RIADB515] + [RIADK133] + [RIADK206] + [RIAD4628] + [RIAD4267]
  - id: C32
    title: {en: The allowance rolls forward, zh: 准备变动衔接}
    form: RIBII
    require: "[RIAD3123] = [RIADB522] + [RIAD4605] - [RIADC079] - [RIAD5523] + [RIAD4230] + [RIADC233]"
    tolerance: 2
  - id: C33
    title: {en: Recoveries agree between the two parts, zh: 两部分的收回金额一致}
    form: RIBII
    require: "[RIAD4605] = [RIBI:RIAD4605]"
  - id: C34
    title: {en: Charge-offs agree between the two parts, zh: 两部分的核销金额一致}
    form: RIBII
    require: "[RIADC079] = [RIBI:RIAD4635] - [RIAD5523]"
  - id: C35
    title: {en: The allowance agrees with the balance sheet, zh: 准备与资产负债表一致}
    form: RIBII
    require: "[RIAD3123] = [RC:RCON3123]"
    tolerance: 2
