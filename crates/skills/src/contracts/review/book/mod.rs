//! The pack's terms, rules and law library, checked when the pack loads.

mod format;
mod rule;
mod scope;

use countersign_core::{Date, Decimal, Language, Type, Value, Wording};
use countersign_rules::{Expr, Problem};
use indexmap::IndexMap;
use serde_json::Value as Json;

pub(super) use self::format::{Basis, Edit, Group, Messages, Provision, Survey, Tables};
pub(super) use self::rule::{Rule, Source};
use self::scope::Scope;
pub(super) use self::scope::{Filter, Query};
use crate::contracts::pattern::{Fragments, Patterns};

/// What patterns call the things that code has read. Each is a fragment of one made-up word.
pub(super) const SLOTS: [&str; 6] = ["amount", "percent", "period", "times", "date", "party"];
const TYPES: [&str; 8] = ["labour", "sale", "service", "lease", "loan", "nda", "licence", "other"];

#[derive(Debug)]
pub(super) struct Book {
    /// Each side that a rule can name, and the roles that are on it.
    pub(super) sides: IndexMap<String, Vec<String>>,
    /// Words that stand for a party, and the role that each implies, if any.
    pub(super) party_words: Vec<(String, String)>,
    /// Words that may begin with the last character of a party's name, and so show that it is none.
    pub(super) not_parties: Vec<String>,
    pub(super) rates: Vec<Rate>,
    pub(super) tables: Tables<Patterns>,
    pub(super) terms: Vec<(String, Term)>,
    pub(super) key_dates: Vec<KeyDate>,
    pub(super) playbooks: Vec<Playbook>,
    pub(super) say: Messages,
}

/// The words before or after a percentage that make it a daily, monthly or yearly rate.
#[derive(Debug)]
pub(super) struct Rate {
    pub(super) times_a_year: Decimal,
    pub(super) before: Patterns,
    pub(super) after: Patterns,
}

#[derive(Debug)]
pub(super) enum Term {
    Formula(Expr),
    /// With nothing to read, it is whether the words are there.
    Found {
        query: Query,
        read: Option<Expr>,
    },
}

#[derive(Debug)]
pub(super) struct KeyDate {
    pub(super) what: Wording,
    pub(super) at: String,
    pub(super) date: Expr,
}

#[derive(Debug)]
pub(super) struct Playbook {
    /// With none, it is for every type.
    pub(super) types: Vec<String>,
    pub(super) terms: Vec<(String, Term)>,
    /// Each rule, in a version for each side that it names.
    pub(super) rules: Vec<Vec<Rule>>,
}

impl Book {
    /// `source` holds `common`, `playbooks` by name, and `law`, the text of the library.
    pub(super) fn compile(source: &Value) -> Result<Self, String> {
        let within = |file: &str, cause: &dyn ToString| format!("in `{file}`, {}", cause.to_string());
        let common: format::Common =
            source.field("common").parse().map_err(|cause| within("common", &cause))?;
        let library = library(source.field("law").as_text().unwrap_or_default())?;
        let (mut book, scope) = Self::common(common, library).map_err(|cause| within("common", &cause))?;
        let mut ids = Vec::new();
        for (name, file) in source.field("playbooks").as_record().into_iter().flatten() {
            let file = file.parse().map_err(|cause| within(name, &cause))?;
            let playbook = Playbook::compile(file, scope.clone()).map_err(|cause| within(name, &cause))?;
            for rule in playbook.rules.iter().filter_map(|versions| versions.first()) {
                if ids.contains(&rule.id) {
                    return Err(within(name, &format!("another rule is called `{}` too", rule.id)));
                }
                ids.push(rule.id.clone());
            }
            book.playbooks.push(playbook);
        }
        Ok(book)
    }

    fn common(file: format::Common, library: Vec<Provision>) -> Result<(Self, Scope), String> {
        let slots = SLOTS.iter().map(|slot| ((*slot).to_owned(), format!("x{slot}")));
        let fragments = Fragments::new(&slots.chain(file.fragments).collect())?;
        let roles = file.sides.values().flatten().map(|role| (role.clone(), vec![role.clone()]));
        let sides: IndexMap<_, _> = roles.chain(file.sides.clone()).collect();
        let mut scope = Scope::new(fragments, sides.keys(), library);
        let terms = scope.terms(file.terms)?;
        for (name, of_type) in [("signed", Type::Date), ("prc", Type::Boolean)] {
            scope.expression(name, Some(&of_type))?;
        }
        scope.add_references();
        let rate = |rate: format::Rate| {
            let (before, after) = (scope.patterns(&rate.before)?, scope.patterns(&rate.after)?);
            Ok(Rate { times_a_year: rate.times_a_year, before, after })
        };
        let key_date = |format::KeyDate { what, at, date }| {
            let date = scope.expression(date.as_ref().unwrap_or(&at), Some(&Type::Date))?;
            Ok(KeyDate { what, at: scope.found_term(at)?, date })
        };
        let party_words = (file.party_words.into_iter())
            .flat_map(|(role, words)| words.into_iter().map(move |word| (word, role.clone())));
        let book = Self {
            sides,
            party_words: party_words.collect(),
            not_parties: file.not_parties,
            rates: file.rates.into_iter().map(rate).collect::<Result<_, String>>()?,
            tables: Tables {
                quantity: scope.patterns(&file.tables.quantity)?,
                unit_price: scope.patterns(&file.tables.unit_price)?,
                amount: scope.patterns(&file.tables.amount)?,
                total: scope.patterns(&file.tables.total)?,
            },
            terms,
            key_dates: file.key_dates.into_iter().map(key_date).collect::<Result<_, String>>()?,
            playbooks: Vec::new(),
            say: file.wording,
        };
        Ok((book, scope))
    }
}

impl Playbook {
    fn compile(file: format::Playbook, mut scope: Scope) -> Result<Self, String> {
        if let Some(unknown) = file.types.iter().find(|name| !TYPES.contains(&name.as_str())) {
            return Err(explain(Problem::unknown(&(0..0), "type", unknown, TYPES)));
        }
        let terms = scope.terms(file.terms)?;
        scope.add_hit();
        let rule = |entry: format::Entry| {
            let id = entry.get("id").and_then(Json::as_str).unwrap_or_default().to_owned();
            Rule::versions(entry, &scope).map_err(|cause| format!("rule `{id}`: {cause}"))
        };
        Ok(Self {
            types: file.types,
            terms,
            rules: file.rules.into_iter().map(rule).collect::<Result<_, _>>()?,
        })
    }
}

impl Provision {
    pub(super) fn name(&self) -> Wording {
        bilingual(&self.title)
    }

    pub(super) fn is_in_force(&self, date: Date) -> bool {
        (self.from.unwrap_or(Date::MIN)..=self.until.unwrap_or(Date::MAX)).contains(&date)
    }

    pub(super) fn to_value(&self, language: Language) -> Value {
        Value::record([("id", self.id.as_str().into()), ("title", self.name().get(language).into())])
    }
}

/// A title in Chinese and then in English, with ` | ` between; or one for both.
pub(crate) fn bilingual(title: &str) -> Wording {
    title.split_once(" | ").map_or_else(|| title.into(), |(zh, en)| Wording::new(en, zh))
}

fn library(text: &str) -> Result<Vec<Provision>, String> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let read = |(number, line): (u32, &str)| {
        serde_json::from_str(line).map_err(|cause| format!("in the law library, line {number}: {cause}"))
    };
    lines.map(read).collect()
}

fn explain(Problem { message, help, .. }: Problem) -> String {
    help.map_or_else(|| message.clone(), |help| format!("{message} ({help})"))
}
