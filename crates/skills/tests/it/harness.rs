//! Calls the two tools with the credit pack's chart.

use std::sync::{Arc, LazyLock};

use countersign_core::{Check, Date, Decimal, Digest, Fault, FileRef, Origin, Person, Slot, Type, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Files, Outcome, Tool};

use crate::files::{File, csv};

pub(crate) const CHART: &str = include_str!("../../../../packs/credit/chart.yaml");

pub(crate) fn parse_chart(yaml: &str) -> Value {
    Value::from_json(&serde_saphyr::from_str(yaml).unwrap(), &Type::Any, "chart").unwrap()
}

pub(crate) fn tool(name: &str) -> Arc<dyn Tool> {
    countersign_skills::all(Reader::in_process()).into_iter().find(|tool| tool.name() == name).unwrap()
}

#[derive(Clone)]
pub(crate) struct Case {
    files: Vec<File>,
    arguments: Vec<(&'static str, Value)>,
    entered: Vec<(&'static str, Value)>,
}

impl Files for Case {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        Ok(self.files.iter().find(|(name, _)| *name == file.name).unwrap().1.clone())
    }
}

/// One typed sheet, read and settled.
pub(crate) fn sheet(text: &str) -> Spread {
    Case::sheet(text).settle()
}

impl Case {
    pub(crate) fn of(files: impl IntoIterator<Item = File>) -> Self {
        static PARSED: LazyLock<Value> = LazyLock::new(|| parse_chart(CHART));
        Self {
            files: files.into_iter().collect(),
            arguments: vec![("chart", PARSED.clone())],
            entered: Vec::new(),
        }
    }

    pub(crate) fn sheet(text: &str) -> Self {
        Self::of([csv("statements", text)])
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    pub(crate) fn entering(mut self, figure: &'static str, amount: i64) -> Self {
        let origin = Origin::Entered { by: Person::unauthenticated("analyst"), reason: None };
        self.entered.push((figure, Value::from(Decimal::from(amount)).with_origin(origin)));
        self
    }

    /// Also checks that the result is of the type that the tool promises.
    pub(crate) fn call(&self, name: &str, more: Vec<(&str, Value)>) -> Result<Outcome, Fault> {
        let arguments = self
            .arguments
            .iter()
            .cloned()
            .chain(more)
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        let call = Call {
            idempotency_key: None,
            slot: Slot::of("spread"),
            arguments,
            today: Date::constant(2026, 3, 1),
            files: Arc::new(self.clone()),
        };
        let returns = tool(name).signature(&call.arguments).unwrap().returns;
        let outcome =
            tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(tool(name).call(call))?;
        assert!(returns.admits(&outcome.output));
        Ok(outcome)
    }

    pub(crate) fn read(&self) -> Result<Value, Fault> {
        self.read_by("statements.read")
    }

    pub(crate) fn read_by(&self, tool: &str) -> Result<Value, Fault> {
        let file = |(name, bytes): &File| {
            FileRef { name: name.clone(), digest: Digest::of(bytes), bytes: bytes.len() as u64 }.into()
        };
        Ok(self.call(tool, vec![("files", Value::list(self.files.iter().map(file)))])?.output)
    }

    pub(crate) fn settle(&self) -> Spread {
        self.settle_with(Value::missing("picks"))
    }

    pub(crate) fn settle_with(&self, picks: Value) -> Spread {
        let more = vec![
            ("reading", self.read().unwrap()),
            ("picks", picks),
            ("entered", Value::record(self.entered.clone())),
        ];
        Spread(self.call("statements.settle", more).unwrap())
    }
}

pub(crate) struct Spread(Outcome);

impl Spread {
    pub(crate) fn at(&self, path: &str) -> Value {
        let step = |value: Value, name: &str| {
            name.parse().map_or_else(|_| value.field(name), |index| value.items().nth(index).unwrap())
        };
        path.split('.').fold(self.0.output.clone(), step)
    }

    pub(crate) fn check(&self, id: &str) -> &Check {
        self.0.checks.iter().find(|check| check.id == id).unwrap()
    }

    pub(crate) fn blocks_signing(&self) -> bool {
        self.0.checks.iter().any(Check::blocks_signing)
    }

    /// A key figure's amount if it is confirmed, else its state; any other path's value, or why it has none.
    pub(crate) fn show(&self, path: &str) -> String {
        let figure = self.at("figures").field(path);
        let value = match figure.field("state").as_text() {
            Some("confirmed") => figure.field("value"),
            Some(state) => return state.into(),
            None => self.at(path),
        };
        let unknown = || if value.is_missing() { "missing" } else { "unsettled" }.to_owned();
        value
            .as_number()
            .map(|number| number.normalize().to_string())
            .or(value.to_text())
            .unwrap_or_else(unknown)
    }

    /// `expected` lists `path=value`, as `show` gives them.
    #[track_caller]
    pub(crate) fn has(&self, expected: &str) -> &Self {
        let paths = expected.split_whitespace().map(|pair| pair.split_once('=').unwrap().0);
        let actual: Vec<String> = paths.map(|path| format!("{path}={}", self.show(path))).collect();
        let expected: Vec<String> = expected.split_whitespace().map(|pair| pair.replace(',', "")).collect();
        assert_eq!(actual.join(" "), expected.join(" "), "{}", self.show("question.en"));
        self
    }

    /// As `has`, and nothing is left for a person to do.
    #[track_caller]
    pub(crate) fn settles(&self, expected: &str) -> &Self {
        self.has(expected).has("tied_out=true needs_person=false");
        assert!(!self.blocks_signing());
        self
    }
}
