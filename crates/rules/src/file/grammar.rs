//! The keys of a rule file.

use super::rule::SEVERITIES;
use super::table::POLICIES;
use crate::yaml::Form::{self, Any, Boolean, Date, Keys, List, Map, Text, Word};
use crate::yaml::Key;

pub(super) const FILE: &[Key] = &[
    Key::required("version", Text, "Recorded with every value that the file works out."),
    Key::optional(
        "formulas",
        Map(&Any),
        "An expression for each name. One that starts with `_` is not output.",
    ),
    Key::optional(
        "rules",
        List(&Keys(RULE)),
        "Each gives a check, and `results.ID` and `tally` sum them up.",
    ),
    Key::optional("table", Keys(TABLE), "A decision table, which also sees the formulas and the rules."),
];

pub(super) const RULE: &[Key] = &[
    Key::required("id", Text, "Names the check. It may recur with dates that do not overlap."),
    Key::optional("title", Form::WORDING, "What is checked."),
    Key::optional("severity", Word(|| Form::words(&SEVERITIES)), "`medium` by default."),
    Key::optional("mandatory", Boolean, "Whether `fail` and `not_checked` block signing."),
    Key::optional("basis", Form::WORDING, "The law or policy behind it."),
    Key::optional("from", Date, "Its first day in force."),
    Key::optional("until", Date, "Its last day in force."),
    Key::optional("applies", Any, "A condition: when the rule is relevant."),
    Key::required("require", Any, "A condition: what must be true."),
    Key::optional("tolerance", Any, "For `a = b` on numbers: how far they may differ."),
    Key::optional("reason", Form::WORDING, "Said on a fail or a pass. It may hold `{blanks}`."),
    Key::optional("reason_if_pass", Form::WORDING, "Said instead on a pass."),
    Key::optional("reason_if_not_applicable", Form::WORDING, "Said when the rule does not apply."),
];

pub(super) const TABLE: &[Key] = &[
    Key::optional("hit", Word(|| Form::words(&POLICIES)), "The first row that is true, or the only one."),
    Key::required("rows", List(&Keys(ROW)), "A list of `when` and `then`."),
];

pub(super) const ROW: &[Key] = &[
    Key::required("when", Any, "A condition. Write `true` in a last row that takes all the rest."),
    Key::required("then", Map(&Any), "An expression for each output. A text needs two pairs of quotes."),
    Key::optional("basis", Form::WORDING, "Why the row decides as it does."),
];
