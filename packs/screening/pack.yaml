name: screening
version: 1.0.0
title: {en: Name screening, zh: 名单筛查}
label: [inputs.parties]
roles: [compliance_officer]

inputs:
  lists:
    type: {list: file}
    optional: true
    about: {en: "Screening lists: OFAC's CSV files, the UN's XML, or your own", zh: 筛查名单：OFAC 的 CSV 文件、联合国的 XML 文件或自有名单}
    also: [list, sanctions, sanctions_lists, watchlist, watchlists, ofac, sdn, alt, add, sdn_comments, cons_prim, cons_alt,
           cons_add, cons_comments, un, consolidated, 名单, 制裁名单]
  lists_date:
    type: date
    optional: true
    about: {en: The day on which the lists that state no date were obtained, zh: 未注明日期的名单的取得日期}
  screened_on:
    type: date
    optional: true
    max_age_days: 7
    about: {en: Set when the screening has grown old and is done again, zh: 筛查已过期而重新进行时设置}
  parties:
    type: {list: text}
    optional: true
    about: {en: "Names to screen, each with any identifier in brackets", zh: 需筛查的名称；证件号码写在名称后的括号内}

params:
  # From this score, out of 1, a name goes to a person.
  match_threshold: 0.80
  list_max_age_days: 30

data:
  dictionary: dictionary.yaml

fresh: [lists]
reference: [lists_date, screened_on]

steps:
  list_check:
    title: {en: Screen against the lists, zh: 名单筛查}
    tool: screening.screen
    with:
      parties: {party: inputs.parties}
      lists: inputs.lists
      dictionary: data.dictionary
      threshold: params.match_threshold
      max_age_days: params.list_max_age_days
      lists_date: inputs.lists_date
      today: COALESCE(inputs.screened_on, today)
    on_error: not_checked
    correctable: false

  sign_off:
    title: {en: Sign-off, zh: 签批}
    gate:
      kind: sign
      role: compliance_officer
      reason: {en: Sign the screening record, zh: 签批筛查记录}

review: screen.yaml

outputs:
  screening: list_check

waivers: {role: compliance_officer, checks: ["*"]}

tests:
  grades: [screening.result]

reports: [reports/record.html]
