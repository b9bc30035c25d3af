// The page of a fictional form: a title, and labels beside their values.
#let form(title, note, columns: 2, ..cells) = {
  set page(paper: "a4", footer: text(8pt, note))
  set text(font: ("Liberation Serif", "Noto Serif CJK SC"), 10pt)
  align(center, text(15pt, title))
  table(columns: (1fr,) * columns, inset: 7pt, stroke: 0.5pt, ..cells)
}
