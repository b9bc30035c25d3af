#import "form.typ": form
#form(
  "企业信用报告", "本文件中的名称和数字均为虚构。", columns: 4,
  "企业名称", table.cell(colspan: 3, "澜岫阀门制造有限公司"),
  table.cell(colspan: 4, "金额单位：万元"),
  table.cell(colspan: 2, align: center, "借贷交易"), table.cell(colspan: 2, align: center, "担保交易"),
  "余额", "1,140", "余额", "0",
  "其中：关注类余额", "0", "其中：关注类余额", "0",
  "不良类余额", "0", "不良类余额", "0",
  "逾期总额", "0", "对外担保余额", "0",
)
