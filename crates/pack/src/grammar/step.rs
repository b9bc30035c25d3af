//! The keys of a step, an agent and a gate.

use countersign_core::event::GateKind;
use countersign_core::model::Tier;
use countersign_rules::yaml::Form::{self, Any, Boolean, Either, Keys, List, Map, Text, Whole, Word};
use countersign_rules::yaml::Key;

use super::types::{CLASS, SHAPE, TYPE};
use super::{LIMITS, TEXTS};
use crate::ErrorPolicy;

pub(crate) const POLICIES: [(&str, ErrorPolicy); 3] =
    [("fail", ErrorPolicy::Fail), ("not_checked", ErrorPolicy::NotChecked), ("ask", ErrorPolicy::Ask)];
pub(crate) const GATE_KINDS: [(&str, GateKind); 4] = [
    ("confirm", GateKind::Confirm),
    ("supply", GateKind::Supply),
    ("decide", GateKind::Decide),
    ("sign", GateKind::Sign),
];

const TIER: Form = Word(|| Form::words(&Tier::ALL));
const GRANTS: Form = List(&Either(&[Text, Map(&Keys(GRANT))]));

pub(crate) const KEYS: &[Key] = &[
    Key::optional("title", Form::WORDING, "What people call the step."),
    Key::alternative("tool", Text, "Calls a built-in or declared tool."),
    Key::alternative("rules", Text, "Evaluates the rule file at this path."),
    Key::alternative("agent", Keys(AGENT), "Asks a model for a typed answer."),
    Key::alternative("gate", Keys(GATE), "Waits for people."),
    Key::optional("with", Map(&Any), "An expression for each argument. The step sees nothing else."),
    Key::optional("when", Any, "A condition, or a list of them. If it is false, the step is skipped."),
    Key::optional("for_each", Either(&[Text, List(&Any), Keys(FOR_EACH)]), "Runs the step for each `item`."),
    Key::optional("after", TEXTS, "Steps to wait for without reading them."),
    Key::optional("approved_by", Text, "The gate that must approve this write."),
    Key::optional("class", CLASS, "The data class of its output, in place of those that it read."),
    Key::optional("mandatory", Boolean, "Whether signing is blocked while it could not be done."),
    Key::optional("correctable", Boolean, "Whether a person may overwrite a part of its output."),
    Key::optional(
        "on_error",
        Word(|| Form::words(&POLICIES)),
        "What follows a fault. By default its class says.",
    ),
    Key::optional("retries", Whole, "Further attempts after a transient fault; 3 by default."),
    Key::optional("timeout_seconds", Whole, "For one attempt; 300 by default."),
];

pub(crate) const FOR_EACH: &[Key] = &[
    Key::required("in", Any, "An expression that gives the list."),
    Key::optional("key", Any, "Names an item, so that it keeps its result when the list changes."),
    Key::optional("ordered", Boolean, "Whether each item waits for the one before."),
];

pub(crate) const AGENT: &[Key] = &[
    Key::required("prompt", Text, "The path of a text file, such as prompts/review.md."),
    Key::required("answer", Map(&SHAPE), "Fields, each with a shape such as `prose` or {one_of: [a, b]}."),
    Key::optional("tier", TIER, "Which of the operator's models is asked; `standard` by default."),
    Key::optional("max_tokens", Whole, "The longest reply; 8000 by default."),
    Key::optional("tools", GRANTS, "The tools that it may call."),
    Key::optional("phases", List(&Keys(PHASE)), "In place of `tools`: stretches with tools of their own."),
    Key::optional("plan", Boolean, "Whether it must first list its calls, and then keep to the list."),
    Key::optional("calls_per_turn", Whole, "8 by default."),
    Key::optional("limits", Keys(LIMITS), "Caps on each instance of the step."),
    Key::optional("invariants", List(&Keys(INVARIANT)), "What must be true of the answer."),
    Key::optional("escalate", Keys(ESCALATION), "A higher tier for a second try."),
    Key::optional("examples", Text, "The path of a YAML list of `given` and `answer`."),
    Key::optional("ask", Keys(ASK), "What it may ask a person for, in place of answering."),
    Key::optional("approver", Text, "The role that decides on each write that it proposes."),
    Key::optional("cache", Boolean, "With an ordered `for_each`, marks shared arguments for the cache."),
];

pub(crate) const PHASE: &[Key] = &[
    Key::optional("prompt", Text, "The path of a text file that is added to the agent's prompt."),
    Key::optional("tools", GRANTS, "The tools that it may call in this phase."),
];

pub(crate) const GRANT: &[Key] = &[
    Key::optional("free", TEXTS, "Text parameters that the model may write in its own words."),
    Key::optional("description", Text, "Replaces the declared one."),
];

pub(crate) const INVARIANT: &[Key] = &[
    Key::required("require", Any, "A condition on `answer`, `params` and the names of `with`."),
    Key::required("reason", Form::WORDING, "What the model is told if it does not hold."),
];

pub(crate) const ESCALATION: &[Key] = &[
    Key::required("to", TIER, "A tier above the agent's own."),
    Key::optional("when", Any, "A condition on the answer that also calls for it."),
];

pub(crate) const ASK: &[Key] = &[
    Key::required("role", Text, "One of the pack's `roles`."),
    Key::required("asks", Map(&TYPE), "Fields, each with its type."),
];

pub(crate) const GATE: &[Key] = &[
    Key::required("kind", Word(|| Form::words(&GATE_KINDS)), "`confirm`, `supply`, `decide` or `sign`."),
    Key::required("role", Text, "Who answers: one of the pack's `roles`."),
    Key::optional("role_from", Any, "An expression that gives a role, to answer in place of `role`."),
    Key::required("reason", Form::WORDING, "What the person is asked. It may hold `{blanks}`."),
    Key::optional("confirms", Text, "A boolean input that approval sets to true."),
    Key::optional("asks", Map(&TYPE), "For a supply gate: fields that join its output."),
    Key::optional("supplies", TEXTS, "For a supply gate: inputs that the person may set."),
    Key::optional("quorum", Whole, "How many distinct people must approve; 1 by default."),
    Key::optional("stake", Any, "An expression: the amount that is held against each approver's limit."),
    Key::optional("standing", Boolean, "Whether a standing policy may approve it."),
    Key::optional("standing_when", Any, "A condition that must also hold for that."),
    Key::optional("chat", Any, "`true`, or a condition, lets it be decided from a card in chat."),
    Key::optional("remind_after", Text, "A time such as 4h or 2d, after each of which people are reminded."),
    Key::optional("escalate", Keys(GATE_ESCALATION), "When another role may answer too."),
    Key::optional("expire_after", Text, "A time such as 1w, after which it closes unapproved."),
];

pub(crate) const GATE_ESCALATION: &[Key] = &[
    Key::required("after", Text, "A time such as 2d, from the gate's opening."),
    Key::required("to", Text, "One of the pack's `roles`."),
];
