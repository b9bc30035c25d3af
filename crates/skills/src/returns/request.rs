//! Which return is wanted, and the texts that define it. `returns.define` settles this, and the other tools take it from there.

use countersign_core::{Date, Fault, FileRef, Language, Origin, Record, Value};
use countersign_tools::Call;
use indexmap::IndexSet;

use super::definitions::{Definitions, Text, Tier};
use super::plan::Plan;
use super::{files_in, refused, whole};

const MAX_TEXT_BYTES: u64 = 8 << 20;

pub(super) struct Request {
    pub name: String,
    pub period: Date,
    pub entity: Option<String>,
    /// Empty for all of them.
    pub forms: Vec<String>,
    pub choices: Value,
    pub language: Language,
    pub texts: Vec<Text>,
}

impl Request {
    pub(super) fn to_value(&self) -> Value {
        let text = |text: &Text| {
            let content = Value { origin: text.origin.clone(), ..text.content.as_str().into() };
            Value::record([
                ("name", text.name.as_str().into()),
                ("own", (text.tier == Tier::Own).into()),
                ("content", content),
            ])
        };
        Value::record([
            ("return", self.name.as_str().into()),
            ("period", self.period.into()),
            ("entity", self.entity.as_deref().map_or_else(|| Value::missing("entity"), Value::from)),
            ("forms", Value::list(self.forms.iter().map(|form| form.as_str().into()))),
            ("choices", self.choices.clone()),
            ("language", self.language.code().into()),
            ("texts", Value::list(self.texts.iter().map(text))),
        ])
    }

    pub(super) fn from_value(value: &Value) -> Result<Self, Fault> {
        let text = |text: Value| {
            let tier = if text.field("own").as_boolean()? { Tier::Own } else { Tier::Pack };
            Text::of(text.field("name").to_text()?, &text.field("content"), tier)
        };
        let read = || {
            Some(Self {
                name: value.field("return").to_text()?,
                period: value.field("period").as_date()?,
                entity: value.field("entity").to_text(),
                forms: value.field("forms").items().filter_map(|form| form.to_text()).collect(),
                choices: value.field("choices"),
                language: Language::from_code(value.field("language").as_text()?)?,
                texts: value.field("texts").items().map(text).collect::<Option<_>>()?,
            })
        };
        read().ok_or_else(|| refused("`request` is not what `returns.define` gave"))
    }

    pub(super) fn definitions(&self) -> Result<Definitions, Fault> {
        let definitions = Definitions::read(self.texts.clone()).map_err(refused)?;
        Ok(Definitions { language: self.language, ..definitions })
    }

    pub(super) fn plan<'d>(&self, definitions: &'d Definitions) -> Result<Plan<'d>, Fault> {
        let plan = Plan::new(definitions, self.period, self.choices.as_text().unwrap_or_default());
        let mut plan = plan.map_err(|refusal| refused(refusal.explain(definitions)))?;
        if !self.forms.is_empty() && plan.setting.edition.is_some() {
            plan.narrow(&self.forms).map_err(refused)?;
        }
        Ok(plan)
    }
}

impl Text {
    fn of(name: String, content: &Value, tier: Tier) -> Option<Self> {
        Some(Self { name, content: content.to_text()?, tier, origin: content.origin.clone() })
    }
}

/// The pack's returns. `shelf` holds the pack's texts by path, in a folder for each return.
pub(super) fn names(shelf: &Value) -> IndexSet<&str> {
    shelf
        .as_record()
        .into_iter()
        .flat_map(Record::keys)
        .filter_map(|path| Some(path.split_once('/')?.0))
        .collect()
}

pub(super) fn shelved(shelf: &Value, name: &str) -> Vec<Text> {
    let paths = shelf.as_record().into_iter().flat_map(Record::keys);
    let its_own =
        paths.filter(|path| path.split_once('/').is_some_and(|(folder, _)| folder == name) && is_yaml(path));
    its_own.filter_map(|path| Text::of(path.clone(), &shelf.field(path), Tier::Pack)).collect()
}

/// Passages of a knowledge base, or what a server gave: records of `id` and `text`.
pub(super) fn fetched(passages: &Value) -> Vec<Text> {
    passages
        .items()
        .filter_map(|it| Text::of(it.field("id").to_text()?, &it.field("text"), Tier::Own))
        .collect()
}

/// The files of an argument, which must all be definitions.
pub(super) fn supplied(call: &Call, argument: &str, tier: Tier) -> Result<Vec<Text>, Fault> {
    let read = |file: &FileRef| {
        let name = &file.name;
        if !is_yaml(name) || file.bytes > MAX_TEXT_BYTES {
            return Err(refused(format!("{name}: `{argument}` takes only YAML files, of up to 8 MB")));
        }
        let content = countersign_core::text::decode(&call.files.read(file)?)
            .map_err(|cause| refused(format!("{name}: {cause}")))?;
        let origin = Some(Origin::Read(whole(file)).into());
        Ok(Text { name: name.clone(), content, tier, origin })
    };
    files_in(&call.argument(argument))?.iter().map(read).collect()
}

fn is_yaml(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| ["yaml", "yml"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}
