//! The chart of accounts, compiled: every word that the tools know comes from here.

mod atoms;
mod format;
mod label;
mod phrase;
mod role;
mod say;
mod script;
mod spelling;
mod vocabulary;

use std::str::FromStr;

use countersign_core::{Decimal, Value, Wording};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;

use self::format::{Entry, FigureEntry, Headings, Lines, Listing};
pub(crate) use self::label::{Label, Prefix};
use self::phrase::{Fragments, Phrases};
pub(crate) use self::role::{Figure, Kind, Role, Side, Year};
use self::say::Sentences;
pub(crate) use self::say::{fill, join};
use self::script::Script;
pub(crate) use self::script::is_chinese;
use self::vocabulary::Vocabulary;
pub(crate) use self::vocabulary::{Mark, Token, Word};

/// Amounts times units must stay within a decimal's 28 digits.
pub(crate) const LARGEST_UNIT: u32 = 1_000_000_000;

#[derive(Debug)]
pub(crate) struct Chart {
    /// The accounts in the chart's order, then the landmarks.
    accounts: Vec<Account>,
    pub(crate) figures: Vec<(Figure, FigureEntry)>,
    pub(crate) lines: LineWords,
    pub(crate) say: Sentences,
    /// The month in which a year ends, where no date says.
    pub(crate) year_end_month: i8,
    /// What to add to a year of three digits.
    pub(crate) era_offset: i32,
    /// A file with no more pages or sheets than this may hold statements without titles.
    pub(crate) brief_pages: usize,
    /// A statement in such a file, with no more lines than this, may leave lines out.
    pub(crate) short_lines: usize,
    pub(crate) script: Script,
    pub(crate) spelling: spelling::Spelling,
    vocabulary: Vocabulary,
    prefixes: Vec<(String, Prefix)>,
}

#[derive(Debug)]
pub(crate) struct Account {
    pub(crate) id: String,
    /// A landmark has none: it helps to read a statement and is not reported.
    pub(crate) name: Option<Wording>,
    pub(crate) kind: Kind,
    /// Where to look if its own statement does not have it.
    pub(crate) also_in: Option<Kind>,
    pub(crate) role: Option<Role>,
    /// The total that it is a part of.
    pub(crate) under: Option<Role>,
    pub(crate) is_cost: bool,
    labels: Phrases,
    otherwise: Phrases,
    headings: Phrases,
    unless: Fragments,
}

/// An account that a label may stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match<'a> {
    pub(crate) account: &'a Account,
    /// It is one of the account's `otherwise` labels.
    pub(crate) second_choice: bool,
}

#[derive(Debug)]
pub(crate) struct LineWords {
    pub(crate) bare_totals: Phrases,
    pub(crate) totals: Phrases,
    pub(crate) details: Phrases,
    pub(crate) contras: Phrases,
    pub(crate) deductions: Phrases,
    pub(crate) liabilities: Phrases,
    pub(crate) mezzanine: Phrases,
    pub(crate) discontinued: Phrases,
    pub(crate) revenues: Phrases,
    pub(crate) losses: Phrases,
}

impl Chart {
    /// The error names the key at fault.
    pub(crate) fn compile(chart: &Value) -> Result<Self, String> {
        Self::compile_parts(chart).map_err(|cause| format!("the chart of accounts: {cause}"))
    }

    fn compile_parts(chart: &Value) -> Result<Self, String> {
        let script = Script::new(&part::<String>(chart, "same_characters")?)?;
        let lines: Lines = part(chart, "lines")?;
        let prefixes =
            lines.prefixes.iter().flat_map(|(prefix, words)| words.iter().map(move |word| (word, prefix)));
        Ok(Self {
            accounts: accounts(chart, &script)?,
            figures: figures(chart)?,
            prefixes: prefixes.map(|(word, prefix)| (script.fold(word), *prefix)).collect(),
            lines: LineWords::compile(&lines, &script).map_err(|cause| format!("`lines`: {cause}"))?,
            say: part(chart, "wording")?,
            year_end_month: whole_number(chart, "year_end_month", 12)?,
            era_offset: whole_number(chart, "era_offset", 2000)?,
            brief_pages: whole_number(chart, "brief_pages", 1000)?,
            short_lines: whole_number(chart, "short_lines", 1000)?,
            vocabulary: vocabulary(&part(chart, "headings")?, &script)
                .map_err(|cause| format!("`headings`: {cause}"))?,
            script,
            spelling: spelling::Spelling::of(chart),
        })
    }

    /// The accounts that are reported, with their names.
    pub(crate) fn accounts(&self) -> impl Iterator<Item = (&Account, &Wording)> {
        self.accounts.iter().filter_map(|account| Some((account, account.name.as_ref()?)))
    }

    pub(crate) fn account(&self, role: Role) -> Option<&Account> {
        self.accounts.iter().find(|account| account.role == Some(role))
    }

    /// The accounts that a label may stand for, the best fit first.
    pub(crate) fn matches(&self, label: &Label, kind: Kind) -> Vec<Match<'_>> {
        let fit = |account: &Account| {
            let first = label.fit(&account.labels).map(|fit| (fit, false));
            first.or_else(|| label.fit(&account.otherwise).map(|fit| (fit, true)))
        };
        let mut found: Vec<_> =
            (self.accounts.iter().filter(|account| account.kind == kind || account.also_in == Some(kind)))
                .filter_map(|account| Some((fit(account)?, account)))
                .filter(|(_, account)| !label.mentions(&account.unless))
                .collect();
        found.sort_by_key(|((fit, _), _)| *fit);
        found.into_iter().map(|((_, second_choice), account)| Match { account, second_choice }).collect()
    }

    /// The total whose lines a heading opens.
    pub(crate) fn heading(&self, label: &Label, kind: Kind) -> Option<Role> {
        let opened =
            self.accounts.iter().filter(|account| account.kind == kind && label.is(&account.headings));
        // "Liabilities and stockholders' equity" also ends like a heading of equity.
        opened.filter_map(|account| account.role).min_by_key(|role| !role.is_mixed())
    }

    pub(crate) fn is_account(&self, text: &str) -> bool {
        let label = self.label(text);
        Kind::ALL.into_iter().any(|kind| !self.matches(&label, kind).is_empty())
    }

    pub(crate) fn tokens(&self, text: &str) -> Vec<Token> {
        self.vocabulary.tokens(text, &self.script)
    }

    pub(crate) fn may_open_heading(&self, text: &str) -> bool {
        self.vocabulary.may_open(text, &self.script)
    }

    pub(crate) fn statement_name(&self, kind: Kind) -> &Wording {
        match kind {
            Kind::BalanceSheet => &self.say.balance_sheet,
            Kind::Income => &self.say.income,
            Kind::CashFlow => &self.say.cash_flow,
        }
    }
}

fn part<T: DeserializeOwned>(chart: &Value, key: &str) -> Result<T, String> {
    let value = chart.field(key);
    if value.is_missing() {
        return Err(format!("`{key}` is missing"));
    }
    value.parse().map_err(|cause| format!("`{key}`: {cause}"))
}

fn whole_number<T: FromStr>(chart: &Value, key: &str, most: u32) -> Result<T, String> {
    let number = chart.field(key).as_number().filter(|number| (Decimal::ONE..=most.into()).contains(number));
    let number = number.and_then(|number| number.to_string().parse().ok());
    number.ok_or_else(|| format!("`{key}` must be a whole number from 1 to {most}"))
}

fn accounts(chart: &Value, script: &Script) -> Result<Vec<Account>, String> {
    let mut accounts = Vec::new();
    for key in ["accounts", "landmarks"] {
        let entries = chart.field(key);
        for id in entries.as_record().ok_or_else(|| format!("`{key}` must list entries by id"))?.keys() {
            let entry: Entry = part(&entries, id)?;
            if entry.name.is_some() != (key == "accounts") {
                return Err(format!("`{id}`: an account has a `name`, and a landmark has none"));
            }
            accounts.push(Account::compile(id, entry, script).map_err(|cause| format!("`{id}`: {cause}"))?);
        }
    }
    let is_absent = |role: &&Role| !accounts.iter().any(|account| account.role == Some(**role));
    match Role::ALL.iter().find(is_absent) {
        Some(role) => Err(format!("`{}` must be among the accounts or landmarks", role.id())),
        None => Ok(accounts),
    }
}

impl Account {
    fn compile(id: &str, entry: Entry, script: &Script) -> Result<Self, String> {
        if entry.under.is_some_and(|total| total.side().is_none()) {
            return Err("`under` must name a total of assets, of liabilities or of equity".into());
        }
        Ok(Self {
            id: id.into(),
            name: entry.name,
            kind: entry.statement,
            role: Role::ALL.iter().copied().find(|role| role.id() == id),
            also_in: entry.also_in,
            under: entry.under,
            is_cost: entry.cost,
            labels: Phrases::parse(&entry.labels, script)?,
            otherwise: Phrases::parse(&entry.otherwise, script)?,
            headings: Phrases::parse(&entry.headings, script)?,
            unless: Fragments::parse(&entry.unless, script)?,
        })
    }
}

fn figures(chart: &Value) -> Result<Vec<(Figure, FigureEntry)>, String> {
    let mut entries: IndexMap<String, FigureEntry> = part(chart, "figures")?;
    let entry = |figure: Figure| match entries.swap_remove(figure.name) {
        Some(entry) => Ok((figure, entry)),
        None => Err(format!("`figures` lacks `{}`", figure.name)),
    };
    Figure::ALL.into_iter().map(entry).collect()
}

impl LineWords {
    fn compile(lines: &Lines, script: &Script) -> Result<Self, String> {
        Ok(Self {
            bare_totals: Phrases::parse(&lines.bare_totals, script)?,
            totals: Phrases::parse(&lines.totals, script)?,
            details: Phrases::parse(&lines.details, script)?,
            contras: Phrases::parse(&lines.contras, script)?,
            deductions: Phrases::parse(&lines.deductions, script)?,
            liabilities: Phrases::parse(&lines.liabilities, script)?,
            mezzanine: Phrases::parse(&lines.mezzanine, script)?,
            discontinued: Phrases::parse(&lines.discontinued, script)?,
            revenues: Phrases::parse(&lines.revenues, script)?,
            losses: Phrases::parse(&lines.losses, script)?,
        })
    }
}

fn vocabulary(headings: &Headings, script: &Script) -> Result<Vocabulary, String> {
    type Meaning = fn(&str) -> Option<Word>;
    fn unit(key: &str) -> Option<Decimal> {
        key.parse::<u32>().ok().filter(|unit| (1..=LARGEST_UNIT).contains(unit)).map(Decimal::from)
    }
    fn month(key: &str) -> Option<i8> {
        key.parse().ok().filter(|month| (1..=12).contains(month))
    }
    let listings: [(&str, &Listing, Meaning); 8] = [
        ("units", &headings.units, |key| unit(key).map(Word::Unit)),
        ("multiples", &headings.multiples, |key| unit(key).map(Word::Multiple)),
        ("currencies", &headings.currencies, |key| Some(Word::Currency(key.into()))),
        ("likely_currencies", &headings.likely_currencies, |key| Some(Word::LikelyCurrency(key.into()))),
        ("months", &headings.months, |key| month(key).map(Word::Month)),
        ("lengths", &headings.lengths, |key| month(key).map(Word::Length)),
        ("ends_in", &headings.ends_in, |key| month(key).map(Word::EndsIn)),
        ("numerals", &headings.numerals, |key| key.parse().ok().map(Word::Numeral)),
    ];
    let mut vocabulary = Vocabulary::default();
    for (name, listing, meaning) in listings {
        for (key, phrases) in listing {
            let word = meaning(key).ok_or_else(|| format!("`{key}` is out of range for `{name}`"))?;
            vocabulary.add(phrases, &word, script)?;
        }
    }
    for (kind, phrases) in &headings.titles {
        vocabulary.add(phrases, &Word::Title(*kind), script)?;
    }
    for (mark, phrases) in &headings.words {
        vocabulary.add(phrases, &Word::Mark(*mark), script)?;
    }
    Ok(vocabulary)
}
