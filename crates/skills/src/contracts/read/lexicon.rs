//! The pack's lexicon, compiled: every word that `contract.read` knows comes from here.

use countersign_core::{Language, Value, Wording};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::contracts::pattern::{Fragments, Patterns};

/// Declares a section of the lexicon whose every key holds patterns, one to a line.
macro_rules! section {
    ($(#[$doc:meta])* $name:ident, $written:ident { $($key:ident),* $(,)? } $(with $plain:ident: $plain_type:ty)?) => {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct $written { $($key: String,)* $($plain: $plain_type)? }

        $(#[$doc])*
        #[derive(Debug)]
        pub(super) struct $name { $(pub(super) $key: Patterns,)* $(pub(super) $plain: $plain_type)? }

        impl $written {
            fn compile(self, fragments: &Fragments) -> Result<$name, String> {
                Ok($name { $($key: lines(&self.$key, fragments)?,)* $($plain: self.$plain)? })
            }
        }
    };
}

section! {
    /// The evidence for one category of clause, in one language.
    Evidence, WrittenEvidence { says, suggests, headings, supports, doubts, never } with name: String
}
section! {
    /// A type of contract.
    Kind, WrittenKind { titles, words } with roles: Vec<String>
}
section! {
    /// What a party is to the other.
    Role, WrittenRole { called, does }
}
section! {
    /// How a contract opens.
    Opening, WrittenOpening {
        titles, before_titles, introductions, continuations, ends, designations, translations, label_fillers, short_for, not_parties, companies,
        name_joiners, party_joiners,
    }
}
section! {
    Laws, WrittenLaws { prc, other, made_under_prc }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Messages {
    pub(super) no_side: Wording,
    pub(super) unknown_side: Wording,
    pub(super) ambiguous_side: Wording,
    pub(super) no_parties: Wording,
    pub(super) list_separator: Wording,
    pub(super) coverage_title: Wording,
    pub(super) all_read: Wording,
    pub(super) pages_unread: Wording,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    fragments: IndexMap<String, String>,
    types: IndexMap<String, WrittenKind>,
    roles: IndexMap<String, WrittenRole>,
    opening: WrittenOpening,
    governing_law: WrittenLaws,
    addresses_reviewer: String,
    wording: Messages,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenClauses {
    #[serde(default)]
    fragments: IndexMap<String, String>,
    categories: IndexMap<String, WrittenEvidence>,
}

#[derive(Debug)]
pub(super) struct Lexicon {
    pub(super) kinds: IndexMap<String, Kind>,
    pub(super) roles: IndexMap<String, Role>,
    pub(super) opening: Opening,
    pub(super) laws: Laws,
    pub(super) addresses_reviewer: Patterns,
    pub(super) say: Messages,
    pub(super) categories: IndexMap<String, Category>,
}

/// Its evidence in each language that has any.
#[derive(Debug, Default)]
pub(super) struct Category(Vec<(Language, Evidence)>);

impl Category {
    pub(super) fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        self.0.iter().map(|(_, evidence)| evidence)
    }

    pub(super) fn name(&self) -> Wording {
        Wording::each(|language| {
            let own = self.0.iter().find(|(own, _)| *own == language).or(self.0.first());
            own.map(|(_, evidence)| evidence.name.clone()).unwrap_or_default()
        })
    }
}

impl Lexicon {
    /// `source` is a record of the tool's arguments `lexicon` and `clauses`. The error names the key at fault.
    pub(super) fn compile(source: &Value) -> Result<Self, String> {
        let mut categories = IndexMap::<String, Category>::new();
        for language in Language::ALL {
            let written = source.field("clauses").field(language.code());
            let in_file = |cause| format!("the lexicon of clauses `{}`: {cause}", language.code());
            for (id, evidence) in clauses(&written).map_err(in_file)? {
                categories.entry(id).or_default().0.push((language, evidence));
            }
        }
        Self::with(categories, &source.field("lexicon")).map_err(|cause| format!("the lexicon: {cause}"))
    }

    fn with(categories: IndexMap<String, Category>, written: &Value) -> Result<Self, String> {
        let written: Written = written.parse().map_err(|cause| cause.to_string())?;
        let fragments = Fragments::new(&written.fragments)?;
        let (kinds, roles) = (written.types, written.roles);
        if let Some(role) =
            kinds.values().flat_map(|kind| &kind.roles).find(|role| !roles.contains_key(*role))
        {
            return Err(format!("`{role}` is not among the `roles`"));
        }
        Ok(Self {
            kinds: each(kinds, |kind| kind.compile(&fragments))?,
            roles: each(roles, |role| role.compile(&fragments))?,
            opening: written.opening.compile(&fragments)?,
            laws: written.governing_law.compile(&fragments)?,
            addresses_reviewer: lines(&written.addresses_reviewer, &fragments)?,
            say: written.wording,
            categories,
        })
    }
}

fn clauses(written: &Value) -> Result<IndexMap<String, Evidence>, String> {
    if written.is_missing() {
        return Ok(IndexMap::new());
    }
    let written: WrittenClauses = written.parse().map_err(|cause| cause.to_string())?;
    let fragments = Fragments::new(&written.fragments)?;
    each(written.categories, |evidence| evidence.compile(&fragments))
}

fn each<W, C>(
    written: IndexMap<String, W>,
    compile: impl Fn(W) -> Result<C, String>,
) -> Result<IndexMap<String, C>, String> {
    let named = |(id, entry): (String, W)| {
        let compiled = compile(entry).map_err(|cause| format!("`{id}`: {cause}"))?;
        Ok((id, compiled))
    };
    written.into_iter().map(named).collect()
}

fn lines(text: &str, fragments: &Fragments) -> Result<Patterns, String> {
    fragments.patterns(text.lines().map(str::trim).filter(|line| !line.is_empty()))
}
