# The layer `placed_loans` decides each loan's `sector` and `band`. A loan is overseas if its money is used outside the
# mainland. Its industry is that of the money's use, or else the borrower's, and a person's business loan has one too.
forms:
  G11_I:
    title: {en: Loans by industry and grade, zh: 按行业分类的贷款（按贷款投向）}
    table: loan_facts
    sum: amount
    columns:
      A: {title: {en: All loans, zh: 各项贷款}}
      B: {title: {en: Performing, zh: 正常贷款}, where: "grade IN ('normal', 'special_mention')"}
      C: {title: {en: Normal, zh: 正常类}, where: grade = 'normal'}
      D: {title: {en: Special mention, zh: 关注类}, where: grade = 'special_mention'}
      E: {title: {en: Non-performing, zh: 不良贷款}, where: "grade IN ('substandard', 'doubtful', 'loss')"}
      F: {title: {en: Substandard, zh: 次级类}, where: grade = 'substandard'}
      G: {title: {en: Doubtful, zh: 可疑类}, where: grade = 'doubtful'}
      H: {title: {en: Loss, zh: 损失类}, where: grade = 'loss'}
    rows:
      "1": {title: {en: All loans, zh: 各项贷款}, source: "G11_I 填报说明 [1]"}
      "2": {title: {en: Domestic, zh: 对境内贷款}, where: NOT is_overseas, source: "G11_I 填报说明 [2]"}
      "2.1": {title: {en: "Agriculture, forestry and fishing", zh: 农、林、牧、渔业}, where: NOT is_overseas AND sector = 'A', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.2": {title: {en: Mining, zh: 采矿业}, where: NOT is_overseas AND sector = 'B', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.3": {title: {en: Manufacturing, zh: 制造业}, where: NOT is_overseas AND sector = 'C', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.4": {title: {en: Utilities, zh: 电力、热力、燃气及水生产和供应业}, where: NOT is_overseas AND sector = 'D', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.5": {title: {en: Construction, zh: 建筑业}, where: NOT is_overseas AND sector = 'E', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.6": {title: {en: Wholesale and retail, zh: 批发和零售业}, where: NOT is_overseas AND sector = 'F', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.7": {title: {en: "Transport, storage and post", zh: 交通运输、仓储和邮政业}, where: NOT is_overseas AND sector = 'G', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.8": {title: {en: Hotels and catering, zh: 住宿和餐饮业}, where: NOT is_overseas AND sector = 'H', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.9": {title: {en: Information and software, zh: 信息传输、软件和信息技术服务业}, where: NOT is_overseas AND sector = 'I', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      # Placements are not loans, and bills taken from other institutions are in 2.22 and 2.23.
      "2.10": {title: {en: Finance, zh: 金融业}, where: NOT is_overseas AND sector = 'J', source: "G11_I 填报说明 [2.10]"}
      "2.11": {title: {en: Real estate, zh: 房地产业}, where: NOT is_overseas AND sector = 'K', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.12": {title: {en: Leasing and business services, zh: 租赁和商务服务业}, where: NOT is_overseas AND sector = 'L', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.13": {title: {en: Research and technical services, zh: 科学研究和技术服务业}, where: NOT is_overseas AND sector = 'M', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.14": {title: {en: "Water, environment and public facilities", zh: 水利、环境和公共设施管理业}, where: NOT is_overseas AND sector = 'N', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.15": {title: {en: Resident services and repairs, zh: 居民服务、修理和其他服务业}, where: NOT is_overseas AND sector = 'O', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.16": {title: {en: Education, zh: 教育}, where: NOT is_overseas AND sector = 'P', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.17": {title: {en: Health and social work, zh: 卫生和社会工作}, where: NOT is_overseas AND sector = 'Q', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.18": {title: {en: "Culture, sport and entertainment", zh: 文化、体育和娱乐业}, where: NOT is_overseas AND sector = 'R', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.19": {title: {en: Public administration and social organisations, zh: 公共管理、社会保障和社会组织}, where: NOT is_overseas AND sector = 'S', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.20": {title: {en: International organisations, zh: 国际组织}, where: NOT is_overseas AND sector = 'T', source: "G11_I 填报说明 [2.1] 至 [2.20]"}
      "2.21": {title: {en: "Personal loans, other than for business", zh: 个人贷款（不含个人经营性贷款）}, where: "NOT is_overseas AND sector IN ('card', 'car', 'mortgage', 'study', 'personal')", source: "G11_I 填报说明 [2.21]"}
      "2.22": {title: {en: Bills bought outright, zh: 买断式转贴现}, where: NOT is_overseas AND sector = 'bills', source: "G11_I 填报说明 [2.22]"}
      "2.23": {title: {en: Other bill-type assets bought outright, zh: 买断其他票据类资产}, where: NOT is_overseas AND sector = 'other_bills', source: "G11_I 填报说明 [2.23]"}
      "3": {title: {en: Overseas, zh: 对境外贷款}, where: is_overseas, source: "G11_I 填报说明 [3]"}
      "4": {title: {en: Overdue, zh: 逾期贷款}, where: band >= 1, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.1": {title: {en: Up to 30 days, zh: 逾期30天以内的贷款}, where: band = 1, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.2": {title: {en: 31 to 60 days, zh: 逾期31天到60天贷款}, where: band = 2, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.3": {title: {en: 61 to 90 days, zh: 逾期61天到90天贷款}, where: band = 3, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.4": {title: {en: 91 to 180 days, zh: 逾期91天到180天贷款}, where: band = 4, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.5": {title: {en: 181 to 270 days, zh: 逾期181天到270天贷款}, where: band = 5, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.6": {title: {en: 271 to 360 days, zh: 逾期271天到360天贷款}, where: band = 6, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
      "4.7": {title: {en: 361 days or more, zh: 逾期361天以上贷款}, where: band = 7, sum: overdue_amount, source: "G11_I 填报说明 [4]"}
