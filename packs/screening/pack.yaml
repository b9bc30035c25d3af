name: screening
version: 1.0.0
title: {en: Name screening, zh: 名单筛查}
roles: [compliance_officer]

inputs:
  lists:
    type: {list: file}
    optional: true
    about: "Screening lists: OFAC's CSV files, the UN's XML, or your own"
    also: [list, sanctions, sanctions_lists, watchlist, watchlists, ofac, sdn, alt, add, sdn_comments, cons_prim, cons_alt,
           cons_add, cons_comments, un, consolidated, 名单, 制裁名单]
  lists_date: {type: date, optional: true, about: The day on which the lists that state no date were obtained}
  screened_on: {type: date, optional: true, max_age_days: 7, about: Set when the screening has grown old and is done again}
  parties: {type: {list: text}, optional: true, about: "More names to screen, each with any identifier after it"}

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

outputs:
  screening: list_check

waivers: {role: compliance_officer, checks: ["*"]}

reports: [reports/record.html]
