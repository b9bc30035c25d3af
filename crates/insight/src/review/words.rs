//! What things are called, and how values are written.

use std::collections::HashMap;

use countersign_core::{Data, Decimal, Language, Parameter, Record, Type, Value, Wording, numeral};
use countersign_pack::Pack;
use countersign_pack::review::{self, Format, Glossary};

use super::{Field, FieldKind, Term, Tone};

/// An amount with more decimals than this is a quotient.
const MOST_DECIMALS: u32 = 6;
const QUOTIENT_DECIMALS: u32 = 4;

/// By a map's name, and then by key.
pub type Maps = HashMap<String, HashMap<String, review::Term>>;

/// The maps of terms that a pack's reports use.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub own: Maps,
    pub built_in: Maps,
}

/// A pack's words in one language.
#[derive(Debug)]
pub struct Words<'a> {
    pub(super) pack: &'a Pack,
    pub(super) language: Language,
    vocabulary: &'a Vocabulary,
    /// What the review's expressions see. It is empty if there is no run.
    pub(super) scope: Record,
}

impl<'a> Words<'a> {
    pub fn new(pack: &'a Pack, vocabulary: &'a Vocabulary, language: Language) -> Self {
        Self { pack, language, vocabulary, scope: Record::new() }
    }

    /// The inputs that a person may give at the start.
    pub fn inputs(&self) -> Vec<Field> {
        let inputs = self.pack.inputs.iter().filter(|(name, _)| !self.pack.is_confirmation(name));
        let field = |(name, input): (&String, &countersign_pack::Input)| {
            self.field(name, &Parameter { of_type: input.of_type.clone(), required: input.required }, &[])
        };
        inputs.map(field).collect()
    }

    /// What an input, a role or a dotted path is called. Those of its owners that have a name come before it.
    pub fn title(&self, path: &str) -> String {
        let named = |name: &str| Some(self.say(&self.find(&self.pack.review.names, name)?.title));
        let (owners, last) = path.rsplit_once('.').unwrap_or(("", path));
        let position = last.parse::<usize>().is_ok();
        named(path).unwrap_or_else(|| {
            let owner = |name| named(name).or_else(|| position.then(|| plain(name)));
            let parts = owners.split('.').filter(|name| !name.is_empty()).filter_map(owner);
            parts.chain([named(last).unwrap_or_else(|| plain(last))]).collect::<Vec<_>>().join(" · ")
        })
    }

    /// What a label is called, if the pack has a word for it.
    pub fn title_of_label(&self, label: &str) -> Option<String> {
        self.label(&[], label).map(|term| term.title)
    }

    pub(super) fn format_of(&self, path: &str) -> Option<Format> {
        let format = |name| self.find(&self.pack.review.names, name)?.format;
        format(path).or_else(|| format(path.rsplit('.').next()?))
    }

    pub(super) fn say(&self, wording: &Wording) -> String {
        wording.get(self.language).into()
    }

    /// None for no words at all.
    pub(super) fn said(&self, wording: &Wording) -> Option<String> {
        Some(wording.get(self.language).trim()).filter(|words| !words.is_empty()).map(String::from)
    }

    pub(super) fn find(&self, glossaries: &[Glossary], name: &str) -> Option<review::Term> {
        let Vocabulary { own, built_in } = self.vocabulary;
        glossaries.iter().find_map(|glossary| match glossary {
            Glossary::Own(terms) => terms.get(name).cloned(),
            Glossary::Words(map) => own.get(map).or_else(|| built_in.get(map))?.get(name).cloned(),
            Glossary::Output(path) => {
                let listed = super::value_at(&self.scope, path)?;
                let found = listed.items().find(|it| it.field("id").as_text() == Some(name));
                let words = found.map_or_else(|| listed.field(name), |found| found.field("name"));
                Some(review::Term::new(self.text(&words)?.into(), ""))
            }
        })
    }

    /// A label, if `own` or the review knows it.
    pub(super) fn label(&self, own: &[Glossary], name: &str) -> Option<Term> {
        let found = self.find(own, name).or_else(|| self.find(&self.pack.review.labels, name));
        Some(self.term(name, &found?))
    }

    pub(super) fn built_in(&self, map: &str, name: &str) -> Term {
        let found = self.vocabulary.built_in.get(map).and_then(|terms| terms.get(name));
        found.map_or_else(|| untitled(name), |found| self.term(name, found))
    }

    fn term(&self, name: &str, term: &review::Term) -> Term {
        let tone = match term.tone {
            Some(review::Tone::Good) => Tone::Good,
            Some(review::Tone::Warn) => Tone::Warn,
            Some(review::Tone::Bad) => Tone::Bad,
            Some(review::Tone::Plain) | None => Tone::Plain,
        };
        Term { name: name.into(), title: self.say(&term.title), tone }
    }

    pub(super) fn field(&self, name: &str, asked: &Parameter, labels: &[Glossary]) -> Field {
        let input = self.pack.inputs.get(name).filter(|input| input.of_type == asked.of_type);
        let (single, many) =
            if let Type::List(item) = &asked.of_type { (&**item, true) } else { (&asked.of_type, false) };
        let kind = match single {
            _ if input.is_some_and(|input| input.from_run.is_some()) => FieldKind::Run,
            Type::Text => FieldKind::Text,
            Type::Number => FieldKind::Number,
            Type::Date => FieldKind::Date,
            Type::Boolean => FieldKind::Boolean,
            Type::Label(_) => FieldKind::Choice,
            Type::File => FieldKind::File,
            Type::Any | Type::List(_) | Type::Record(_) => FieldKind::Other,
        };
        let choices = if let Type::Label(choices) = single { &choices[..] } else { &[] };
        // One label can mean different things in two fields.
        let choice = |label: &String| {
            let found = self.label(&[], &format!("{name}.{label}")).or_else(|| self.label(labels, label));
            found.map_or_else(|| untitled(label), |term| Term { name: label.clone(), ..term })
        };
        Field {
            name: name.into(),
            title: self.title(name),
            about: input.and_then(|input| self.said(&input.about)),
            kind,
            many,
            required: asked.required,
            choices: choices.iter().map(choice).collect(),
        }
    }

    /// A single value, a wording or a model's prose, exactly.
    pub(super) fn text(&self, value: &Value) -> Option<String> {
        match value.as_record() {
            Some(fields) if fields.keys().eq(Language::ALL.map(Language::code)) => {
                value.field(self.language.code()).to_text()
            }
            Some(fields) if fields.keys().eq(["text", "parts"]) => value.field("text").to_text(),
            _ => value.to_text(),
        }
    }

    /// A value for the eye, and its tone.
    pub(super) fn show(&self, value: &Value, format: Option<Format>, labels: &[Glossary]) -> (String, Tone) {
        let words = match &value.data {
            Data::Unknown(_) => "—".into(),
            Data::Number(number) => written(*number, format.unwrap_or(Format::Amount)),
            Data::Boolean(boolean) => self.built_in("screen", &boolean.to_string()).title,
            Data::List(items) => {
                let is_prose = items.iter().any(|item| item.field("parts").as_list().is_some());
                let separator = if self.language == Language::Zh { "；" } else { "; " };
                let items = items.iter().filter(|item| item.as_list().is_none());
                let shown: Vec<_> = items.map(|item| self.show(item, format, labels).0).collect();
                shown.join(if is_prose { "\n" } else { separator })
            }
            _ => match value.as_text().and_then(|name| self.label(labels, name)) {
                Some(Term { title, tone, .. }) => return (title, tone),
                None => self.text(value).unwrap_or_default(),
            },
        };
        (words, Tone::Plain)
    }
}

pub(super) fn written(number: Decimal, format: Format) -> String {
    match format {
        Format::Amount if number.scale() <= MOST_DECIMALS => numeral::format(number, Some(number.scale())),
        Format::Amount if number.normalize().scale() <= MOST_DECIMALS => numeral::format(number, None),
        Format::Amount => numeral::format(number, Some(QUOTIENT_DECIMALS)),
        Format::Times => numeral::format(number, Some(2)),
        Format::Percent => numeral::percent(number, 2).unwrap_or_else(|| number.to_string()),
        Format::Text => number.to_string(),
    }
}

pub(super) fn untitled(name: &str) -> Term {
    Term { name: name.into(), title: plain(name), tone: Tone::Plain }
}

/// `net_profit` as "Net profit".
fn plain(name: &str) -> String {
    let spaced = name.trim_start_matches('_').replace('_', " ");
    let mut letters = spaced.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
