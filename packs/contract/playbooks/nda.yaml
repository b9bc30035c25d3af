# Confidentiality agreements.
types: [nda]

rules:
  - id: no_exceptions
    title: {en: Nothing is excepted from confidential information, zh: 保密信息没有除外情形}
    lacks: (公开|公知|公众|独立 (开发|研发|获得)|public*|independently)
    favours: we.discloser
    reason: {en: "The duty would cover what is public, already known or independently developed.", zh: 已公开、接收方已知或独立开发的信息也被纳入保密范围，义务过宽。}
    preferred:
      en: "Exceptions: These duties do not cover information that is public, was already known, is lawfully received from others or is independently developed."
      zh: 除外情形：已经公开、接收前已知悉、自第三方合法取得或独立开发的信息，不属于保密信息。
    edit: add

  - id: no_compelled_disclosure
    title: {en: No exception for disclosure that the law requires, zh: 未约定依法披露的例外}
    lacks: ((法律|法规|司法|行政|监管|法院|政府) ~ (要求|命令|强制)|依法 ~ 披露|(required|compelled|requested) .. (law|court|regulat*|order)|subpoena*|legally)
    favours: we.discloser
    reason: {en: Obeying a court or regulator would be a breach., zh: 应司法或监管机关要求披露也会构成违约。}
    preferred:
      en: "Required disclosure: A party may disclose what the law or an authority requires, after giving notice where that is lawful."
      zh: 依法披露：依法律规定或有权机关要求披露的，不构成违约，但应在法律允许的范围内事先通知对方。
    edit: add

  - id: endless_secrecy
    title: {en: The duty never ends, zh: 保密期限为永久}
    find: |
      (永久|无限期|终身|长期有效) & 保密
      (in perpetuity|perpetual*|indefinitely) & (confiden*|obligation*)
    favours: we.discloser
    reason: {en: An endless duty for all information is hard to keep and to police., zh: 对全部信息不加区分地永久保密，负担过重且难以执行。}
    preferred: {en: "Three years, and for trade secrets as long as they stay secret.", zh: 保密期限为三年；构成商业秘密的，至其公开时止。}
    fallback: {en: Five years., zh: 五年。}

  - id: no_secrecy_period
    title: {en: The duration is not stated, zh: 未约定保密期限}
    severity: low
    lacks: ({period}|永久|无限期|长期|直至|perpetu*|indefinite*|until) & (保密|有效|term|period|surviv*|expir*|terminat*|continue*)
    reason: {en: Nothing says when the duty ends., zh: 未约定保密义务何时终止。}

  - id: no_return
    title: {en: Nothing on return or destruction, zh: 未约定返还或销毁}
    lacks: (返还|归还|销毁|删除|交还|return*|destroy*|destruction)
    favours: we.recipient
    reason: {en: The recipient could keep the material after the dealings end., zh: 合作结束后接收方仍可保留保密资料。}
    preferred:
      en: "Return: On request, the recipient shall return or destroy the confidential information and confirm this in writing."
      zh: 返还与销毁：经披露方要求，接收方应返还或销毁保密信息及其复制件，并书面确认。
    edit: add

  - id: no_limit_on_use
    title: {en: Use is not limited to the purpose, zh: 未限制保密信息的用途}
    lacks: (目的|用途|用于|不得 ~ (使用|利用)|purpose*|not .. use)
    favours: we.recipient
    reason: {en: "The recipient must not disclose, but could use the information for itself.", zh: 仅禁止披露而未禁止自用，接收方仍可为自身利益使用。}
    preferred: {en: "Use: Confidential information may be used only for the agreed purpose.", zh: 用途限制：保密信息仅可用于双方约定的目的。}
    edit: add

  - id: marked_only
    title: {en: Only marked information is protected, zh: 仅保护标注保密的信息}
    severity: low
    find: ((仅|只有) ~ (标注|标明|注明) ~ 保密|(only if|provided .. is|must be) .. (marked|designated|labeled|labelled))
    favours: we.recipient
    reason: {en: What is said aloud or left unmarked would go unprotected., zh: 口头披露或漏标的信息得不到保护。}
    preferred: {en: Information is also protected if it is plainly confidential by its nature., zh: 依其性质应属保密的信息，无论是否标注均受保护。}

  - id: residuals
    title: {en: What is remembered may be used, zh: 残留信息条款}
    find: (残留信息|residuals|unaided memor*)
    group: contract
    favours: we.recipient
    reason: {en: This lets the recipient's people use whatever they remember., zh: 接收方人员可自由使用记忆中的信息，保密义务被大幅削弱。}
    preferred: {en: Delete the clause., zh: 删除该条款。}

  - id: nda_penalty
    title: {en: A fixed penalty for any breach, zh: 固定高额违约金}
    law: [cc-585]
    find: "{penalty} ~ {amount} | {amount} ~ {penalty}"
    when: amount >= 500000
    favours: we.discloser
    reason: {en: "{amount:amount} is due however slight the breach or the loss.", zh: "无论情节和损失大小均须支付 {amount:amount}，可能因过分高于损失而被调减。"}
    preferred: {en: Damages are the loss actually caused., zh: 按实际损失赔偿。}

  - id: wide_secrecy
    title: {en: Even public information is confidential, zh: 保密信息范围过宽}
    find: ((无论|不论) [其] 是否 [已经|已] 公开|包括 (已 [经] 公开|公知)|whether or not .. public*)
    favours: we.discloser
    reason: {en: Nobody can keep secret what is already known., zh: 将已公开的信息也列为保密信息，接收方极易违约。}
    preferred: {en: Information that is public is not confidential., zh: 已经公开的信息不属于保密信息。}
