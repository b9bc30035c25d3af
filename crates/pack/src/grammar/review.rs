//! The keys of the `review` section.

use countersign_rules::yaml::Form::{self, Any, Boolean, Either, Keys, List, Map, Named, Text, Word};
use countersign_rules::yaml::Key;

use super::TEXTS;
use crate::review::Format;

const WORDING: Form = Form::WORDING;
const NAMES: Form = Either(&[Text, TEXTS]);
const GLOSSARY: Form = Either(&[Text, Map(&Either(&[WORDING, List(&WORDING)]))]);
const TERMS: Form = Named("terms", || Either(&[GLOSSARY, List(&GLOSSARY)]));
const ITEMS: Form = Named("items", || Map(&Keys(ITEM)));
const DETAILS: Form = Named("details", || Map(&Keys(DETAIL)));

pub(crate) const KEYS: &[Key] = &[
    Key::optional("title", WORDING, "For the top of the screen. It may hold `{blanks}`."),
    Key::optional("words", Text, "A template under `reports/`, whose maps can be named as terms."),
    Key::optional("names", TERMS, "A term for each input, role and field."),
    Key::optional("names_from", TERMS, "Maps of the `words`, or `outputs.NAME`, that hold more names."),
    Key::optional("labels", TERMS, "A term for each label, state and choice."),
    Key::optional("labels_from", TERMS, "Maps of the `words`, or `outputs.NAME`, that hold more labels."),
    Key::optional("headline", ITEMS, "Items for the top, each under the path of its value."),
    Key::optional("groups", Map(&Keys(GROUP)), "By name, in order."),
    Key::optional("gates", Map(&Keys(GATE)), "Verbs and arguments for each gate's step."),
    Key::optional("grids", Keys(GRIDS), "Tables of figures."),
    Key::optional("unquoted", TEXTS, "Words in the names of CSV files whose quotation marks are plain text."),
];

pub(crate) const GROUP: &[Key] = &[
    Key::optional("title", WORDING, "Its heading."),
    Key::optional("note", WORDING, "Shown under the heading."),
    Key::optional("folded", Boolean, "Whether it starts closed."),
    Key::optional("items", ITEMS, "Each under the path of its value."),
    Key::optional("for_each", Text, "The path of a list or record."),
    Key::optional("each", Keys(EACH), "The item for each of its parts, which sees `item` and `key`."),
    Key::optional("checks", NAMES, "Steps whose checks it holds."),
    Key::optional("results", TERMS, "Terms for their results."),
];

/// Any other item has all but the first, and a detail lacks the last too.
pub(crate) const EACH: &[Key] = &[
    Key::optional("value", Text, "The path of its value; `item` by default."),
    Key::optional("id", Any, "An expression that tells it from the others of its list."),
    Key::optional("title", WORDING, "In place of its name."),
    Key::optional("when", Any, "A condition for showing it."),
    Key::optional("skip_missing", Boolean, "Leaves it out while its value is missing."),
    Key::optional("shown", Any, "An expression for the words in place of its value."),
    Key::optional("format", Word(|| Form::words(&Format::ALL)), "How its value is written."),
    Key::optional("labels", TERMS, "Terms for its value and state."),
    Key::optional("state", Any, "An expression that gives a label."),
    Key::optional("reason", WORDING, "Shown beside it."),
    Key::optional("severity", Any, "An expression that gives `low`, `medium` or `high`."),
    Key::optional("doubtful", Any, "A condition: whether it needs a reviewer's attention."),
    Key::optional("by_model", Any, "A condition: whether a model wrote it."),
    Key::optional("sources", Any, "An expression for the values whose sources it shows."),
    Key::optional("check", Any, "An expression for the id of a check that it stands for."),
    Key::optional("gate", Keys(OWN_GATE), "The gate that decides it."),
    Key::optional("correct", Either(&[Text, Boolean, Keys(CORRECT)]), "Where a correction goes, or `false`."),
    Key::optional("details", DETAILS, "Items under it."),
];
pub(crate) const ITEM: &[Key] = EACH.split_at(1).1;
pub(crate) const DETAIL: &[Key] = ITEM.split_at(ITEM.len() - 1).0;

pub(crate) const OWN_GATE: &[Key] = &[
    Key::required("step", Text, "The gate's step."),
    Key::required("key", Any, "An expression for the key of that step's item."),
    Key::optional("approved", Text, "The item's state once it is approved."),
    Key::optional("rejected", Text, "The item's state once it is rejected."),
];

pub(crate) const CORRECT: &[Key] = &[
    Key::required("path", Text, "The path that the correction goes to."),
    Key::required("values", Any, "An expression for the list to choose from."),
    Key::required("titles", Any, "An expression for the words of each choice."),
];

pub(crate) const GATE: &[Key] = &[
    Key::optional("approve", WORDING, "The verb for approving."),
    Key::optional("reject", WORDING, "The verb for rejecting."),
    Key::optional("show", NAMES, "Which of its arguments to list again beside it."),
];

pub(crate) const GRIDS: &[Key] = &[
    Key::required("forms", Any, "An expression for the forms, with their columns and rows."),
    Key::required("cells", Text, "The path of the record of figures by key."),
    Key::optional("exact", Any, "An expression for the same before rounding."),
    Key::optional("unit", WORDING, "The unit of the figures."),
    Key::optional("adjusted", Any, "An expression for the keys of cells that were adjusted by hand."),
    Key::optional("rows", Keys(ROWS), "How to list the rows behind a cell."),
];

pub(crate) const ROWS: &[Key] = &[
    Key::required("step", Text, "A step whose skill is called again."),
    Key::required("argument", Text, "The parameter that takes the cell's key."),
    Key::required("field", Text, "The field of its result that holds the rows."),
];
