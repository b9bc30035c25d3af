# What the columns of a table of adjustments may be called.
id: [id, entry, 编号, 分录号]
cell: [cell, 单元格]
amount: [amount, 金额, 调整金额]
reason: [reason, 原因, 调整原因]
evidence: [evidence, 依据, 调整依据]
