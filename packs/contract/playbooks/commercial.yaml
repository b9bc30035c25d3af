# Commercial clauses that a lawyer should see wherever they stand. They are found by the lexicon's categories.
types: [sale, service, licence, other]

rules:
  - id: non_compete
    title: {en: Non-compete, zh: 竞业或不竞争义务}
    category: non_compete
    group: contract
    reason:
      en: It limits the business that a party may do. Check whom it binds, for how long and where, and whether it reaches affiliates.
      zh: 该条款限制一方的经营范围，应核对约束对象、期限、地域及是否及于关联方。
    preferred:
      en: The restraint covers only the named products and territory, and ends with the contract.
      zh: 限制仅及于约定的产品和地域，并随合同终止而终止。
    fallback: {en: 12 months after the end., zh: 合同终止后12个月。}

  - id: exclusivity
    title: {en: Exclusivity, zh: 排他性安排}
    category: exclusivity
    group: contract
    reason:
      en: A party is shut out from dealing with others. It should be paid for by volumes or service levels.
      zh: 一方不得与他人交易，应以采购量或服务水平作为对价。
    preferred:
      en: Exclusivity lapses if the agreed volumes or service levels are missed.
      zh: 未达到约定的数量或服务水平时，排他性即告终止。
    fallback: {en: Exclusivity for the first year only., zh: 仅首年排他。}

  - id: most_favored_nation
    title: {en: Most favoured terms, zh: 最惠待遇}
    category: most_favored_nation
    group: contract
    reason:
      en: Better terms given to anyone else must be given here too, which is costly to track.
      zh: 给予他人的更优条件须同样适用于本合同，履行和监控成本高。
    fallback: {en: Limit it to like volumes in the same territory., zh: 限于同一地域、同等数量的交易。}

  - id: minimum_commitment
    title: {en: Minimum commitment, zh: 最低采购或业绩承诺}
    category: minimum_commitment
    group: contract
    reason:
      en: A minimum must be bought or paid for whatever the need. Check what a shortfall costs.
      zh: 无论实际需求如何均须达到最低数量或金额，应核对未达标的后果。
    fallback: {en: "A shortfall is carried forward, or only ends exclusivity.", zh: 差额可结转下期，或仅导致排他性终止。}

  - id: change_of_control
    title: {en: Change of control, zh: 控制权变更}
    category: change_of_control
    group: contract
    severity: low
    reason:
      en: A sale or restructuring of a party may need consent or end the contract.
      zh: 一方股权变动或重组可能须经同意，或导致合同终止。
    fallback: {en: It applies only on a sale to a named competitor., zh: 仅在被指定竞争对手收购时适用。}

  - id: uncapped_liability
    title: {en: Liability with no cap, zh: 不设上限的责任}
    category: uncapped_liability
    group: contract
    reason:
      en: Some liability falls outside the cap. Check that the exceptions are mutual and can be insured.
      zh: 部分责任不受限额约束，应核对除外情形是否对等、能否投保。
    fallback: {en: "A separate, higher cap in place of none.", zh: 以单独的较高限额代替无限责任。}

  - id: irrevocable_or_perpetual_license
    title: {en: Perpetual or irrevocable licence, zh: 永久或不可撤销的许可}
    category: irrevocable_or_perpetual_license
    group: contract
    severity: low
    reason:
      en: The licence outlives the contract, perhaps even after a breach or non-payment.
      zh: 许可在合同终止后继续有效，违约或欠费时也可能无法收回。
    fallback: {en: It becomes perpetual only on full payment., zh: 费用付清后方成为永久许可。}

  - id: audit_rights
    title: {en: Audit rights, zh: 审计权}
    category: audit_rights
    group: contract
    severity: low
    reason:
      en: Books or premises can be inspected. Check notice, frequency, cost and secrecy.
      zh: 对方可查阅账簿或进入场所，应核对通知、频次、费用及保密安排。
    fallback: {en: "Once a year, on 30 days' notice, at the auditing party's cost.", zh: 每年一次，提前30日通知，费用由审计方承担。}
