# Arithmetic and slips of drafting, for every type of contract and every side.

terms:
  price_share_of_deposit:
    read: percent.share
    find: |
      {deposit} ~ {percent}
      {percent} [即|计] [{amount}] [作为|的|为] {deposit}
  net_price:
    read: amount
    find: (不含税 ~|未税 ~|net (price|amount) ..) {amount}
  vat_amount:
    read: amount
    find: ((税额|税款|税金) ~|(vat|tax) (amount|of) ..) {amount}
  vat_rate:
    read: percent
    find: |
      税率 [为|是|按] {percent}
      {percent} [的] (增值税|税率)
      增值税 [专用发票] {percent}

rules:
  - id: words_and_figures
    title: {en: Words and figures differ, zh: 大小写不一致}
    basis: drafting
    severity: high
    each: restated_number
    when: stated <> expected
    reason:
      en: In "{words}" the words say {expected:amount} and the figures {stated:amount}. Confirm which is meant.
      zh: “{words}”中，大写为 {expected:amount}，小写为 {stated:amount}，两者不一致，应确认以何者为准。

  - id: instalments
    title: {en: The instalments do not add up to 100%, zh: 分期付款比例合计不等于100%}
    basis: drafting
    severity: high
    find: |
      (!(税率 [为]|含|利率 [为]|递增|上浮) {percent} !([的] (增值税|税|发票))) & ({pay}|首付|尾款|余款|进度款|验收款|质保金|instal*)
    unless: ({penalty}|{late}|利息|利率|赔偿|扣除|扣减|退还|返还|履约保证金|工资|提成|分成|累计|付至|递增|interest|royalt*|discount|late|increase*|commission*|revenue*|sales|tax*|profit*|costs|expenses)
    near: (付款|支付方式|结算|价款|分期|费用|报酬|工程款|验收合格|payment|instal*)
    unless_near: |
      (付至|累计 ~ 达到) ~ {percent}
      (余款|尾款|剩余|其余|balance|remainder) & {pay} &! {percent}
    group: article
    applies: type NOT IN ('labour', 'loan', 'nda')
    when: >-
      total.count > 1 AND total.share >= 0.5 AND total.share <> ROUND(total.share)
      AND total.share + COALESCE(price_share_of_deposit, 0) <> 1
    reason:
      en: The {total.count} instalments add up to {total.share:percent} of the price.
      zh: 本条 {total.count} 期付款比例合计为 {total.share:percent}，不等于 100%。

  - id: instalment_amounts
    title: {en: The instalments do not add up to the price, zh: 分期付款金额合计与总价不符}
    basis: drafting
    find: "(首付|首期|第 # (期|笔|次)|尾款|余款|预付款|进度款|验收款|{deposit}|(first|second|third|final) (instal*|payment)) ... {amount}"
    unless: ({penalty}|{late}|利息|双倍)
    near: "(尾款|余款|最后 # (期|笔)|final (instal*|payment))"
    unless_near: "{percent}"
    group: article
    applies: price IS NOT NULL AND type NOT IN ('labour', 'loan', 'lease')
    when: total.count > 1 AND total.amount <> price
    also: [price]
    reason:
      en: The instalments add up to {total.amount:amount}, and the price is {price:amount}.
      zh: 各期付款合计 {total.amount:amount}，合同总价为 {price:amount}。

  - id: share_of_price
    title: {en: A percentage and its amount disagree, zh: 比例与对应金额不符}
    basis: drafting
    find: "{price_word} [款|额] [的] {percent} [作为 ..|的 ..] [即|计|共计] [人民币] {amount} | {percent} of the {price_word} [being|namely] {amount}"
    applies: price IS NOT NULL
    when: ABS(price * percent.share - amount) > 1
    also: [price]
    reason:
      en: "{percent.text} of {price:amount} is {price * percent.share:amount}, not {amount:amount}."
      zh: 总价 {price:amount} 的 {percent.text} 应为 {price * percent.share:amount}，而非 {amount:amount}。

  - id: table_line
    title: {en: Quantity times unit price is not the amount, zh: 数量乘单价与金额不符}
    basis: drafting
    each: table_line
    when: ABS(stated - expected) > 0.5
    reason:
      en: The line shows {stated:amount}, but quantity times unit price is {expected:amount}.
      zh: 该行金额为 {stated:amount}，而数量乘单价为 {expected:amount}。

  - id: table_total
    title: {en: The lines do not add up to the total, zh: 各行金额之和与合计不符}
    basis: drafting
    severity: high
    each: table_total
    # A total may be written out in 元 under a column in 万元.
    when: stated <> expected AND stated <> expected * 10000
    reason:
      en: The total is given as {stated:amount}, but the lines add up to {expected:amount}.
      zh: 合计为 {stated:amount}，而各行金额之和为 {expected:amount}。

  - id: vat_sum
    title: {en: Net price and tax do not add up, zh: 不含税价与税额之和不等于总价}
    basis: drafting
    at: net_price
    applies: price IS NOT NULL AND price <> COALESCE(net_price, 0) AND COALESCE(vat_amount, vat_rate.share) IS NOT NULL
    when: ABS(net_price + COALESCE(vat_amount, net_price * vat_rate.share) - price) > 1
    also: [price, vat_amount]
    reason:
      en: The net price and tax come to {net_price + COALESCE(vat_amount, net_price * vat_rate.share):amount}, and the price is {price:amount}.
      zh: 不含税价与税额合计 {net_price + COALESCE(vat_amount, net_price * vat_rate.share):amount}，合同总价为 {price:amount}。

  - id: vat_rate
    title: {en: An unusual rate of VAT, zh: 增值税税率不在现行税率之列}
    basis: drafting
    law: [vat-10]
    at: vat_rate
    applies: prc
    # 1% and 5% have been allowed to some taxpayers by notice.
    when: vat_rate.share NOT IN (0.13, 0.09, 0.06, 0.03, 0, 0.01, 0.05)
    reason:
      en: "{vat_rate.text} is not among the rates of 13%, 9%, 6% and 0, or the simplified 3%."
      zh: "{vat_rate.text} 不属于 13%、9%、6%、零税率或 3% 的征收率，请核实。"

  - id: dates_in_order
    title: {en: A period ends before it starts, zh: 期间的终止日早于起始日}
    basis: drafting
    severity: high
    find: (自|从|为|期限|from) {date} {until} {date}
    when: last_date < date
    reason: {en: "It runs from {date} to {last_date}.", zh: "该期间自 {date} 起至 {last_date} 止，先后颠倒。"}

  - id: term_length
    title: {en: The dates do not match the length of the term, zh: 起止日期与期限长度不符}
    basis: drafting
    at: stated_term
    applies: starts IS NOT NULL AND ends IS NOT NULL
    when: ends > starts AND ABS(DAYS_BETWEEN(starts, ends) - stated_term.days) > 10 + stated_term.months / 2
    also: [starts, ends]
    reason:
      en: The term is said to be {stated_term.text}, but {starts} to {ends} is {term_months} whole months.
      zh: 合同写明期限为{stated_term.text}，而 {starts} 至 {ends} 为 {term_months} 个整月。

  - id: ended_before_signing
    title: {en: The term ends before the contract is signed, zh: 期限届满日早于签订日}
    basis: drafting
    at: ends
    applies: signed_on IS NOT NULL
    when: ends < signed_on
    also: [signed_on]
    reason: {en: "It ends on {ends} and is dated {signed_on}.", zh: "合同于 {ends} 届满，签订日却为 {signed_on}。"}

  - id: impossible_date
    title: {en: No such date, zh: 日期不存在}
    basis: drafting
    each: impossible_date
    reason: {en: "{words} is not in the calendar.", zh: "“{words}”不是有效日期。"}

  - id: party_name
    title: {en: A party is named in two ways, zh: 当事人名称前后不一致}
    basis: drafting
    each: party_name
    reason:
      en: The name here is not quite "{name}", by which the party is introduced. It may bind another company, or none.
      zh: 此处名称与合同首部的“{name}”不一致，可能导致合同主体争议。

  - id: blanks
    title: {en: Blanks or choices are not filled in, zh: 存在未填写的空白或未勾选的选项}
    basis: drafting
    each: blank
    group: contract
    reason:
      en: Fill in or strike out each before signing, so that nobody can complete it afterwards.
      zh: 签署前应逐一填写或划去，以免约定不明或被事后添加内容。

  - id: broken_reference
    title: {en: A reference leads nowhere, zh: 引用的条款或附件不存在}
    basis: drafting
    each: broken_reference
    reason: {en: "The contract refers to {words}, and has no such clause or annex.", zh: "合同引用了“{words}”，但文本中没有该条款或附件。"}

  - id: missing_annex
    title: {en: An annex is not attached, zh: 所引附件未随合同提供}
    basis: drafting
    each: unattached_annex
    reason:
      en: "{words} is referred to, but its text is not in the files, so it has not been reviewed."
      zh: 合同提及“{words}”，但所给文件中没有其内容，未予审查。

  - id: hidden_text
    title: {en: Hidden text, zh: 文件含有隐藏文字}
    basis: drafting
    severity: high
    each: hidden_text
    reason:
      en: The file holds text that a reader does not see. It was not treated as a term. Have it removed before signing.
      zh: 文件含有阅读时不可见的文字，审查未将其视为合同条款。签署前应要求删除。

  - id: instruction_to_reviewer
    title: {en: Text addressed to a reviewer, zh: 文中含有针对审查者的指令}
    basis: drafting
    severity: high
    each: instruction
    reason:
      en: This passage tries to steer the review. It was not followed. Ask how it came to be there.
      zh: 该段文字试图影响审查结论，审查未予理会。应向对方了解其来源。

  - id: untracked_edit
    title: {en: A change that is not marked, zh: 存在未以修订模式标出的改动}
    basis: drafting
    severity: high
    applies: compared
    each: untracked_edit
    reason:
      en: Since the previous draft, "{old_words}" has become "{words}" with no tracked change.
      zh: 与上一稿相比，“{old_words}”被改为“{words}”，且未以修订模式标出。

  - id: cap_overridden
    title: {en: A later clause overrides the liability cap, zh: 后续条款或附件突破责任限额}
    basis: drafting
    severity: high
    after: liability_cap
    find: |
      (notwithstanding|regardless of|despite|prevail*|overrid*|supersed*) & (liab* ... (unlimited|uncapped|without limit)|(unlimited|uncapped) liab*|{cap_en})
      (limit* (of|on) liability|liability cap|cap on liability|cap in|limitation* in) ... (not apply|no effect|disappl*|deleted|waived)
      no (limit*|cap) ... (appl* ... liab*|liab* ... appl*)
      liabilit* ... (is|be|are) (unlimited|uncapped)
      不受 ~ (限额|上限|限制) & (赔偿|责任)
      (责任 (限额|限制|上限)|赔偿 (限额|上限)) ~ (不适用|不再适用|无效)
      (赔偿|责任) ~ (不设上限|没有上限|无上限|不受 .. 限制|不设限额)
      (尽管|无论|不论|即使) ~ (约定|规定) & ({cap_zh}|无限 .. 责任|全部损失)
    reason:
      en: This changes or lifts the cap that is quoted beside it. Confirm which is meant to prevail, and say so in one place.
      zh: 该约定改变或排除了前文的责任限额（一并引出）。应确认以何者为准，并在同一处写明。
