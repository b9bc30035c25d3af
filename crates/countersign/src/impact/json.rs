//! Reads a stored result only as far as it is wanted. Most of one is origins and reasons, which decide nothing.
//!
//! It expects the JSON exactly as the ledger writes it. Anything else gives none, and the run is then read whole.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::{
    Check, CheckResult, Computation, Data, Decimal, Instance, Origin, Record, Severity, Slot, Value, Wording,
};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The parts of a value to keep.
#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Whole,
    /// Of a record. Any other value is kept whole.
    Fields(HashMap<String, Wanted>),
}

impl Wanted {
    pub(super) fn nothing() -> Self {
        Self::Fields(HashMap::new())
    }

    pub(super) fn add(&mut self, path: &[String]) {
        match (&mut *self, path.split_first()) {
            (Self::Whole, _) => {}
            (_, None) => *self = Self::Whole,
            (Self::Fields(fields), Some((name, rest))) => {
                fields.entry(name.clone()).or_insert_with(Self::nothing).add(rest);
            }
        }
    }

    pub(super) fn part(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Whole => Some(self),
            Self::Fields(fields) => fields.get(name),
        }
    }
}

/// What is left of a `finished` event's JSON.
pub(super) struct Finished<'t>(&'t str);

/// A computed origin, less its formula and operands.
#[derive(Deserialize)]
struct Computed {
    step: Arc<str>,
    item: Option<Arc<str>>,
    by: String,
}

/// A check, less its words and its origin.
#[derive(Deserialize)]
struct Verdict {
    id: String,
    result: CheckResult,
    severity: Severity,
    mandatory: bool,
    difference: Option<Decimal>,
}

impl<'t> Finished<'t> {
    /// The instance, and the event from its output on.
    pub(super) fn of(json: &'t str) -> Option<(Instance, Self)> {
        let mut rest = Self(json);
        rest.expect(r#"{"step":{"instance":"#)?;
        let instance = rest.parse()?;
        rest.expect(r#","event":{"finished":{"output":"#)?;
        Some((instance, rest))
    }

    pub(super) fn value(&mut self, wanted: &Wanted) -> Option<Value> {
        self.expect(r#"{"data":"#)?;
        let data = if self.takes(r#"{"record":{"#) {
            let mut fields = Record::new();
            self.each_until("}}", |json| {
                let name: String = json.parse()?;
                json.expect(":")?;
                match wanted.part(&name) {
                    Some(wanted) => drop(fields.insert(name, json.value(wanted)?)),
                    None => json.parse::<IgnoredAny>().map(|_| ())?,
                }
                Some(())
            })?;
            Data::Record(fields.into())
        } else if self.takes(r#"{"list":["#) {
            let mut items = Vec::new();
            self.each_until("]}", |json| json.value(&Wanted::Whole).map(|item| items.push(item)))?;
            Data::List(items.into())
        } else {
            self.parse()?
        };
        let origin = if self.takes(r#","origin":"#) { Some(Arc::new(self.origin()?)) } else { None };
        self.expect("}").map(|()| Value { data, origin })
    }

    /// They follow the output.
    pub(super) fn checks(mut self) -> Option<Vec<Check>> {
        if !self.takes(r#","checks":"#) {
            return (self.0 == "}}}}").then(Vec::new);
        }
        let check = |Verdict { id, result, severity, mandatory, difference }| Check {
            severity,
            mandatory,
            difference,
            ..Check::new(id, Wording::default(), result, Wording::default())
        };
        Some(self.parse::<Vec<Verdict>>()?.into_iter().map(check).collect())
    }

    /// Serde would buffer each origin whole to find its tag, which comes first here.
    fn origin(&mut self) -> Option<Origin> {
        if self.0.starts_with(r#"{"kind":"read","#) {
            return self.parse().map(Origin::Read);
        }
        if !self.0.starts_with(r#"{"kind":"computed","#) {
            return self.parse();
        }
        let Computed { step, item, by } = self.parse()?;
        let (version, formula, inputs) = Default::default();
        Some(Origin::Computed(Computation { slot: Slot { step, item }, by, version, formula, inputs }))
    }

    fn each_until(&mut self, end: &str, mut read: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while !self.takes(end) {
            self.takes(",");
            read(self)?;
        }
        Some(())
    }

    fn takes(&mut self, start: &str) -> bool {
        self.expect(start).is_some()
    }

    fn expect(&mut self, start: &str) -> Option<()> {
        self.0.strip_prefix(start).map(|rest| self.0 = rest)
    }

    fn parse<T: Deserialize<'t>>(&mut self) -> Option<T> {
        let mut values = serde_json::Deserializer::from_str(self.0).into_iter();
        let value = values.next()?.ok()?;
        self.0 = self.0.get(values.byte_offset()..)?;
        Some(value)
    }
}
