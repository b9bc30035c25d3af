//! The tools that a pack may name.

use countersign_core::{Parameter, Record, Signature, Type};
use indexmap::IndexMap;

use crate::RegisterTool;

pub trait Catalog {
    fn names(&self) -> Vec<String>;

    /// None for an unknown tool. `constants` are the arguments that are known at load. A tool may shape its
    /// signature from them, or say what is wrong with them.
    fn signature(&self, tool: &str, constants: &Record) -> Option<Result<Signature, String>>;
}

impl RegisterTool {
    pub const ALL: [Self; 4] = [Self::Total, Self::Add, Self::Reserve, Self::Release];

    pub fn name(self) -> &'static str {
        match self {
            Self::Total => "register.total",
            Self::Add => "register.add",
            Self::Reserve => "register.reserve",
            Self::Release => "register.release",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    pub(crate) fn parameters(self) -> IndexMap<String, Parameter> {
        let parameters = [
            ("register", Parameter::required(Type::Text), true),
            ("key", Parameter::required(Type::Text), true),
            ("amount", Parameter::required(Type::Number), matches!(self, Self::Add | Self::Reserve)),
            ("limit", Parameter::required(Type::Number), self == Self::Reserve),
            ("date", Parameter::optional(Type::Date), self != Self::Release),
            ("days", Parameter::optional(Type::Number), self != Self::Release),
            ("around", Parameter::optional(Type::Boolean), self != Self::Release),
            ("note", Parameter::optional(Type::Text), matches!(self, Self::Add | Self::Reserve)),
        ];
        parameters
            .into_iter()
            .filter(|(.., taken)| *taken)
            .map(|(name, parameter, _)| (name.into(), parameter))
            .collect()
    }

    pub(crate) fn returns(self) -> Type {
        let reserved = (self == Self::Reserve).then_some(("reserved", Type::Boolean));
        let numbers = ["total", "entries", "day_total", "day_entries"].map(|name| (name, Type::Number));
        let others = [
            ("notes", Type::list(Type::Text)),
            ("runs", Type::list(Type::Text)),
            ("outside_batch", Type::Boolean),
        ];
        Type::record(numbers.into_iter().chain(others).chain(reserved))
    }
}
