# The review screen. A pack that includes this one gets `names` too.
names:
  lists: {en: Screening lists, zh: 筛查名单}
  lists_date: {en: Date of the lists, zh: 名单日期}
  screened_on: {en: Screened on, zh: 筛查日期}
  parties: {en: Names to screen, zh: 筛查对象}
  compliance_officer: {en: compliance officer, zh: 合规人员}
  screening.result: {en: Screening, zh: 名单筛查}
  screening.date: {en: Screened on, zh: 筛查日期}
  identifiers: {en: Identifiers, zh: 证件号码}
  entries: {en: Entries, zh: 条目数}
  age_days: {en: Age in days, zh: 已过天数}
  version: {en: Version, zh: 版本}
labels:
  clear: [{en: No match, zh: 未命中}, good]
  matched: [{en: Possible match, zh: 疑似命中}, bad]
  not_checked: [{en: Not checked, zh: 未检查}, warn]

headline:
  screening.result: {}
  screening.date: {}

groups:
  parties:
    title: {en: Names screened, zh: 筛查对象}
    for_each: screening.parties
    each:
      value: item.name
      title: "{item.name}"
      shown: "''"
      # With a list absent or stale, finding nothing clears nobody. A match has a check, which comes first.
      state: CASE WHEN COUNT(item.matches) > 0 THEN 'matched' WHEN screening.result = 'clear' THEN 'clear' END
      doubtful: false
      details:
        item.identifiers: {}
        item.matches.name: {title: {en: It may be, zh: 疑似名单条目}}
        item.matches.score: {title: {en: Score, zh: 相似度}}
        item.matches.list: {title: {en: On, zh: 所在名单}}

  lists:
    title: {en: Lists, zh: 名单}
    for_each: screening.lists
    each:
      value: item.date
      title: "{item.name}"
      details: {item.entries: {}, item.age_days: {}, item.version: {}}
    checks: [list_check]
