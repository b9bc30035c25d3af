#import "form.typ": form
#form(
  "Business Loan Application", "Every name and figure is fictional.",
  "Legal business name", "Quillmere Valve Works Inc.",
  "Amount requested", "USD 400,000",
  "Term", "36 months",
  "Interest rate", "7.25%",
  "Purpose", "Working capital",
  "Security offered", "Guarantee",
  "Guarantor", "Quillmere Holdings LLC",
  "Guarantor's resolution", "Board of directors",
  "Borrower owns or controls the guarantor", "No",
  "Related person of the bank", "No",
  "Existing loans from this bank", "None",
  "Own funds", "$900,000",
  "Expected sales growth", "10%",
  "Largest customer's share of sales", "28%",
)
