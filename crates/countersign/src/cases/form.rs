//! The keys of a case's file, for its reader and for editors.

use countersign_core::event::Status;
use countersign_rules::yaml::Form::{Amount, Any, Boolean, Date, Either, Keys, List, Map, Text, Word};
use countersign_rules::yaml::{Form, Key};

use super::expectation::RESULTS;

pub const FORM: Form = Keys(CASE);

pub(super) const STATUSES: [Status; 3] = [Status::Waiting, Status::Completed, Status::Failed];

pub(super) const CASE: &[Key] = &[
    Key::optional("title", Text, "What the case shows."),
    Key::required("today", Date, "The run's date, so that the case gives the same on any day."),
    Key::optional(
        "files",
        Either(&[Text, List(&Text)]),
        "Paths in the pack's folder, for its first input of files.",
    ),
    Key::optional("data", Text, "A folder of reference tables in the pack's folder, as `--data` takes."),
    Key::optional("inputs", Map(&Any), "Values for the pack's inputs. A file is given by its path."),
    Key::optional("params", Map(&Any), "Values in place of the pack's parameters."),
    Key::optional("tools", Map(&Any), "What each of these declared tools answers."),
    Key::optional("people", List(&Keys(DEED)), "What people do, in order."),
    Key::required("expect", Keys(EXPECT), "What must come of it."),
];

pub(super) const EXPECT: &[Key] = &[
    Key::optional("status", Word(|| STATUSES.map(Status::name).into()), "By default, anything but `failed`."),
    Key::optional(
        "outputs",
        Map(&Any),
        "By path: a value, `null`, or `near`, `contains`, `has`, `lacks`, `count` or `unknown`.",
    ),
    Key::optional("calls", Map(&Any), "By declared tool, the list of the arguments of its calls."),
    Key::optional("checks", Map(&Word(|| Form::words(&RESULTS))), "Results, by the check's id."),
    Key::optional("gates", List(&Text), "All the steps whose gates are open at the end."),
];

pub(super) const DEED: &[Key] = &[
    Key::alternative("supply", Text, "The step whose gate is given `values`."),
    Key::alternative("approve", Text, "The step whose gate is approved."),
    Key::alternative("reject", Text, "The step whose gate is rejected."),
    Key::alternative("expire", Text, "The step whose gate runs out of time."),
    Key::alternative("waive", Text, "The id of the check that is waived."),
    Key::alternative(
        "correct",
        Text,
        "A path at which the pack must give `value` itself, or else say that it is in doubt.",
    ),
    Key::alternative(
        "override",
        Text,
        "A path at which a person puts a `value` that the pack could not have known.",
    ),
    Key::alternative("refresh", Map(&Any), "New copies of tables that must be fresh."),
    Key::alternative("resume", Boolean, "Steps whose service was out of reach are tried again."),
    Key::alternative("budget", Amount, "A new cap on what the run spends, in US dollars."),
    Key::optional("values", Map(&Any), "For `supply`."),
    Key::optional("value", Any, "For `correct` and `override`."),
    Key::optional("by", Text, "The person's name. By default, each act is somebody else's."),
    Key::optional("reason", Text, "The reason that they give."),
    Key::optional("by_policy", Boolean, "For `approve`: whether a standing policy does it."),
];
