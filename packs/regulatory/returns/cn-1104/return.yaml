# The definitions are in our own words. They were worked out from a third party's compilation of the forms and filing
# instructions, which has not been compared with an official copy. What rests on no text at all says "from memory".
title: {en: "1104 returns: balance sheet and loan quality", zh: 1104 报表：资产负债与贷款质量}
language: zh

# The instructions ask for two decimals and name no way of rounding.
unit: {name: {en: ten thousand yuan, zh: 万元}, size: 10000, base: {en: yuan, zh: 元}, decimals: 2, rounding: half_away}

editions:
  "2022":
    from: 2022-01-01
    until: 2023-12-31
    source: {en: "The 2022 forms. The dates are ours, and changes made for 2023 are not known", zh: 2022 版表样。起止日期为本包设定，未核对 2023 年的修订}
  "2024":
    from: 2024-01-01
    source: {en: "The 2024 forms. The date is ours, and later changes are not known", zh: 2024 版表样。起始日期为本包设定，未核对此后的修订}

facts:
  loan_facts:
    ranges: {band: band_at_most, days_overdue: days_overdue_at_most}
    alternatives: [sector, grade]

movements: {share: 0.20, amount: 500}

questions:
  # What only the bank knows
  scope:
    ask: {en: Which reporting scope is this?, zh: 本次按哪个口径报送？}
    source: G01 填报说明，第二部分第 4 条
    options:
      domestic: {en: Domestic branches combined, zh: 境内分支机构汇总}
      legal_entity: {en: The legal entity, zh: 法人汇总}
      consolidated: {en: Consolidated, zh: 合并报表}
    proposed: domestic
  accounting:
    ask: {en: Has the bank adopted the 2017 standard on financial instruments?, zh: 是否已实施 2017 年修订的金融工具准则？}
    source: "G03 填报说明 [2]、[4]"
    options:
      new: {en: In full, zh: 完全实施}
      mixed: {en: In part, zh: 部分实施}
      old: {en: Not at all, zh: 未实施}
    proposed: new
  floors:
    from: 2023-07-01
    ask:
      en: The lowest grades for loans overdue at all, and for more than 90, 270 and 360 days, are from memory. Does a better grade block signing?
      zh: 逾期及逾期超过 90、270、360 天的分类下限凭记忆整理，未核对原文。分类优于下限时是否阻止签发？
    source: {en: "Measures on the risk classification of financial assets, 2023 (from memory)", zh: 《商业银行金融资产风险分类办法》（凭记忆）}
    options:
      block: {en: It blocks signing, zh: 阻止签发}
      note: {en: It is only listed, zh: 仅作提示}
    proposed: block

  # Where the text can be read in two ways
  roll_overs:
    ask:
      en: A rolled-over loan counts its days from the original maturity. Is it overdue even while the new loan is paid on time?
      zh: 借新还旧自原合同到期日起计算逾期天数。新贷款正常还款时是否也算逾期？
    source: "G11_I 填报说明 [4]；G01_II 填报说明 [2]"
    options:
      always: {en: "Yes, from the original maturity", zh: 是，自原到期日起即算逾期}
      once_late: {en: Only once the new loan is late, zh: 仅在新贷款逾期后才算}
    proposed: always
  instalments:
    ask:
      en: Row 2 of G01_II counts only the missed principal of a monthly consumer loan up to 90 days. Row 2.1 does not repeat this. What counts there from 61 to 90 days?
      zh: G01_II 第 2 行对按月还款的个人消费贷款在 90 天以内只计已逾期本金，2.1 行未重申。逾期 61 至 90 天时 2.1 行如何计？
    source: "G01_II 填报说明 [2]、[2.1]"
    options:
      missed: {en: "The missed principal, as in row 2", zh: 与第 2 行一致，只计已逾期本金}
      whole: {en: The whole principal, zh: 计整笔本金}
    proposed: missed

  # Faults in the 2024 text
  on_lending:
    edition: "2024"
    ask:
      en: Row 45 of G01 takes data, but the printed sum for row 49 leaves it out, and the note on row 47 still claims on-lending funds. Where do they go?
      zh: G01 第 45 行已启用，但第 49 行的核对公式未包含它，第 47 行的说明仍含转贷款资金。应如何填报？
    source: "G01 填报说明 [45]、[47]，核对关系 [49]"
    options:
      added: {en: "In row 45 alone, which is added to row 49", zh: 只填第 45 行，并计入第 49 行}
      of_which: {en: "In row 47, with row 45 as a part of it", zh: 填入第 47 行，第 45 行为其中项}
    proposed: added
  repeated_codes:
    edition: "2024"
    ask:
      en: G01 uses the codes 65 and 66 in equity and again for gold. The gold rows are 65g and 66g here. Which pair is held to rows 25 and 49?
      zh: G01 的 65、66 两个编号在权益和黄金项目中重复，本包将黄金项目记为 65g、66g。与第 25、49 行比较的是哪一组？
    source: G01 表样第 114、115、139、143 行，核对关系
    options:
      gold: {en: The gold rows, zh: 黄金项目}
      equity: {en: The equity rows, zh: 权益项目}
    proposed: gold
  trading_bonds:
    edition: "2024"
    ask:
      en: Rows 12.1a to 12.1e of G01 must equal rows of G11_II, which now shows the trading book apart. Do they hold bonds in the trading book?
      zh: G01 的 12.1a 至 12.1e 须与 G11_II 对应行相等，而 G11_II 已将交易账簿单列。这几行是否包含交易账簿债券？
    source: "G01 填报说明 [12.1a] 至 [12.1e]，跨表校验"
    options:
      included: {en: "Yes, all bonds held", zh: 包含，按持有的全部债券填报}
      left_out: {en: "No, so that they agree with G11_II", zh: 不包含，与 G11_II 保持一致}
    proposed: included
  dropped_allowances:
    edition: "2024"
    ask:
      en: G03 has dropped the old standard's rows 2.5 to 2.10 from its form and its sum, but not from its notes. Do such allowances count in row 2?
      zh: G03 的表样和核对公式已删去旧准则的 2.5 至 2.10 行，说明中仍有提及。这些准备是否计入第 2 行？
    source: "G03 填报说明 [2]，核对关系"
    options:
      counted: {en: They count, zh: 计入}
      left_out: {en: They are left out, zh: 不计入}
    proposed: counted
