# What may be written in a blank of a template without changing it. Anything else is a change of wording, and makes
# `unchanged` false. Stricter limits only send more contracts to a lawyer.

# Not counting spaces. A Chinese character counts as two.
most_characters: 80
# Words that start with a small letter, as in "one hundred and twenty thousand dollars".
most_small_words: 6
# A full stop after any other word ends a sentence, and a blank holds less than one.
abbreviations: [Co, Corp, Inc, Ltd, Pte, Pty, Bros, "No", St, Rd, Ave, Blvd, Fl, Mr, Mrs, Ms, Dr, Jr, Jan, Feb, Aug, Sept, Oct, Nov, Dec]
# Words of obligation, condition and exception, as patterns (see docs/lexicon.md).
never:
  - (shall|must|should|cannot|agree*|waive*|undertake*|entitled|liable|liability !company|indemni*|responsible|warrants|pays|payable|bears|owns|owes|grants|assigns)
  - (will|may|can) (not|be|have|pay|also|only|terminate|assign|change|increase|charge|renew|cancel|suspend)
  - (is|are|not|never|if|unless|until|except*|exclud*|includ*|provided|subject to|without|notwithstanding|but|or|plus|after|upon|when*|following|as follows)
  - (terminat*|renew*|penalt*|refund*|nonrefundable|discretion|irrevocabl*|unlimited|exclusive*)
  - (应当|应在|应于|应向|应按|应由|应予|方应|必须|须在|方须|不得|不予|不再|不含|不退|不承担|不负|无需|无须|无权|有权|可以|方可|同意|承诺|保证 !金)
  - (承担|负担|负责 !人|赔偿|违约|免除|免责|放弃|解除|终止|续期|顺延|另行|另计|另付|归甲方|归乙方|为准|视为)
  - (除非|除外|但|如果|如遇|如有|若|否则|或|且|前提|条件|如下|下列|以下)
