//! Makes findings of what models raise.

use std::collections::HashSet;

use countersign_core::{Digest, Origin, Value, Wording};

use super::answers::{self, Chosen, Raised};
use super::{Case, text};
use crate::contracts::review::{FREE_RULE, short_digest, without_number};
use crate::statements::{fill, join};

/// On a line that the deep tier examined, its findings take the place of the standard tier's grave ones. One that
/// it does not confirm is kept, and says so.
pub(super) fn gather(case: &Case, answers: &[Value]) -> Value {
    let (contract, examined) = (&case.contract, case.call.argument("examined"));
    let sent = case.call.argument("sifted").field("examined");
    let was_examined = |line: usize| {
        examined.as_unknown().is_none() && sent.items().any(|it| it.as_number() == Some(line.into()))
    };
    let deep = answers::raised(contract, std::slice::from_ref(&examined));
    let mut all: Vec<(Raised, bool)> = deep.iter().map(|it| (it.clone(), false)).collect();
    for raised in answers::raised(contract, answers) {
        let is_judged = raised.is_high() && was_examined(raised.at.line);
        let is_same = |it: &Raised| it.lines().any(|line| line == raised.at.line);
        if !(is_judged && deep.iter().any(is_same)) {
            all.push((raised, is_judged));
        }
    }
    let compared = answers::raised(contract, &[case.call.argument("compared")]);
    all.extend(compared.into_iter().map(|it| (it, false)));

    let mut seen = HashSet::new();
    all.retain(|(it, _)| {
        !repeats_code(case, it) && seen.insert((it.at.line, it.rule().unwrap_or_else(|| it.prose("title"))))
    });
    all.sort_by_key(|(it, _)| it.at.line);
    let (law, mut ids) = (law(&case.call.argument("law")), HashSet::new());
    Value::list(all.iter().map(|(raised, is_unconfirmed)| {
        let finding = Finding { case, raised, law: &law, is_unconfirmed: *is_unconfirmed };
        let id = finding.id();
        let numbered = (2..=all.len()).map(|number| format!("{id}-{number}"));
        let free = std::iter::once(id.clone()).chain(numbered).find(|id| ids.insert(id.clone()));
        finding.to_value(free.unwrap_or(id))
    }))
}

/// Whether code has a finding of the same rule on all the same lines, or about the whole contract.
pub(super) fn repeats_code(case: &Case, raised: &Raised) -> bool {
    let Some(rule) = raised.rule() else { return false };
    case.checking.field("findings").items().filter(|it| text(it, "rule") == rule).any(|finding| {
        let others: Vec<Value> = finding.field("also").items().collect();
        let places = std::iter::once(&finding).chain(&others);
        let mut lines = places.filter_map(|place| case.contract.lines_at(&place.field("quote")));
        finding.field("quote").is_missing() || lines.any(|lines| lines.contains(&raised.at.line))
    })
}

/// The tools that gave the passages of law, however deep in lists those stand. A precedent comes from another.
fn law(passages: &Value) -> HashSet<String> {
    let inner = passages.items().flat_map(|item| law(&item));
    inner.chain(tool_of(passages).map(str::to_owned)).collect()
}

fn tool_of(passage: &Value) -> Option<&str> {
    if let Origin::Retrieved { tool, .. } = passage.origin.as_deref()? { Some(tool) } else { None }
}

struct Finding<'a> {
    case: &'a Case,
    raised: &'a Raised,
    law: &'a HashSet<String>,
    is_unconfirmed: bool,
}

impl Finding<'_> {
    /// It rests on the words of the lines, whatever their numbers.
    fn id(&self) -> String {
        let contract = &self.case.contract;
        let sentences = self.raised.lines().filter_map(|line| contract.sentences.get(line));
        let clauses = sentences.clone().filter_map(|it| contract.outline.clauses.get(it.clause));
        let around = clauses.flat_map(|clause| contract.sentences_in(clause.paragraphs.clone()));
        let words: Vec<_> = sentences.chain(around).map(|it| without_number(contract, &it.passage)).collect();
        let rule = self.raised.rule().map(|rule| format!("-{rule}")).unwrap_or_default();
        format!("{FREE_RULE}{rule}-{}", short_digest(Digest::of_json(&words)))
    }

    fn to_value(&self, id: String) -> Value {
        let Self { case, raised, .. } = self;
        let (answer, language) = (&raised.answer, case.language);
        let cited: Vec<Value> = answer.field("cites").items().collect();
        let (law, precedents): (Vec<_>, Vec<_>) = cited.into_iter().partition(|it| self.is_law(it));
        let basis = match text(answer, "basis") {
            basis if basis == "law" && law.is_empty() => "playbook".into(),
            basis => basis,
        };
        let position = raised.rule().and_then(|rule| case.position(&rule));
        let position = position.unwrap_or_else(|| Value::missing("position"));
        let edit = self.edit();
        // The playbook's note on a limit of law cites it, which this finding may not.
        let note =
            Some(position.field("note")).filter(|it| !it.is_missing() && text(&position, "basis") == basis);
        let note = note
            .or_else(|| edit.as_ref().map(|_| case.settings.wording.note.get(case.contract.language).into()));
        let place = |it: &Chosen| {
            Value::record([
                ("clause", case.contract.line_citation(it.line).into()),
                ("quote", it.quote.clone()),
            ])
        };
        let provision = |it: &Value| {
            let fields = [("id", it.field("id")), ("title", name(it).get(language).into())];
            Value { origin: it.origin.clone(), ..Value::record(fields) }
        };
        let or_missing = |name, value: Option<Value>| (name, value.unwrap_or_else(|| Value::missing(name)));
        let finding = Value::record([
            ("id", id.into()),
            ("rule", raised.rule().unwrap_or_else(|| FREE_RULE.into()).into()),
            ("severity", if self.is_unconfirmed { "medium".into() } else { answer.field("severity") }),
            ("basis", basis.into()),
            ("clause", case.contract.line_citation(raised.at.line).into()),
            ("quote", raised.at.quote.clone()),
            ("also", Value::list(raised.also.iter().map(place))),
            ("title", raised.prose("title").into()),
            ("reason", self.reason(&precedents).get(language).into()),
            ("law", Value::list(law.iter().map(provision))),
            ("fallback", position.field("fallback")),
            or_missing("note", note),
            or_missing("edit", edit),
            ("by", "model".into()),
            ("decision", "open".into()),
            or_missing("decided_by", None),
            or_missing("decision_reason", None),
            ("carried", false.into()),
        ]);
        Value { origin: answer.origin.clone(), ..finding }
    }

    fn is_law(&self, value: &Value) -> bool {
        tool_of(value).is_some_and(|tool| self.law.contains(tool))
    }

    fn reason(&self, precedents: &[Value]) -> Wording {
        let say = &self.case.settings.wording;
        let titles = join(&precedents.iter().map(name).collect::<Vec<_>>(), &say.list_separator);
        let parts = [
            Some(self.raised.prose("reason").into()),
            (!precedents.is_empty()).then(|| fill(&say.precedents, &[("titles", &titles)])),
            self.is_unconfirmed.then(|| say.unconfirmed.clone()),
        ];
        join(&parts.into_iter().flatten().collect::<Vec<_>>(), &say.space)
    }

    /// It may reach the other side, so beside the model's words it can hold only the contract's and the law's.
    fn edit(&self) -> Option<Value> {
        let (contract, wording) = (&self.case.contract, self.raised.answer.field("wording"));
        let is_public = |part: Value| {
            matches!(part.origin.as_deref(), Some(Origin::Judged { .. } | Origin::Read(_)))
                || self.is_law(&part)
        };
        let old = without_number(contract, &contract.sentences.get(self.raised.at.line)?.passage);
        let new = self.raised.prose("wording");
        (!new.is_empty() && new != old && wording.field("parts").items().all(is_public))
            .then(|| Value::record([("old", old.into()), ("new", new.into())]))
    }
}

fn name(passage: &Value) -> Wording {
    let title = Some(text(passage, "title")).filter(|title| !title.is_empty());
    crate::contracts::review::bilingual(&title.unwrap_or_else(|| text(passage, "id")))
}
