//! What the two tools take and give.

use countersign_core::located::Unread;
use countersign_core::{Language, Parameter, Signature, Type};

use super::chart::{Chart, Figure, Kind};
use super::filing::Scope;
use super::settle::State;
use crate::skill::signature;

pub(super) const READ: &str = "statements.read";
pub(super) const SETTLE: &str = "statements.settle";
pub(super) const VERSION: &str = "2";

pub(crate) fn read() -> Signature {
    let sheet = Type::record([("picture", Type::File), ("page", Type::Number)]);
    let picture = Type::record([("key", Type::Text), ("wanted", Type::list(Type::Text)), ("sheet", sheet)]);
    let doubt = Type::record([
        ("key", Type::Text),
        ("wanted", Type::list(Type::Text)),
        ("lines", Type::list(Type::Text)),
    ]);
    signature(
        VERSION,
        [
            ("files", Parameter::required(Type::list(Type::File))),
            ("chart", Parameter::required(Type::Any)),
            ("unit", Parameter::optional(Type::Text)),
            ("currency", Parameter::optional(Type::Text)),
            ("period_end", Parameter::optional(Type::Date)),
        ],
        Type::record([
            ("language", Type::label(Language::ALL.map(Language::code))),
            ("doubts", Type::list(doubt)),
            ("pictures", Type::list(picture)),
            ("filing", Type::Any),
        ]),
    )
}

pub(super) fn settle(chart: &Chart) -> Signature {
    let copied = Type::record([("figure", Type::Text), ("printed", Type::Text), ("unit", Type::Text)]);
    let pick = Type::record([("figure", Type::Text), ("amount", Type::Number)]);
    signature(
        VERSION,
        [
            ("reading", Parameter::required(Type::record([("filing", Type::Any)]))),
            ("chart", Parameter::required(Type::Any)),
            ("picks", Parameter::optional(Type::list(Type::record([("found", Type::list(pick))])))),
            ("transcripts", Parameter::optional(Type::list(Type::record([("found", Type::list(copied))])))),
            ("entered", Parameter::optional(Type::Any)),
        ],
        spread(chart),
    )
}

fn amounts(chart: &Chart) -> Type {
    Type::record(chart.accounts().map(|(account, _)| (&account.id, Type::Number)))
}

fn spread(chart: &Chart) -> Type {
    let figure = Type::record([
        ("value", Type::Number),
        ("state", Type::label(State::ALL.map(State::id))),
        ("reason", Type::wording()),
    ]);
    let account = Type::record([("id", Type::Text), ("name", Type::wording()), ("statement", kind())]);
    Type::record([
        ("company", Type::Text),
        ("currency", Type::Text),
        ("unit", Type::Number),
        ("period_end", Type::Date),
        ("prior_period_end", Type::Date),
        ("months", Type::Number),
        ("scope", scope()),
        ("figures", Type::record(Figure::ALL.map(|key| (key.name, figure.clone())))),
        ("current", amounts(chart)),
        ("prior", amounts(chart)),
        ("periods", Type::list(period(chart))),
        ("accounts", Type::list(account)),
        ("tied_out", Type::Boolean),
        ("needs_person", Type::Boolean),
        ("question", Type::wording()),
        ("statements", Type::list(statement())),
        ("coverage", Type::list(coverage())),
    ])
}

pub(crate) fn period(chart: &Chart) -> Type {
    Type::record([
        ("end", Type::Date),
        ("months", Type::Number),
        ("scope", scope()),
        ("currency", Type::Text),
        ("unit", Type::Number),
        ("tied_out", Type::Boolean),
        ("restated", Type::Boolean),
        ("amounts", amounts(chart)),
    ])
}

fn statement() -> Type {
    let period = Type::record([
        ("end", Type::Date),
        ("months", Type::Number),
        ("unit", Type::Number),
        ("currency", Type::Text),
        ("scope", scope()),
    ]);
    let line =
        Type::record([("label", Type::Text), ("account", Type::Text), ("values", Type::list(Type::Number))]);
    Type::record([
        ("kind", kind()),
        ("scope", scope()),
        ("title", Type::Text),
        ("file", Type::Text),
        ("periods", Type::list(period)),
        ("lines", Type::list(line)),
    ])
}

fn coverage() -> Type {
    Type::record([
        ("file", Type::Text),
        ("pages", Type::Number),
        ("pages_read", Type::Number),
        ("statement_pages", Type::list(Type::Number)),
        ("scanned", Type::list(Type::record([("page", Type::Number), ("model", Type::Text)]))),
        (
            "unread",
            Type::list(Type::record([
                ("page", Type::Number),
                ("cause", Type::label(Unread::ALL.map(Unread::id))),
            ])),
        ),
        ("hidden", Type::list(Type::record([("page", Type::Number), ("text", Type::Text)]))),
    ])
}

fn kind() -> Type {
    Type::label(Kind::ALL.map(Kind::id))
}

fn scope() -> Type {
    Type::label([Scope::Group, Scope::Parent, Scope::Entity].map(Scope::id))
}
