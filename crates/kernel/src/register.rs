//! The register tools: from what an account holds, what to enter and what to answer.

use countersign_core::event::{Event, Status, StepEvent, Submission};
use countersign_core::register::{Account, Balance, Change, Inquiry, Note, Statement, Window};
use countersign_core::{Date, Decimal, Fault, FaultClass, Origin, Record, Slot, Value};
use countersign_pack::{RegisterTool, Step, StepKind};
use jiff::Span;

use crate::Run;
use crate::decide::{At, Decided, Decider};
use crate::progress::Progress;
use crate::state::Entries;

/// A window that slides is read day by day.
const MAX_DAYS_AROUND: u16 = 366;
const MAX_NOTE_CHARACTERS: usize = 200;

/// What a run has still to ask of the registers before it comes to a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegisterWork {
    None,
    /// All of it can be done with no call in between.
    AtOnce,
    Later,
}

pub(crate) struct Query {
    pub inquiry: Inquiry,
    date: Date,
    amount: Decimal,
    limit: Option<Decimal>,
    days: Option<Decimal>,
    around: bool,
    note: Option<String>,
}

impl Query {
    pub(crate) fn new(arguments: &Record, submission: &Submission) -> Self {
        let text = |name| arguments.get(name).and_then(Value::to_text);
        let number = |name| arguments.get(name).and_then(Value::as_number);
        let date = arguments.get("date").and_then(Value::as_date).unwrap_or(submission.today);
        let (days, note) = (number("days"), text("note"));
        let around = arguments.get("around").and_then(Value::as_boolean) == Some(true);
        let inquiry = Inquiry {
            account: Account {
                register: text("register").unwrap_or_default(),
                key: text("key").unwrap_or_default(),
            },
            window: days
                .map_or_else(Window::default, |days| Window { from: first_day(date, days), to: Some(date) }),
            slides: around && days.is_some_and(|days| days <= MAX_DAYS_AROUND.into()),
            lists_others: note.is_some(),
            batch: submission.options.batch.clone(),
        };
        let note = note.map(|note| note.chars().take(MAX_NOTE_CHARACTERS).collect());
        Self {
            inquiry,
            date,
            amount: number("amount").unwrap_or_default(),
            limit: number("limit"),
            days,
            around,
            note,
        }
    }

    fn change(self, tool: RegisterTool, before: Balance) -> Result<Option<Change>, &'static str> {
        let Self { inquiry: Inquiry { account, slides, batch, .. }, date, amount, .. } = self;
        if self.days.is_some_and(|days| days < Decimal::ONE || !days.fract().is_zero()) {
            return Err("`days` must be a whole number, 1 or more");
        }
        if self.around && !slides {
            return Err("`around` needs `days`, of at most 366");
        }
        if tool == RegisterTool::Reserve && amount < Decimal::ZERO {
            return Err("a negative amount cannot be reserved");
        }
        let total = before.total.checked_add(amount).ok_or("the total is too large")?;
        Ok(match tool {
            RegisterTool::Total => None,
            RegisterTool::Release => Some(Change::Release { account }),
            RegisterTool::Reserve if self.limit.is_none_or(|limit| total > limit) => None,
            RegisterTool::Reserve | RegisterTool::Add => Some(Change::Enter {
                account,
                date,
                amount,
                note: self.note.map(|text| Note { text, batch }),
            }),
        })
    }
}

/// The first of the `days` days that end on `last`; none if that is before the calendar begins.
fn first_day(last: Date, days: Decimal) -> Option<Date> {
    let before = i64::try_from(days).ok()?.checked_sub(1).filter(|before| *before >= 0)?;
    last.checked_sub(Span::new().try_days(before).ok()?).ok()
}

/// A step's output. Its totals include what it has just entered.
fn answer(tool: RegisterTool, statement: &Statement, change: Option<&Change>) -> Value {
    let entered = if let Some(Change::Enter { amount, .. }) = change { Some(*amount) } else { None };
    let after = |[total, entries]: [&'static str; 2], before: Balance| {
        [
            (total, Value::from(before.total.saturating_add(entered.unwrap_or_default()))),
            (entries, before.entries.saturating_add(entered.is_some().into()).into()),
        ]
    };
    let reserved = (tool == RegisterTool::Reserve).then(|| ("reserved", entered.is_some().into()));
    let day = statement.day.into_iter().flat_map(|day| after(["day_total", "day_entries"], day));
    let others = statement.others.iter().flat_map(|others| {
        [
            ("notes", Value::list(others.notes.iter().map(|(_, note)| note.as_str().into()))),
            ("runs", Value::list(others.notes.iter().map(|(run, _)| run.to_string().into()))),
            ("outside_batch", others.outside_batch.into()),
        ]
    });
    Value::record(
        after(["total", "entries"], statement.balance).into_iter().chain(reserved).chain(day).chain(others),
    )
}

impl Decider<'_> {
    pub(crate) fn register_read(&mut self, at: At<'_>, statement: Statement) -> Decided {
        let (step, progress) = (at.step, self.progress(at)?);
        let StepKind::Register(tool) = step.kind else { return Ok(()) };
        let change = match Query::new(&progress.arguments, &self.run.submission)
            .change(tool, statement.balance)
        {
            Ok(change) => change,
            Err(cause) => {
                let message = format!("step `{}`: {cause}", step.name);
                return self.call_failed(at, Fault::new(FaultClass::Data, "bad_register_query", message), 0);
            }
        };
        let origin = Origin::Fetched { tool: tool.name().into(), call: at.instance.clone() };
        let output = answer(tool, &statement, change.as_ref()).with_origin(origin);
        let Statement { balance, day, others } = statement;
        self.record(at.instance, StepEvent::RegisterAnswered { balance, day, others, change })?;
        self.finish(at.instance, output, Vec::new())
    }

    /// Has whatever entered an amount in these accounts do so again.
    pub(crate) fn enter_again(&mut self, is_emptied: impl Fn(&Account) -> bool) -> Decided {
        let steps = self.pack.steps.iter().filter(|step| {
            matches!(step.kind, StepKind::Register(RegisterTool::Reserve | RegisterTool::Add))
        });
        let slots: Vec<Slot> = (steps.flat_map(|step| self.run.instances(step)))
            .filter(|(_, progress)| self.run.account_used(progress).is_some_and(|it| is_emptied(&it)))
            .map(|(slot, _)| slot.clone())
            .collect();
        slots.into_iter().try_for_each(|slot| self.emit(Event::Superseded { slot }))
    }

    pub(crate) fn withdraw_unless_kept(&mut self) -> Decided {
        let condition = self.pack.conduct.keep_entries_when.as_ref();
        let is_kept =
            condition.is_none_or(|when| when.evaluate(&self.run.state.scope).as_boolean() == Some(true));
        if is_kept { Ok(()) } else { self.withdraw() }
    }

    pub(crate) fn withdraw_if_cut_short(&mut self) -> Decided {
        if matches!(self.run.state.ending, Some(Status::Stopped | Status::Failed)) {
            self.withdraw()
        } else {
            Ok(())
        }
    }

    /// Once a write may have taken effect, the money may have been spent, and its entries stay.
    fn withdraw(&mut self) -> Decided {
        if self.run.state.entries == Entries::Made && !self.run.may_have_written() {
            self.emit(Event::EntriesWithdrawn)
        } else {
            Ok(())
        }
    }
}

impl Run {
    /// Steps are in order, so one pass finds what each has still to wait for.
    pub fn register_work(&self) -> RegisterWork {
        let (mut work, mut waits) = (RegisterWork::None, Vec::<(bool, bool)>::new());
        for step in &self.pack.steps {
            let before = || step.needs.iter().filter_map(|need| waits.get(*need));
            let for_people = matches!(step.kind, StepKind::Gate(_)) || before().any(|(people, _)| *people);
            let for_calls = matches!(step.kind, StepKind::Tool { .. } | StepKind::Agent(_))
                || step.for_each.is_some()
                || before().any(|(_, calls)| *calls);
            let is_open = !self.is_settled(step);
            if is_open && !for_people && matches!(step.kind, StepKind::Register(_)) {
                work = work.max(if for_calls { RegisterWork::Later } else { RegisterWork::AtOnce });
            }
            waits.push((is_open && for_people, is_open && for_calls));
        }
        work
    }

    /// The accounts that these instances of the step have released.
    pub(crate) fn released_by(&self, step: &Step, slots: &[Slot]) -> Vec<Account> {
        let releases =
            slots.iter().filter(|_| matches!(step.kind, StepKind::Register(RegisterTool::Release)));
        releases.filter_map(|slot| self.account_used(self.state.current.get(slot)?)).collect()
    }

    fn account_used(&self, progress: &Progress) -> Option<Account> {
        let answered = progress.output()?.as_unknown().is_none();
        answered.then(|| Query::new(&progress.arguments, &self.submission).inquiry.account)
    }
}
