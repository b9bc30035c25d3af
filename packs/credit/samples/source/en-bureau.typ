#import "form.typ": form
#form(
  "Business Credit Report", "Every name and figure is fictional.",
  "Business name", "Quillmere Valve Works, Inc.",
  "Report date", "January 15, 2026",
  "Total outstanding debt", "$2,100,000",
  "Total past due", "$0",
  "Guarantees given", "$250,000",
)
