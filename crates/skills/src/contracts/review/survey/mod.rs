//! What code looks for with no pattern.

mod names;
mod tables;

use std::collections::HashSet;
use std::sync::LazyLock;

use countersign_documents::{ClauseKind, Target};
use regex::Regex;

use super::book::Survey;
use super::quantity::{Measure, Quantity, regex};
use super::search::Hit;
use super::text::{Statement, Text};
use crate::contracts::contract::Passage;

const EMPTY_BOXES: [char; 2] = ['□', '☐'];
const TICKS: [char; 6] = ['☑', '☒', '■', '√', '✓', '✔'];

static BLANK: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?:^|[^_＿])[ \u{3000}]*[_＿]{2,}[ \u{3000}]*(?:$|[^_＿\x21-\x7e\p{Han}]|[.,;%)]|[年月日元个天份种项])",
        r"|[\p{Han}：][_＿]{2,}[\p{Han}]|[A-Za-z$] ?_{3,} [a-z]",
        r"|\{\{[^}]*\}\}|[\[【][ \u{3000}●•·_]*[\]】]|\[(?i:insert|tbd|tbc|to be|date|name|amount)[^\]]*\]",
        r"|[ \u{3000}]{2,}[年月日元％%][ \u{3000}，。；（]|第[ \u{3000}]+[种项]|[Xx×]{2,}[年月日元]|【待[定填补][^】]*】",
    ))
});

impl Text<'_> {
    pub(super) fn survey(&self, survey: Survey) -> Vec<Hit> {
        match survey {
            Survey::RestatedNumber => self.quantities(|quantity, hit| {
                hit.values.insert("expected".into(), quantity.in_words?.number()?.into());
                hit.values.insert("stated".into(), quantity.measure.number()?.into());
                Some(())
            }),
            Survey::ImpossibleDate => {
                self.quantities(|it, _| (it.measure == Measure::NoSuchDate).then_some(()))
            }
            Survey::Blank => self.blanks(),
            Survey::BrokenReference => self.references(&Target::Broken),
            Survey::UnattachedAnnex => self.references(&Target::Unattached),
            Survey::TableLine => self.price_tables().flat_map(|table| table.lines(self)).collect(),
            Survey::TableTotal => self.price_tables().filter_map(|table| table.total(self)).collect(),
            Survey::PartyName => self.misnamed_parties(),
            Survey::HiddenText => self.reported("hidden"),
            Survey::Instruction => self.reported("instructions"),
        }
    }

    /// A hit on the statement around some words.
    fn around(&self, words: Passage) -> Option<Hit> {
        let statement = self.statement_at(&words)?;
        let mut hit =
            Hit { passage: Some(statement.passage.clone()), article: statement.article, ..Hit::default() };
        hit.set("words", self.contract.quote(&words), words);
        Some(hit)
    }

    fn quantities(&self, describe: impl Fn(&Quantity, &mut Hit) -> Option<()>) -> Vec<Hit> {
        let mut hits = Vec::new();
        for statement in &self.statements {
            for quantity in statement.slots.iter().filter_map(|slot| slot.quantity.as_ref()) {
                let hit = self.around(statement.passage.part(quantity.range.clone()));
                hits.extend(hit.and_then(|mut hit| describe(quantity, &mut hit).map(|()| hit)));
            }
        }
        hits
    }

    /// Lines to sign on are not blanks, nor is a box in a clause where another is ticked.
    fn blanks(&self) -> Vec<Hit> {
        let text = |statement: &Statement| self.contract.text(&statement.passage);
        let ticked: HashSet<usize> =
            self.statements.iter().filter(|it| text(it).contains(TICKS)).map(|it| it.article).collect();
        let is_blank = |statement: &&Statement| {
            let kind = self.contract.outline.clauses.get(statement.article).map(|clause| clause.kind);
            let is_unchosen = text(statement).contains(EMPTY_BOXES) && !ticked.contains(&statement.article);
            let has_words = text(statement).contains(char::is_alphabetic);
            kind != Some(ClauseKind::Signatures)
                && has_words
                && (is_unchosen || BLANK.is_match(text(statement)))
        };
        self.statements.iter().filter(is_blank).map(|statement| self.whole(statement)).collect()
    }

    /// The first reference to each.
    fn references(&self, target: &Target) -> Vec<Hit> {
        let mut seen = HashSet::new();
        let references = self.contract.outline.references.iter();
        let first = references.filter(|it| it.target == *target && seen.insert(&it.key));
        first
            .filter_map(|it| self.around(Passage { paragraph: it.paragraph, range: it.range.clone() }))
            .collect()
    }

    fn reported(&self, list: &str) -> Vec<Hit> {
        let hit = |item: countersign_core::Value| {
            let values = [("words".to_owned(), item.field("quote"))].into();
            Hit {
                passage: self.contract.locate(&item.field("quote")),
                shown: Some(item),
                values,
                ..Hit::default()
            }
        };
        self.reading.field(list).items().map(hit).collect()
    }
}
