# How people and other systems write things. Case and spaces never count.

tables:
  # Each currency's other names. A sign that stands under two codes settles neither, but still contradicts a third.
  currencies:
    USD: [$, US$, 美元]
    CNY: [¥, RMB, 人民币, 元]
    JPY: [¥, 日元]
    EUR: [€, 欧元]
    GBP: [£, 英镑]
    HKD: [$, HK$, 港元, 港币]
    AUD: [$, A$, AU$]
    CAD: [$, C$, CA$]
    NZD: [$, NZ$]
    SGD: [$, S$]
    TWD: [$, NT$]
    BRL: [$, R$]
  approved: [approved, 合格, 已批准]
  blocked: [blocked, blacklisted, debarred, sanctioned, 黑名单, 禁用]
  headings:
    cost_centre: [cost center, 成本中心]
    currency: [币种]
    budget: [预算]
    spent: [已用, 已支出]
    supplier: [vendor, name, 供应商]
    group: [集团]
    status: [状态]
    licence_until: [license until]
    bank_account: [account, iban, 银行账号]
    date: [日期]
    rate: [汇率]

quotes:
  headings:
    supplier: [vendor, bidder, 供应商]
    amount: [total, price, 金额, 报价]
    phone: [telephone, tel, mobile, 电话, 联系电话, 手机]
    bank_account: [account, iban, 账号, 银行账号]
