# The FFIEC's bulk download "All Schedules", unpacked. The schedules that are not listed here are left unread.
parameters: {entity: null}

tables:
  POR:
    title: {en: Panel of reporters, zh: 填报机构名单}
    files: ["*Bulk POR {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id, Financial Institution Name: text, Financial Institution Filing Type: text}
    other_columns: text
    layout: {quotes: false}
  RC:
    files: ["*Schedule RC {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: &schedule {captions: true, quotes: false, parts: columns, withheld: [CONF], unit: 1000}
  RCCI:
    files: ["*Schedule RCCI {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
  RCN:
    files: ["*Schedule RCN {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
  RI:
    files: ["*Schedule RI {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
  RIA:
    files: ["*Schedule RIA {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
  RIBI:
    files: ["*Schedule RIBI {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
  RIBII:
    files: ["*Schedule RIBII {MMDDYYYY}*"]
    owner: FFIEC
    system: Central Data Repository
    class: public
    key: [IDRSSD]
    only: {IDRSSD: entity}
    columns: {IDRSSD: id}
    other_columns: number
    layout: *schedule
