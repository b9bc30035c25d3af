//! The review's data files, as they are written. `docs/playbooks.md` explains each key.

use countersign_core::{Date, Severity, Wording};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value as Json};

pub(super) type Entry = Map<String, Json>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Common {
    pub(super) sides: IndexMap<String, Vec<String>>,
    pub(super) party_words: IndexMap<String, Vec<String>>,
    pub(super) not_parties: Vec<String>,
    pub(super) fragments: IndexMap<String, String>,
    pub(super) rates: Vec<Rate>,
    pub(super) tables: Tables<String>,
    pub(super) terms: Entry,
    pub(super) key_dates: Vec<KeyDate>,
    pub(super) wording: Messages,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rate {
    pub(super) times_a_year: countersign_core::Decimal,
    pub(super) before: String,
    pub(super) after: String,
}

/// The headings of a price table's columns, and the label of its last row.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct Tables<P> {
    pub(in super::super) quantity: P,
    pub(in super::super) unit_price: P,
    pub(in super::super) amount: P,
    pub(in super::super) total: P,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KeyDate {
    pub(super) what: Wording,
    pub(super) at: String,
    pub(super) date: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Playbook {
    #[serde(default)]
    pub(super) types: Vec<String>,
    #[serde(default)]
    pub(super) terms: Entry,
    pub(super) rules: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Term {
    pub(super) find: String,
    pub(super) read: Option<String>,
    pub(super) unless: Option<String>,
    pub(super) near: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub(super) id: String,
    pub(super) title: Wording,
    #[serde(default)]
    pub(super) basis: Basis,
    #[serde(default)]
    pub(super) severity: Severity,
    #[serde(default)]
    pub(super) law: Vec<String>,
    pub(super) applies: Option<String>,
    pub(super) find: Option<String>,
    pub(super) category: Option<String>,
    pub(super) at: Option<String>,
    pub(super) each: Option<Survey>,
    pub(super) lacks: Option<String>,
    pub(super) unless: Option<String>,
    pub(super) near: Option<String>,
    pub(super) unless_near: Option<String>,
    pub(super) after: Option<String>,
    pub(super) about: Option<String>,
    #[serde(default)]
    pub(super) group: Group,
    #[serde(default)]
    pub(super) last_resort: bool,
    pub(super) when: Option<String>,
    pub(super) favours: Option<String>,
    #[serde(default)]
    pub(super) also: Vec<String>,
    pub(super) reason: Wording,
    pub(super) reason_if_pass: Option<Wording>,
    pub(super) preferred: Option<Wording>,
    pub(super) fallback: Option<Wording>,
    pub(super) refused: Option<Wording>,
    pub(super) note: Option<Wording>,
    pub(super) edit: Option<Edit>,
    pub(super) to: Option<Wording>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in super::super) enum Basis {
    Law,
    #[default]
    Playbook,
    Drafting,
}

/// What code can look for with no pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in super::super) enum Survey {
    RestatedNumber,
    ImpossibleDate,
    Blank,
    BrokenReference,
    UnattachedAnnex,
    TableLine,
    TableTotal,
    PartyName,
    HiddenText,
    Instruction,
    UntrackedEdit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in super::super) enum Group {
    /// A finding for each sentence at fault.
    #[default]
    Sentence,
    /// The hits of each article are added up and judged as one.
    Article,
    /// One finding for all the sentences at fault.
    Contract,
}

/// What a proposal replaces, or where it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in super::super) enum Edit {
    Amount,
    Percent,
    Period,
    Words,
    Sentence,
    Append,
    Add,
}

/// A line of the law library. Its other fields are for whoever searches it.
#[derive(Clone, Debug, Deserialize)]
pub(in super::super) struct Provision {
    pub(in super::super) id: String,
    /// In Chinese and then in English, with ` | ` between; or one for both.
    pub(in super::super) title: String,
    pub(in super::super) from: Option<Date>,
    pub(in super::super) until: Option<Date>,
}

macro_rules! messages {
    ($($name:ident),* $(,)?) => {
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(in super::super) struct Messages { $(pub(in super::super) $name: Wording),* }
    };
}

messages! {
    space, list_separator,
    not_found, no_term, covered, present, sound, irrelevant, other_law, other_side, failed_at, not_checked,
    no_side, no_role, unreadable, disputed, out_of_force, other_currency, no_prime_rate, no_minimum_wage,
    in_our_favour, more, preferred, fallback, refused, note_law, note_playbook, note_drafting, note_proposal,
    other_date,
}
