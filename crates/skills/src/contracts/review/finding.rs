//! A fault put into words: for the lawyer, for the other side, and as a change to the text.

use std::cmp::Reverse;
use std::collections::HashMap;

use countersign_core::{Digest, Language, Record, Severity, Type, Value, Wording};
use countersign_rules::Template;
use indexmap::IndexSet;

use super::book::{Basis, Edit, Rule};
use super::search::Hit;
use super::terms::{Review, Terms};
use crate::contracts::contract::{Contract, Passage};
use crate::statements::{fill, join};

/// Further places beyond this many are only counted.
const MOST_QUOTES: usize = 30;
const ID_DIGITS: usize = 8;
/// The rule of a model's finding that is about none of the playbook's.
pub(crate) const FREE_RULE: &str = "model";

pub(super) struct Finding<'a> {
    rule: &'a Rule,
    hit: Hit,
    scope: Record,
    also: IndexSet<Passage>,
    pub(super) severity: Severity,
    /// A clause in our favour is pointed out, but not given away.
    is_in_our_favour: bool,
}

pub(crate) fn of_type() -> Type {
    let texts = |names: &[&str]| Type::record(names.iter().map(|name| (*name, Type::Text)));
    Type::record([
        ("id", Type::Text),
        ("rule", Type::Text),
        ("severity", Type::label(["low", "medium", "high"])),
        ("basis", Type::label(["law", "playbook", "drafting"])),
        ("clause", Type::Text),
        ("quote", Type::Text),
        ("also", Type::list(texts(&["clause", "quote"]))),
        ("title", Type::Text),
        ("reason", Type::Text),
        ("law", Type::list(texts(&["id", "title"]))),
        ("fallback", Type::Text),
        ("note", Type::Text),
        ("edit", texts(&["old", "new"])),
        ("by", Type::label(["code", "model"])),
        ("decision", Type::label(["open", "accepted", "dismissed"])),
        ("decided_by", Type::Text),
        ("decision_reason", Type::Text),
        ("carried", Type::Boolean),
    ])
}

/// Two findings of one rule on the same words are told apart by their order.
pub(super) fn values(findings: &[Finding], review: &Review, language: Language) -> Value {
    let mut seen = HashMap::new();
    Value::list(findings.iter().map(|finding| {
        let id = finding.id(review.text.contract);
        let count = seen.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1u32);
        finding.to_value(if *count > 1 { format!("{id}-{count}") } else { id }, review, language)
    }))
}

impl<'a> Finding<'a> {
    pub(super) fn paragraph(&self) -> Option<usize> {
        self.hit.passage.as_ref().map(|passage| passage.paragraph)
    }

    pub(super) fn new(rule: &'a Rule, hit: Hit, terms: &Terms, review: &Review) -> Self {
        let scope = terms.with(&hit);
        let named =
            rule.also.iter().chain(&rule.after).filter_map(|term| terms.hits.get(term)?.passage.clone());
        let also = named.chain(hit.also.clone()).filter(|passage| Some(passage) != hit.passage.as_ref());
        let is_in_our_favour =
            rule.favours.as_ref().is_some_and(|it| it.evaluate(&scope).as_boolean() == Some(true));
        // A void clause is no advantage.
        let severity =
            if is_in_our_favour && rule.basis != Basis::Law { Severity::Low } else { rule.severity };
        let also = also.filter(|passage| !review.text.contract.text(passage).is_empty()).collect();
        Self { rule, hit, scope, also, severity, is_in_our_favour }
    }

    /// The gravest first, then in the order of the contract, with missing clauses last.
    pub(super) fn rank(&self) -> (Reverse<Severity>, (usize, usize)) {
        (Reverse(self.severity), self.hit.place().unwrap_or((usize::MAX, 0)))
    }

    /// For the rule's check.
    pub(super) fn summary(&self, review: &Review) -> Wording {
        let (clause, reason) = (self.clause(review.text.contract), self.rule.reason.fill(&self.scope));
        let at = fill(
            &review.text.book.say.failed_at,
            &[("clause", &clause.as_str().into()), ("reason", &reason)],
        );
        if clause.is_empty() { reason } else { at }
    }

    fn clause(&self, contract: &Contract) -> String {
        let cited = || Some(contract.citation(self.hit.passage.as_ref()?.paragraph));
        self.hit
            .shown
            .as_ref()
            .and_then(|shown| shown.field("clause").to_text())
            .or_else(cited)
            .unwrap_or_default()
    }

    fn quote(&self, contract: &Contract) -> Option<Value> {
        let shown = self.hit.shown.as_ref().map(|shown| shown.field("quote"));
        shown.or_else(|| Some(contract.quote(self.hit.passage.as_ref()?)))
    }

    /// It rests on the words of the clause, whatever its number, and of the other places quoted.
    fn id(&self, contract: &Contract) -> String {
        let own = self.hit.passage.as_ref().and_then(|it| contract.outline.clause_of(it.paragraph));
        let paragraphs =
            own.and_then(|clause| contract.outline.clauses.get(clause)).map(|it| it.paragraphs.clone());
        let sentences = contract.sentences_in(paragraphs.unwrap_or_default()).iter().map(|it| &it.passage);
        let passages = self.hit.passage.iter().chain(sentences).chain(&self.also);
        let words: Vec<_> = passages.map(|passage| without_number(contract, passage)).collect();
        let shown = self.hit.shown.as_ref().and_then(|shown| shown.field("quote").to_text());
        format!("{}-{}", self.rule.id, short_digest(Digest::of_json(&(words, shown))))
    }

    fn to_value(&self, id: String, review: &Review, language: Language) -> Value {
        let (rule, contract) = (self.rule, review.text.contract);
        let or_missing = |name, value: Option<Value>| (name, value.unwrap_or_else(|| Value::missing(name)));
        let place = |it: &Passage| {
            Value::record([("clause", contract.citation(it.paragraph).into()), ("quote", contract.quote(it))])
        };
        let law = rule.law.iter().filter(|it| self.is_citable(review) && it.is_in_force(review.today));
        let is_ours_to_raise = !self.is_in_our_favour || rule.basis == Basis::Law;
        let note = self.note(review).filter(|_| is_ours_to_raise);
        let severity = match self.severity {
            Severity::Low => "low",
            Severity::Medium => "medium",
            Severity::High => "high",
        };
        let basis = match rule.basis {
            Basis::Law => "law",
            Basis::Playbook => "playbook",
            Basis::Drafting => "drafting",
        };
        Value::record([
            ("id", id.into()),
            ("rule", rule.id.as_str().into()),
            ("severity", severity.into()),
            ("basis", basis.into()),
            ("clause", self.clause(contract).into()),
            or_missing("quote", self.quote(contract)),
            ("also", Value::list(self.also.iter().take(MOST_QUOTES).map(place))),
            ("title", rule.title.get(language).into()),
            ("reason", self.reason(review).get(language).into()),
            ("law", Value::list(law.map(|provision| provision.to_value(language)))),
            or_missing("fallback", self.positions(review).map(|it| it.get(language).into())),
            or_missing("note", note.map(|note| note.get(contract.language).into())),
            or_missing("edit", self.edit(contract).filter(|_| is_ours_to_raise)),
            ("by", "code".into()),
            ("decision", "open".into()),
            or_missing("decided_by", None),
            or_missing("decision_reason", None),
            ("carried", false.into()),
        ])
    }

    /// The library is PRC law, which says nothing about a contract under another.
    fn is_citable(&self, review: &Review) -> bool {
        review.common.values.get("prc").and_then(Value::as_boolean) == Some(true)
    }

    fn reason(&self, review: &Review) -> Wording {
        let say = &review.text.book.say;
        let unquoted = self.also.len().saturating_sub(MOST_QUOTES);
        let parts = [
            Some(self.rule.reason.fill(&self.scope)),
            self.is_in_our_favour.then(|| say.in_our_favour.clone()),
            (unquoted > 0).then(|| fill(&say.more, &[("count", &unquoted.to_string().into())])),
        ];
        join(&parts.into_iter().flatten().collect::<Vec<_>>(), &say.space)
    }

    pub(super) fn positions(&self, review: &Review) -> Option<Wording> {
        let (rule, say) = (self.rule, &review.text.book.say);
        let position = |(label, text): (&Wording, &Option<Template>)| {
            Some(fill(label, &[("position", &text.as_ref()?.fill(&self.scope))]))
        };
        let all = [
            (&say.preferred, &rule.preferred),
            (&say.fallback, &rule.fallback),
            (&say.refused, &rule.refused),
        ];
        let positions: Vec<_> = all.into_iter().filter_map(position).collect();
        (!positions.is_empty() && !self.is_in_our_favour).then(|| join(&positions, &say.space))
    }

    /// It is made of the title, the law and the preferred position: never of the reason or a fallback.
    pub(super) fn note(&self, review: &Review) -> Option<Wording> {
        let (rule, say) = (self.rule, &review.text.book.say);
        if let Some(note) = &rule.note {
            return Some(note.fill(&self.scope));
        }
        let preferred = rule.preferred.as_ref().map(|preferred| preferred.fill(&self.scope));
        let opening = match rule.basis {
            Basis::Law => &say.note_law,
            Basis::Drafting => &say.note_drafting,
            Basis::Playbook => preferred.as_ref().map(|_| &say.note_playbook)?,
        };
        let law: Vec<_> =
            rule.law.iter().filter(|it| it.is_in_force(review.today)).map(|it| it.name()).collect();
        let opening = fill(opening, &[("title", &rule.title), ("law", &join(&law, &say.list_separator))]);
        let proposal = preferred.map(|position| fill(&say.note_proposal, &[("position", &position)]));
        Some(join(&[opening].into_iter().chain(proposal).collect::<Vec<_>>(), &say.space))
    }

    /// None if the words to replace are not there, or the new ones would have a gap.
    fn edit(&self, contract: &Contract) -> Option<Value> {
        let (edit, template) = self.rule.edit.as_ref()?;
        can_fill(template, &self.scope).then_some(())?;
        let new = template.fill(&self.scope).get(contract.language).to_owned();
        let sentence = || Some(without_number(contract, self.hit.passage.as_ref()?));
        let part = |name| {
            let (whole, part) = (self.hit.passage.as_ref()?, self.hit.part(name)?);
            let (quote, old) = (contract.text(whole), contract.text(part));
            // Words that stand twice in the quote are replaced with all that comes before them.
            let before = quote.get(..part.range.start - whole.range.start)?;
            let before = if quote.find(old) == Some(before.len()) { "" } else { before };
            Some((format!("{before}{old}"), format!("{before}{new}")))
        };
        let (old, new) = match edit {
            Edit::Amount => part("amount")?,
            Edit::Percent => part("percent")?,
            Edit::Period => part("period")?,
            Edit::Words => part("words")?,
            Edit::Sentence => (sentence()?.to_owned(), new),
            Edit::Append => {
                let space = if contract.language == Language::En { " " } else { "" };
                (sentence()?.to_owned(), format!("{}{space}{new}", sentence()?))
            }
            Edit::Add => (String::new(), with_heading(&new)),
        };
        Some(Value::record([("old", old.into()), ("new", new.into())]))
    }
}

/// `Heading: text` as the two lines of a new clause.
fn with_heading(clause: &str) -> String {
    let parts = clause.split_once([':', '：']);
    parts.map_or_else(|| clause.to_owned(), |(heading, text)| format!("{heading}\n{}", text.trim_start()))
}

pub(crate) fn short_digest(digest: Digest) -> String {
    let digest = digest.to_string();
    digest.get(digest.len().saturating_sub(ID_DIGITS)..).unwrap_or_default().into()
}

pub(super) fn can_fill(template: &Template, scope: &Record) -> bool {
    let look_up = |path: &[String]| {
        let (first, rest) = path.split_first()?;
        Some(rest.iter().fold(scope.get(first)?.clone(), |value, name| value.field(name)))
    };
    template.paths().all(|path| look_up(path).is_some_and(|value| value.as_unknown().is_none()))
}

/// A passage less the typed number and title of the clause that it opens.
pub(crate) fn without_number<'c>(contract: &'c Contract, passage: &Passage) -> &'c str {
    let text = contract.text(passage);
    let clause =
        contract.outline.clause_of(passage.paragraph).and_then(|at| contract.outline.clauses.get(at));
    let Some(clause) =
        clause.filter(|it| it.paragraphs.start == passage.paragraph && passage.range.start == 0)
    else {
        return text;
    };
    let strip = |text: &'c str, opening: &str| {
        let rest = text.strip_prefix(opening).unwrap_or(text);
        rest.trim_start_matches(|c: char| c.is_whitespace() || ".．、:：".contains(c))
    };
    let numbered = strip(text, &clause.number);
    Some(strip(numbered, clause.title.as_deref().unwrap_or_default()))
        .filter(|it| !it.is_empty())
        .unwrap_or(numbered)
}
