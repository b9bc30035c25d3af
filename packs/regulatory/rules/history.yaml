version: "1"

rules:
  - id: "explain:filed-already"
    title: {en: The period has not been filed yet, zh: 本期尚未报送}
    mandatory: true
    applies: NOT is_restatement
    require: filings <= 0
    reason:
      en: This period has been signed before. Give that run as `restates`, so that the two are compared, or explain.
      zh: 本期已有签发记录。请以 `restates` 指明原运行以便逐格比对，或签字说明。
    reason_if_pass: {en: No run of this period has been signed., zh: 本期尚无签发记录。}
    reason_if_not_applicable: {en: This is a restatement., zh: 本次为重报。}

  - id: "explain:prior-restated"
    title: {en: The prior period is the version last signed, zh: 上期数据为最近签发的版本}
    mandatory: true
    applies: prior.run IS NOT NULL
    require: CASE WHEN prior.version IS UNKNOWN THEN prior.filings <= 0 ELSE prior.version >= prior.filings END
    reason:
      en: Run {prior.run} is not the version of the prior period that was signed last.
      zh: 运行 {prior.run} 不是上期最近签发的版本。
    reason_if_pass: {en: No later version of the prior period has been signed., zh: 上期没有更新的签发版本。}
    reason_if_not_applicable: {en: No earlier run was given., zh: 未提供上期运行。}
