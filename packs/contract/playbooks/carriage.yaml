# Carriage of goods. Liability for the goods themselves is in service.yaml.
types: [service, other]

rules:
  - id: freight_despite_loss
    title: {en: Freight is due for goods lost by force majeure, zh: 货物因不可抗力灭失仍须支付运费}
    law: [cc-835]
    find: 不可抗力 & (灭失|毁损) & (仍 ~ 运费|运费 ~ (不予退还|不退|照常|照付|仍))
    favours: we.provider
    reason: {en: "By law the carrier then earns no freight, and returns what was paid.", zh: 货物因不可抗力灭失的，承运人依法不得请求运费，已收取的应予返还。}

  - id: unsafe_carriage
    title: {en: Overloading or undeclared dangerous goods, zh: 约定超载或违规运输危险物品}
    law: [cc-153, cc-828]
    find: |
      (超载|超限) & (同意|允许|可以|罚款)
      (危险品|危险物品|危险货物|易燃|易爆|危化品) & (按 [照] 普通货物|(无需|无须|不必) ~ (申报|标志|标识|告知|资质))
    unless: "{must_not}"
    reason: {en: Rules of road safety bind whatever is agreed. A breach brings fines and may void the insurance., zh: 运输安全的强制性规定不能以约定排除，违反的将受处罚，并可能导致保险拒赔。}

  - id: cargo_disposal
    title: {en: The goods may be sold without notice, zh: 可自行处置货物}
    law: [cc-497]
    find: "{may} ~ (自行|直接|任意|随意) ~ (变卖|处置|处理|丢弃|出售) & (货物|保管物|仓储物|定作物)"
    unless: (依法|催告|提存|危险)
    favours: we.provider
    reason: {en: A lien gives time to pay and a right to the surplus. This clause gives neither., zh: 行使留置权应给予履行期限并返还超出债权的价款，径行处置可能构成侵权。}
