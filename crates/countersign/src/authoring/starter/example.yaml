# yaml-language-server: $schema=../.schemas/case.json
title: An amount at the limit takes the fast lane
today: 2026-03-31
inputs: {requester: Example, amount: 500}
expect:
  outputs: {lane: fast}
  checks: {positive: pass}
  gates: [sign_off]
