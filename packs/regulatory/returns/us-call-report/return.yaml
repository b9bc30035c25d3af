title: {en: Call Report (FFIEC 041 and 051), zh: 美国银行财务状况报告（FFIEC 041、051）}
unit: {name: {en: thousands of US dollars, zh: 千美元}, size: 1, decimals: 0, rounding: half_away}

# The relations have been tried on filings from December 2022 to June 2024. The newest cells, such as RCONJJ34,
# date from March 2019 (from memory). A cell that a quarter's files lack is left unsettled.
editions:
  "2019": {from: 2019-01-01}

# Form 031 has consolidated cells and more rows, so these relations do not hold for it.
filer:
  table: POR
  name: Financial Institution Name
  covers: {Financial Institution Filing Type: ["041", "051"]}

# The income schedules run from the start of the year, so only balances are compared with the prior period.
movements: {share: 0.20, amount: 10000, forms: [RC]}

# A row's title is its caption in the file.
forms:
  RC:
    title: {en: Balance sheet, zh: 资产负债表}
    source: Schedule RC
    table: RC
    filed: blank_is_zero
    rows: [RCONB529, RCONB528, RCON3123, RCON2170, RCON0081, RCON0071, RCONJJ34, RCON1773, RCONJA22, RCONB987,
           RCONB989, RCON5369, RCON3545, RCON2145, RCON2150, RCON2130, RCON3656, RCON2143, RCON2160, RCON2200,
           RCON6631, RCON6636, RCON2948, RCONB993, RCONB995, RCON3548, RCON3190, RCON3200, RCON2930, RCON3210,
           RCON3838, RCON3230, RCON3839, RCON3632, RCONB530, RCONA130, RCONG105, RCON3000, RCON3300]
  RCCI:
    title: {en: Loans and leases, zh: 贷款与租赁}
    source: Schedule RC-C Part I
    table: RCCI
    filed: blank_is_zero
    rows: [RCON2122, RCONF158, RCONF159, RCON1420, RCON1797, RCON5367, RCON5368, RCON1460, RCONF160, RCONF161,
           RCON1288, RCON1590, RCON1766, RCONB538, RCONB539, RCONK137, RCONK207, RCON2107, RCONJ454, RCONJ464,
           RCON2165, RCON2123, RCONA564, RCONA565, RCONA566, RCONA567, RCONA568, RCONA569, RCONA570, RCONA571,
           RCONA572, RCONA573, RCONA574, RCONA575]
  RCN:
    title: {en: Past due and nonaccrual loans, zh: 逾期及停止计息贷款}
    source: Schedule RC-N
    table: RCN
    filed: blank_is_zero
    rows: [RCON1403, RCON1406, RCONF172, RCONF173, RCON3493, RCON5398, RCONC236, RCONC238, RCON3499, RCONF178,
           RCONF179, RCONB834, RCON1606, RCONB575, RCONK213, RCONK216, RCON5459, RCON1226, RCON1407, RCONF174,
           RCONF175, RCON3494, RCON5399, RCONC237, RCONC239, RCON3500, RCONF180, RCONF181, RCONB835, RCON1607,
           RCONB576, RCONK214, RCONK217, RCON5460, RCON1227, RCONF176, RCONF177, RCON3495, RCON5400, RCONC229,
           RCONC230, RCON3501, RCONF182, RCONF183, RCONB836, RCON1608, RCONB577, RCONK215, RCONK218, RCON5461,
           RCON1228]
  RI:
    title: {en: Income statement, zh: 利润表}
    source: Schedule RI
    table: RI
    filed: blank_is_zero
    rows: [RIAD4107, RIAD4010, RIAD4065, RIAD4115, RIADB488, RIADB489, RIAD4060, RIAD4069, RIAD4020, RIAD4518,
           RIAD4074, RIAD4073, RIAD4093, RIAD4135, RIAD4217, RIADC216, RIADC232, RIAD4092, RIADHT69, RIADJJ33,
           RIAD4079, RIAD3521, RIAD3196, RIAD4301, RIADHT70, RIAD4300, RIAD4302, RIADG104, RIADFT28, RIAD4340,
           RIADG103]
  RIA:
    title: {en: Changes in equity, zh: 权益变动表}
    source: Schedule RI-A
    table: RIA
    filed: blank_is_zero
    rows: [RIADB508, RIAD3217, RIADB507, RIAD3210, RIAD4340, RIADB509, RIADB510, RIAD4356, RIAD4470, RIAD4460,
           RIADB511, RIAD4415]
  RIBI:
    title: {en: Charge-offs and recoveries, zh: 核销与收回}
    source: Schedule RI-B Part I
    table: RIBI
    filed: blank_is_zero
    rows: [RIAD4635, RIADC891, RIADC893, RIAD3584, RIAD5411, RIADC234, RIADC235, RIAD3588, RIADC895, RIADC897,
           RIAD4638, RIADB514, RIADK129, RIADK205, RIAD4644, RIAD4266, RIAD4605, RIADC892, RIADC894, RIAD3585,
           RIAD5412, RIADC217, RIADC218, RIAD3589, RIADC896, RIADC898, RIAD4608, RIADB515, RIADK133, RIADK206,
           RIAD4628, RIAD4267]
  RIBII:
    title: {en: Changes in the allowance, zh: 准备变动}
    source: Schedule RI-B Part II
    table: RIBII
    filed: blank_is_zero
    rows: [RIAD3123, RIADB522, RIAD4605, RIADC079, RIAD5523, RIAD4230, RIADC233]
