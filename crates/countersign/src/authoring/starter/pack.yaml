
# Who may be asked at gates.
roles: [manager]

# What a run is given, as in `--set amount=120`.
inputs:
  requester: text
  amount: number

# Thresholds. `countersign impact` shows which past runs a change would flip.
params:
  limit: 500

# Each is a `tool`, `rules`, an `agent` or a `gate`. It sees only its `with`, and starts once what it reads is done.
steps:
  policy:
    rules: rules/policy.yaml
    with: {amount: inputs.amount}

  sign_off:
    gate:
      kind: sign
      role: manager
      reason: "{inputs.requester} asks for {inputs.amount:amount}"

outputs:
  requester: inputs.requester
  amount: inputs.amount
  lane: policy.lane

# What names a run in lists.
label: [inputs.requester, inputs.amount]

reports: [reports/summary.html]
