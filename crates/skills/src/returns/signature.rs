//! What the tools take and give. Cells go by keys that no type can list, so their records are of any type.

use countersign_core::numeral::Rounding;
use countersign_core::{Language, Parameter, Signature, Type};
use countersign_warehouse::Report;

const VERSION: &str = "1";

pub(super) fn define() -> Signature {
    let passage = Type::record([("id", Type::Text), ("text", Type::Text)]);
    let month = Type::record([("end", Type::Date), ("days", Type::Number)]);
    let option = Type::record([("name", Type::Text), ("about", Type::wording()), ("choices", Type::Text)]);
    let choice = Type::record([
        ("id", Type::Text),
        ("ask", Type::wording()),
        ("source", Type::wording()),
        ("options", Type::list(option)),
        ("answer", Type::Text),
        ("about", Type::wording()),
        ("by_person", Type::Boolean),
    ]);
    signature(
        [("shelf", Type::Any)],
        [
            ("return", Type::Text),
            ("period", Type::Date),
            ("entity", Type::Text),
            ("forms", Type::list(Type::Text)),
            ("choices", Type::Text),
            ("language", language()),
            ("definitions", Type::list(Type::File)),
            ("fetched", Type::list(passage)),
        ],
        [
            ("is_ready", Type::Boolean),
            ("needs_person", Type::Boolean),
            ("question", Type::wording()),
            ("request", Type::Any),
            ("return", Type::Text),
            ("filer", Type::Text),
            ("entity", Type::Text),
            ("title", Type::wording()),
            ("period", Type::Date),
            ("edition", Type::Text),
            ("language", language()),
            (
                "unit",
                Type::record([
                    ("name", Type::wording()),
                    ("decimals", Type::Number),
                    ("rounding_code", Type::label(Rounding::ALL.map(|(code, _)| code))),
                ]),
            ),
            ("texts", Type::Any),
            ("choices", Type::list(choice)),
            ("confirmation", Type::wording()),
            ("later_months", Type::list(month)),
        ],
    )
}

pub(super) fn compute() -> Signature {
    let line = Type::record([("cell", Type::Text), ("amount", Type::Number)]);
    let texts = ["id", "reason", "evidence"].map(|name| (name, Type::Text));
    let adjustment = Type::record(texts.into_iter().chain([("lines", Type::list(line))]));
    let anomalies = Type::list(Type::record([("check", Type::Text)]));
    signature(
        [("request", Type::Any), ("files", Type::list(Type::File)), ("headings", Type::Any)],
        [
            ("replacements", Type::list(Type::File)),
            ("prior", Type::Any),
            ("prior_file", Type::File),
            ("adjustments", Type::File),
            ("template", Type::File),
            ("rows", Type::Text),
            ("candidate", Type::list(Type::File)),
        ],
        [
            ("cells", Type::Any),
            ("exact", Type::Any),
            ("unsettled", Type::Any),
            ("forms", Type::Any),
            ("name", Type::Text),
            ("adjustments", Type::list(adjustment)),
            ("anomalies", anomalies.clone()),
            ("alerts", anomalies.clone()),
            ("to_explain", anomalies),
            ("movements", Type::Any),
            ("quality", Report::value_type()),
            ("places", Type::Any),
            ("listing", Type::Any),
            ("needs_person", Type::Boolean),
            ("question", Type::wording()),
        ],
    )
}

pub(super) fn cases() -> Signature {
    signature([("request", Type::Any)], [], [("count", Type::Number)])
}

pub(super) fn compare() -> Signature {
    signature(
        [("request", Type::Any), ("cells", Type::Any)],
        [
            ("restates", Type::Any),
            ("candidate", Type::Any),
            ("workbook", Type::File),
            ("later_months", Type::list(Type::record([("end", Type::Date)]))),
            ("later_filings", Type::list(Type::record([("entries", Type::Number)]))),
        ],
        [("comparisons", Type::Any), ("later_periods", Type::list(Type::Text))],
    )
}

fn signature<const R: usize, const O: usize, const N: usize>(
    required: [(&str, Type); R],
    optional: [(&str, Type); O],
    returns: [(&str, Type); N],
) -> Signature {
    let required = required.into_iter().map(|(name, of_type)| (name.into(), Parameter::required(of_type)));
    let optional = optional.into_iter().map(|(name, of_type)| (name.into(), Parameter::optional(of_type)));
    Signature {
        version: VERSION.into(),
        parameters: required.chain(optional).collect(),
        returns: Type::record(returns),
    }
}

fn language() -> Type {
    Type::label(Language::ALL.map(Language::code))
}
