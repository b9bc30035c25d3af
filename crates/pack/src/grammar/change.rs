//! The keys of the sections that judge a change to a pack: `tests`, `release` and `workbook`.

use countersign_rules::yaml::Form::{Amount, Any, Boolean, Either, Keys, Map, Text, Whole, Word};
use countersign_rules::yaml::Key;

use super::TEXTS;

pub(crate) const TESTS: &[Key] = &[
    Key::optional("grades", TEXTS, "Paths among the outputs that are grades, and held to `min_agreement`."),
    Key::optional("min_accuracy", Amount, "The share of expectations that must be met; 1 by default."),
    Key::optional("min_agreement", Amount, "The share of grades that must agree; 1 by default."),
    Key::optional("min_stability", Amount, "The share that must not vary between rounds; 1 by default."),
    Key::optional("max_omissions", Whole, "How many expected values may be absent; 0 by default."),
    Key::optional(
        "inherit",
        Boolean,
        "Whether the cases of the extended pack count too. They do by default.",
    ),
];

pub(crate) const RELEASE: &[Key] = &[
    Key::optional("signed_by", TEXTS, "The roles that may sign a release."),
    Key::optional("red_lines", Keys(RED_LINES), "What must not get worse in any past run."),
    Key::optional("regression", Keys(REGRESSION), "How a candidate is held against past runs."),
    Key::optional("shadow_rounds", Whole, "Clean rounds in a row, beside the live version."),
    Key::optional("workbook_rounds", Whole, "Clean rounds in a row, against the manual workbook."),
];

pub(crate) const RED_LINES: &[Key] = &[
    Key::optional("checks", Map(&Text), "By id: `same`, `still_passes` or `still_fails`."),
    Key::optional(
        "outputs",
        Map(&Either(&[Text, TEXTS])),
        "By path: `same`, `no_lower`, `no_higher`, or ranks.",
    ),
];

pub(crate) const REGRESSION: &[Key] = &[
    Key::optional("days", Whole, "How far back to look."),
    Key::optional("min_runs", Whole, "The fewest past runs that must be judged."),
    Key::optional("max_changed", Whole, "The most past runs that may change."),
    Key::optional("unjudged", Word(|| vec!["waivable", "block"]), "What runs that cannot be judged mean."),
];

pub(crate) const WORKBOOK: &[Key] = &[
    Key::required("cells", Any, "An expression on the outputs: a record, each leaf of which is compared."),
    Key::optional("names", Map(&TEXTS), "Other names for some of the cells, by key."),
    Key::optional("forms", Any, "An expression for the forms in whose rows and columns the cells stand."),
    Key::optional("unit", Any, "An expression for the name of the amounts' unit."),
    Key::optional(
        "decimals",
        Either(&[Whole, Word(|| vec!["own"])]),
        "The places to which both sides are rounded.",
    ),
    Key::optional("rounding", Any, "How they are rounded, or an expression that says."),
    Key::optional("blank_is_zero", Boolean, "Whether an empty cell counts as 0."),
];
