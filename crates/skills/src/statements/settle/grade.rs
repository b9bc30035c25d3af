//! Whether an account or key figure can be relied on, and why.

use countersign_core::{UnknownKind, Value, Wording, numeral};

use super::Spread;
use super::parts::{Part, total};
use super::periods::{Choice, Obstacle};
use super::tie::{Outcome, Tie};
use crate::statements::analysis::{Analysis, Doubt, Found};
use crate::statements::chart::{Account, Figure, Kind, Role, Year, fill};
use crate::statements::read::scans::is_scanned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Confirmed,
    NeedsReview,
    Missing,
}

impl State {
    pub(crate) const ALL: [Self; 3] = [Self::Confirmed, Self::NeedsReview, Self::Missing];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::NeedsReview => "needs_review",
            Self::Missing => "missing",
        }
    }
}

#[derive(Debug)]
pub(super) struct Grade {
    pub(super) state: State,
    pub(super) reason: Wording,
    /// What was found, with its origin, even if it needs review.
    pub(super) value: Option<Value>,
    /// Being shown the right line could settle it.
    pub(super) wants_pointing: bool,
}

impl Grade {
    fn new(state: State, reason: &Wording, value: Option<Value>) -> Self {
        Self { state, reason: reason.clone(), value, wants_pointing: false }
    }

    /// The amount for others to compute with: unknown unless it is confirmed.
    pub(super) fn usable(&self) -> Value {
        match (self.state, &self.value) {
            (State::Confirmed, Some(value)) => value.clone(),
            (State::Missing, _) => Value::unknown(UnknownKind::Missing, self.reason.clone()),
            _ => Value::unknown(UnknownKind::Unsettled, self.reason.clone()),
        }
    }
}

impl Spread<'_> {
    pub(super) fn grade(&self, account: &Account, year: Year, ties: &[Tie]) -> Grade {
        let name = account.name.clone().unwrap_or_default();
        let figure = account.role.and_then(|role| Figure::of(role, year));
        let mut grade = match (
            figure.filter(|figure| self.entered(*figure).is_some()),
            self.choice(account.kind, year),
        ) {
            (Some(figure), _) => self.grade_entered(figure, ties),
            (None, Some(choice)) => self.grade_printed(account, choice, ties),
            (None, None) => self.grade_absent(account.kind, year),
        };
        if grade.state == State::Missing
            && let Some(choice) = account.also_in.and_then(|kind| self.choice(kind, year))
        {
            grade = self.grade_printed(account, choice, ties);
        }
        if figure.is_some() && grade.value.is_none() && self.is_unreadable(account, year) {
            grade = Grade::new(State::NeedsReview, &self.chart.say.unreadable, None);
        }
        if figure.is_some()
            && grade.state == State::Missing
            && year == Year::Current
            && self.is_scanned(account.kind)
        {
            grade = Grade::new(State::NeedsReview, &self.chart.say.unfound_scan, None);
        }
        let statement = self.chart.statement_name(account.kind);
        grade.reason = fill(&grade.reason, &[("name", &name), ("statement", statement)]);
        grade
    }

    fn is_scanned(&self, kind: Kind) -> bool {
        self.filing.statements.iter().any(|statement| statement.kind == kind && is_scanned(&statement.lines))
    }

    /// Its line is there, with an error or text where the amount should be.
    fn is_unreadable(&self, account: &Account, year: Year) -> bool {
        self.choice(account.kind, year).is_some_and(|Choice { view, .. }| {
            let spoilt = view.statement.lines.iter().filter(|line| line.unreadable.contains(&view.index));
            spoilt
                .flat_map(|line| self.chart.matches(&self.chart.label(&line.label), account.kind))
                .any(|found| found.account.id == account.id)
        })
    }

    fn grade_entered(&self, figure: Figure, ties: &[Tie]) -> Grade {
        let value = self.entered.field(figure.name);
        let part = Vec::from_iter(value.as_number().map(|number| Part::entered(figure.name, number)));
        match self.failure(figure.year, &part, ties) {
            Some(reason) => Grade::new(State::NeedsReview, &reason, Some(value)),
            None => Grade::new(State::Confirmed, &self.chart.say.entered, Some(value)),
        }
    }

    fn grade_absent(&self, kind: Kind, year: Year) -> Grade {
        let say = &self.chart.say;
        if self.choice(kind, Year::Current).is_some_and(|current| {
            year == Year::Prior
                && current.obstacle == Some(Obstacle::Period)
                && current.view.statement.columns.len() > 1
        }) {
            Grade::new(State::NeedsReview, &say.no_period, None)
        } else if self.filing.statements.iter().any(|statement| statement.kind == kind) {
            Grade::new(State::Missing, &say.no_column, None)
        } else if self.filing.coverage.iter().any(|file| !file.unread.is_empty()) {
            Grade::new(State::NeedsReview, &say.unread_pages, None)
        } else {
            Grade::new(State::Missing, &say.no_statement, None)
        }
    }

    fn grade_printed(&self, account: &Account, choice: &Choice, ties: &[Tie]) -> Grade {
        let say = &self.chart.say;
        let Some(analysis) = self.analyses.get(choice.view.sheet) else {
            return self.grade_absent(choice.kind, choice.year);
        };
        let key = account.role.filter(|role| Figure::of(*role, Year::Current).is_some());
        let Some(found) = analysis.find(account) else {
            return match key.filter(|role| may_be_printed(analysis, *role)) {
                Some(_) => Grade {
                    wants_pointing: choice.obstacle.is_none(),
                    ..Grade::new(State::NeedsReview, &say.not_found, None)
                },
                None => Grade::new(State::Missing, &say.not_printed, None),
            };
        };
        let parts = self.parts(choice.view, &found);
        let Some(value) = self.value(&parts) else {
            return Grade::new(State::Missing, &say.not_printed, None);
        };
        if let Some(obstacle) = choice.obstacle {
            let reason = self.obstacle(obstacle);
            // Without its unit, period or scope it is not the amount asked for, but it can still be looked up.
            let unknown =
                Value { origin: value.origin, ..Value::unknown(UnknownKind::Unsettled, reason.clone()) };
            return Grade::new(State::NeedsReview, reason, Some(unknown));
        }
        if let Some(doubt) = found.doubt {
            return Grade {
                wants_pointing: true,
                ..Grade::new(State::NeedsReview, &self.doubt(doubt, choice), Some(value))
            };
        }
        let objection =
            (self.failure(choice.year, &parts, ties).or_else(|| self.disagreement(account, choice, &parts)))
                .or_else(|| {
                    key.filter(|role| analysis.has_unclear_sign(*role, choice.view.index))
                        .map(|_| say.unclear_sign.clone())
                });
        let support = match key {
            Some(_) => self.support(&found, choice, analysis, &parts, ties),
            None => Some(&say.confirmed),
        };
        match (objection, support) {
            (None, Some(_)) if parts.iter().any(Part::is_scanned) => {
                if is_proved(&found, choice, analysis, &parts, ties) {
                    Grade::new(State::Confirmed, &say.confirmed_scan, Some(value))
                } else {
                    Grade::new(State::NeedsReview, &say.unproved_scan, Some(value))
                }
            }
            (None, Some(reason)) => Grade::new(State::Confirmed, reason, Some(value)),
            (Some(reason), _) => Grade::new(State::NeedsReview, &reason, Some(value)),
            (None, None) => Grade::new(State::NeedsReview, &say.unsupported, Some(value)),
        }
    }

    /// The ground on which a key figure that nothing contradicts is confirmed.
    fn support(
        &self,
        found: &Found,
        choice: &Choice,
        analysis: &Analysis,
        parts: &[Part],
        ties: &[Tie],
    ) -> Option<&Wording> {
        let say = &self.chart.say;
        let is_tied = |part: &Part| {
            let in_tie = ties.iter().any(|tie| {
                tie.outcome == Outcome::Agrees && tie.involves(choice.year, std::slice::from_ref(part))
            });
            in_tie
                || part.value.is_zero()
                || part.line.is_some_and(|(_, line)| analysis.supports(line, choice.view.index))
        };
        // Only the balance shows that no line of a derived total was left out or put on the wrong side.
        let balances = || {
            ties.iter()
                .any(|tie| tie.is_balance() && tie.year == choice.year && tie.outcome == Outcome::Agrees)
        };
        if !parts.iter().all(is_tied) || found.is_derived && !balances() {
            return (choice.view.statement.is_short && !found.is_derived).then_some(&say.confirmed_untested);
        }
        Some(match parts {
            [Part { source: Some(source), .. }] if source.chosen_by.is_some() => &say.confirmed_pick,
            [_] => &say.confirmed,
            _ => &say.confirmed_computed,
        })
    }

    fn failure(&self, year: Year, parts: &[Part], ties: &[Tie]) -> Option<Wording> {
        let tie = ties.iter().find(|tie| tie.outcome == Outcome::Differs && tie.involves(year, parts))?;
        Some(fill(&self.chart.say.failed_tie, &[("check", &tie.title), ("gap", &self.gap(tie))]))
    }

    fn disagreement(&self, account: &Account, choice: &Choice, parts: &[Part]) -> Option<Wording> {
        choice.rivals.iter().find_map(|rival| {
            let theirs = self.parts(*rival, &self.analyses.get(rival.sheet)?.find(account)?);
            let source = theirs.first()?.source.as_ref()?;
            let place = source.cell.clone().or_else(|| source.page.map(|page| format!("p. {page}")))?;
            let other = format!("{} ({}, {place})", numeral::format(total(&theirs), None), source.file);
            (!self.agree(parts, choice.view, &theirs, *rival)?)
                .then(|| fill(&self.chart.say.rivals, &[("other", &other.into())]))
        })
    }

    fn doubt(&self, doubt: Doubt, choice: &Choice) -> Wording {
        let say = &self.chart.say;
        let other = |line: usize| {
            let line = choice.view.statement.lines.get(line);
            let amount =
                line.and_then(|line| line.amount(choice.view.index)).map_or("", |amount| &amount.text);
            Wording::from(format!("{} {amount}", line.map_or("", |line| &line.label)).trim())
        };
        match doubt {
            Doubt::Rival(line) => fill(&say.rivals, &[("other", &other(line))]),
            Doubt::Neighbour(line) => fill(&say.unclear_line, &[("other", &other(line))]),
            Doubt::Parts => say.unclear_parts.clone(),
        }
    }

    fn obstacle(&self, obstacle: Obstacle) -> &Wording {
        let say = &self.chart.say;
        match obstacle {
            Obstacle::Unit => &say.no_unit,
            Obstacle::Period => &say.no_period,
            Obstacle::NotToDate => &say.not_to_date,
            Obstacle::Scope => &say.no_scope,
            Obstacle::ParentOnly => &say.parent_only,
            Obstacle::Currency => &say.other_currency,
            Obstacle::Company => &say.other_company,
        }
    }
}

/// Whether a misread digit or sign in any of these amounts would have shown.
fn is_proved(found: &Found, choice: &Choice, analysis: &Analysis, parts: &[Part], ties: &[Tie]) -> bool {
    let balance = ties.iter().find(|tie| {
        tie.is_balance() && tie.year == choice.year && tie.outcome == Outcome::Agrees && tie.gap().is_zero()
    });
    let is_proved = |part: &Part| {
        let is_in_balance = balance.is_some_and(|tie| tie.involves(choice.year, std::slice::from_ref(part)));
        part.line.is_none_or(|(_, line)| {
            analysis.proves(line, choice.view.index)
                || is_in_balance && analysis.is_plain(line, choice.view.index)
        })
    };
    // A line that OCR missed is in no derived total, and only the balance would show that.
    let may_lack_line = found.is_derived && choice.kind == Kind::BalanceSheet && balance.is_none();
    !may_lack_line && parts.iter().filter(|part| part.is_scanned()).all(is_proved)
}

/// Whether a key figure that no label names could be on a line that the chart does not know.
fn may_be_printed(analysis: &Analysis, role: Role) -> bool {
    let has_free_line = (0..analysis.statement.lines.len()).any(|line| analysis.is_free_for(line, role));
    match role {
        Role::CurrentAssets | Role::CurrentLiabilities => has_free_line && analysis.may_be_classified(),
        _ => has_free_line || !analysis.statement.is_short,
    }
}
