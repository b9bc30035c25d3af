//! The keys of `pack.yaml`. The loader reads by these tables, and the editors' JSON Schema is made from them.

pub(crate) mod change;
pub(crate) mod review;
pub(crate) mod step;
pub(crate) mod types;

use countersign_rules::yaml::Form::{self, Amount, Any, Boolean, Either, Keys, List, Map, Text, Whole};
use countersign_rules::yaml::Key;

use self::types::{CLASS, TYPE};

/// A whole `pack.yaml`.
pub const MANIFEST: Form = Keys(KEYS);
/// The `review` section, which may have a file of its own.
pub const REVIEW: Form = Keys(review::KEYS);
/// A manifest with one of these is laid over another pack's, so it may leave out or remove any other key.
pub const BORROWING: [&str; 2] = ["extend", "include"];

const TEXTS: Form = List(&Text);

pub(crate) const KEYS: &[Key] = &[
    Key::required("name", Text, "Letters, digits, `_` and `-`."),
    Key::required("version", Text, "The pack's own number for this version, such as 1.0.0."),
    Key::optional("extend", Text, "A shipped pack or a folder, over which this pack is laid."),
    Key::optional("include", Map(&Keys(INCLUDE)), "Steps to take from other packs, by pack."),
    Key::optional("title", Form::WORDING, "What people call the pack."),
    Key::required("roles", TEXTS, "Who may be asked at gates, such as [clerk, manager]."),
    Key::optional("inputs", Map(&Either(&[TYPE, Keys(INPUT)])), "What a run is given, each with its type."),
    Key::optional("params", Map(&Any), "Thresholds and other constants, read as `params.NAME`."),
    Key::optional("data", Map(&Either(&[Text, Keys(DATA)])), "Files or folders of constants, by name."),
    Key::optional("tools", Map(&Keys(TOOL)), "Tools outside the product, by name."),
    Key::optional("knowledge", Map(&Keys(SLICE)), "Slices of knowledge that steps may search, by name."),
    Key::optional("limits", Keys(LIMITS), "Caps on what all the agents of a run use together."),
    Key::optional("language", Any, "`en`, `zh`, or an expression that gives one of the two."),
    Key::required(
        "steps",
        Map(&Keys(step::KEYS)),
        "By name, each with a `tool`, `rules`, `agent` or `gate`.",
    ),
    Key::optional("outputs", Map(&Any), "An expression for each of the run's results."),
    Key::optional(
        "meanwhile",
        Either(&[Map(&Any), List(&Map(&Any))]),
        "What to show until an output is ready.",
    ),
    Key::optional("reports", TEXTS, "Templates to render, under `reports/`."),
    Key::optional("overview", Keys(OVERVIEW), "Reports on all the runs together."),
    Key::optional("tests", Keys(change::TESTS), "What the pack's cases must score."),
    Key::optional("release", Keys(change::RELEASE), "The gates that a new version must pass."),
    Key::optional("workbook", Keys(change::WORKBOOK), "How to compare a run with a workbook made by hand."),
    Key::optional("review", Either(&[Text, REVIEW]), "What a reviewer is shown, or a file that says so."),
    Key::optional("for_whom", TEXTS, "Inputs that name whom a run is for. They cannot approve it."),
    Key::optional("recused", Any, "An expression that gives the users who cannot approve a run."),
    Key::optional("fresh", TEXTS, "Inputs of files that are read again before anyone approves."),
    Key::optional("reference", TEXTS, "Inputs that the organisation keeps. On a server no user gives them."),
    Key::optional("reference_hidden_from", TEXTS, "Roles that do not open those files on a server."),
    Key::optional("label", List(&Any), "Expressions that name a run in lists."),
    Key::optional("row_id", Text, "In a batch of rows, the input that defaults to the file's name and row."),
    Key::optional("headings", Map(&TEXTS), "In a batch of rows, other headings for each input's column."),
    Key::optional("keep_entries_when", Any, "Unless this is true at the end, a run leaves the registers."),
    Key::optional("optional_connections", TEXTS, "Connections that a run can do without."),
    Key::optional("waivers", Keys(WAIVERS), "Who may waive which mandatory checks. By default nobody."),
    Key::optional("corrections", Map(&Text), "For a path among the outputs, the input that corrects it."),
    Key::optional("correct_inputs_only", Boolean, "Refuses corrections of a step's output."),
    Key::optional("final_once_written", Boolean, "Refuses corrections once a write may have taken effect."),
    Key::optional("wording", TEXTS, "Paths into the outputs that only explain. A change there flips no run."),
];

pub(crate) const INCLUDE: &[Key] = &[
    Key::required("steps", TEXTS, "The names of the steps to take."),
    Key::optional("when", Any, "A condition, which is added to each step's own."),
];

/// It starts with the keys of a tool's parameter.
pub(crate) const INPUT: &[Key] = &[
    Key::required("type", TYPE, "Such as `number`, `text`, `date`, `file` or {one_of: [a, b]}."),
    Key::optional("optional", Boolean, "Whether it may be left out, and then is NULL."),
    Key::optional("about", Form::WORDING, "What it is, for whoever gives it."),
    Key::optional("class", CLASS, "Its data class; `confidential` by default."),
    Key::optional("from_run", Text, "A pack. The input is then a run's id, whose outputs are copied in."),
    Key::optional("also", TEXTS, "Other names that its file may have among the reference tables."),
    Key::optional("max_age_days", Whole, "For a date: when older, it becomes today before an approval."),
];
pub(crate) const PARAMETER: &[Key] = INPUT.split_at(3).0;

pub(crate) const DATA: &[Key] =
    &[Key::required("texts", Text, "A folder, whose every file is given as a text.")];

pub(crate) const TOOL: &[Key] = &[
    Key::required("connection", Text, "What the operator binds, under [connections.NAME]."),
    Key::optional("name", Text, "What the connection calls the tool, if not what the pack does."),
    Key::required("version", Text, "The pinned version. The tool is refused if it states another."),
    Key::optional("schema_digest", Text, "The digest of the schema that an MCP server must publish."),
    Key::optional("description", Text, "What it does and when to use it, for a model."),
    Key::optional("class", Text, "The data class of its results; `confidential` by default."),
    Key::optional("parameters", Map(&Either(&[TYPE, Keys(PARAMETER)])), "What it takes, each with its type."),
    Key::required("returns", TYPE, "The type of its result, such as {record: {rate: number}}."),
];

pub(crate) const SLICE: &[Key] = &[
    Key::alternative("file", Text, "JSON Lines among the pack's files."),
    Key::alternative("base", Text, "A knowledge base of the home."),
    Key::optional("classes", TEXTS, "For a base: a passage must be of one of these."),
    Key::optional("optional", Boolean, "For a base: whether a run may start in a home that lacks it."),
    Key::optional("tags", TEXTS, "A passage must have one of these."),
    Key::optional("about", Text, "What it holds, for a model."),
];

pub(crate) const LIMITS: &[Key] = &[
    Key::optional("turns", Whole, "Model calls."),
    Key::optional("tokens", Whole, "Tokens, in and out."),
    Key::optional("seconds", Whole, "Time spent in calls."),
    Key::optional("usd", Amount, "US dollars."),
];

pub(crate) const OVERVIEW: &[Key] = &[
    Key::required("outputs", TEXTS, "The outputs that the templates see of each run."),
    Key::required("reports", TEXTS, "Templates under `reports/`."),
];

pub(crate) const WAIVERS: &[Key] = &[
    Key::required("role", Text, "One of the pack's `roles`."),
    Key::required("checks", TEXTS, "Ids of checks. One that ends in `*` stands for all that begin so."),
    Key::optional("except", TEXTS, "Those among them that still cannot be waived."),
];
