//! The functions of the language, and how each is called.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Abs,
    Round,
    Least,
    Greatest,
    Coalesce,
    NullIf,
    Known,
    Aggregate(Aggregate),
    DaysBetween,
    MonthsBetween,
    AddDays,
    AddMonths,
    Undefined,
    Unsettled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aggregate {
    Count,
    CountIf,
    Sum,
    Average,
    Min,
    Max,
    Any,
    All,
}

const FUNCTIONS: [(&str, Function); 21] = [
    ("ABS", Function::Abs),
    ("ROUND", Function::Round),
    ("LEAST", Function::Least),
    ("GREATEST", Function::Greatest),
    ("COALESCE", Function::Coalesce),
    ("NULLIF", Function::NullIf),
    ("KNOWN", Function::Known),
    ("COUNT", Function::Aggregate(Aggregate::Count)),
    ("COUNT_IF", Function::Aggregate(Aggregate::CountIf)),
    ("SUM", Function::Aggregate(Aggregate::Sum)),
    ("AVG", Function::Aggregate(Aggregate::Average)),
    ("MIN", Function::Aggregate(Aggregate::Min)),
    ("MAX", Function::Aggregate(Aggregate::Max)),
    ("ANY", Function::Aggregate(Aggregate::Any)),
    ("ALL", Function::Aggregate(Aggregate::All)),
    ("DAYS_BETWEEN", Function::DaysBetween),
    ("MONTHS_BETWEEN", Function::MonthsBetween),
    ("ADD_DAYS", Function::AddDays),
    ("ADD_MONTHS", Function::AddMonths),
    ("UNDEFINED", Function::Undefined),
    ("UNSETTLED", Function::Unsettled),
];

impl Function {
    pub(super) fn named(name: &str) -> Option<Self> {
        FUNCTIONS
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, function)| function)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.into_iter().map(|(name, _)| name)
    }

    pub(super) fn name(self) -> &'static str {
        FUNCTIONS.into_iter().find(|(_, function)| *function == self).map_or("", |(name, _)| name)
    }

    /// How many arguments it takes, and what they are.
    pub(super) fn usage(self) -> (RangeInclusive<usize>, &'static str) {
        match self {
            Self::Abs => (1..=1, "number"),
            Self::Round => (1..=2, "number[, decimals]"),
            Self::Least | Self::Greatest | Self::Coalesce => (2..=usize::MAX, "a, b, ..."),
            Self::NullIf => (2..=2, "a, b"),
            Self::Known | Self::Aggregate(_) => (1..=1, "list"),
            Self::DaysBetween | Self::MonthsBetween => (2..=2, "from, to"),
            Self::AddDays => (2..=2, "date, days"),
            Self::AddMonths => (2..=2, "date, months"),
            Self::Undefined | Self::Unsettled => (1..=2, "'why'[, 'why, in Chinese']"),
        }
    }
}
