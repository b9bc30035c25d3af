name: contract
version: 1.0.0
title: {en: Contract review, zh: 合同审查}
roles: [lawyer]

inputs:
  contract:
    type: {list: file}
    about: The contract as DOCX, PDF or text, and after it any annexes that are files of their own
  side: {type: text, optional: true, about: "Our party: its name, a part of its name, or its role, such as buyer or 甲方"}
  type:
    type: {one_of: [labour, sale, service, lease, loan, nda, licence, other]}
    optional: true
    about: The type of contract, if it is not the one that its title and words suggest
  language: {type: {one_of: [en, zh]}, optional: true, about: "The reports' language, if not that of the contract"}

data:
  lexicon: lexicon.yaml
  clauses_en: lexicon/clauses-en.yaml
  clauses_zh: lexicon/clauses-zh.yaml

language: COALESCE(inputs.language, reading.language)

steps:
  reading:
    title: {en: Read the contract, zh: 读取合同}
    tool: contract.read
    with:
      files: inputs.contract
      lexicon: data.lexicon
      clauses: {en: data.clauses_en, zh: data.clauses_zh}
      side: inputs.side
      type: inputs.type
    on_error: fail

  ask_side:
    title: {en: Which party we are, zh: 确认我方}
    when: reading.needs_side
    gate: {kind: supply, role: lawyer, reason: "{reading.question}", supplies: [side]}

outputs:
  type: reading.type
  language: reading.language
  title: reading.title
  parties: reading.parties
  side: reading.side
  governing_law: reading.governing_law
  clauses: reading.clauses
  hidden: reading.hidden
  instructions: reading.instructions
  coverage: reading.coverage
  file: reading.file
