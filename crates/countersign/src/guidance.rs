//! The commands that take a run past a gate, written for the people whom the home has.

use std::borrow::Cow;

use countersign_core::act::Deed;
use countersign_core::event::{Answer, Decision, GateKind};
use countersign_core::{Digest, GateId, Person, Timestamp};
use countersign_governance::Directory;
use countersign_kernel::{Input, OpenGate};

use crate::{Case, Countersign};

/// Finds someone for each deed, and gathers the roles that nobody can fill.
struct Staffing<'d> {
    directory: &'d Directory,
    team: Option<&'d str>,
    newcomer: String,
    missing_roles: Vec<String>,
}

impl Countersign {
    /// In order. Words in capitals stand for what the person chooses.
    pub(crate) fn next_commands(&self, case: &Case, open: &OpenGate) -> Vec<String> {
        let gate = GateId { run: case.id, number: open.gate.number };
        let commands = if open.gate.kind == GateKind::Supply {
            let required = open.fields.iter().filter(|(_, field)| field.required);
            let values: String = required.map(|(name, _)| format!(" {name}=VALUE")).collect();
            vec![format!("supply {gate}{}", if values.is_empty() { " NAME=VALUE" } else { &values })]
        } else {
            // The view reports a directory that cannot be read.
            decision_commands(&self.directory().unwrap_or_default(), case, gate, open)
        };
        commands.into_iter().map(|command| format!("{} {command}", self.command)).collect()
    }
}

fn decision_commands(directory: &Directory, case: &Case, gate: GateId, open: &OpenGate) -> Vec<String> {
    let mut staffing = Staffing::new(directory, case.run.submission().team.as_deref(), &open.preparers);
    let mut commands = Vec::new();
    let can_approve = open.blocked_by.len() == open.waivable.len();
    if let Some(waivers) = case.run.pack().waivers.as_ref().filter(|_| can_approve) {
        for check in &open.waivable {
            let deed = Deed::Waive { check: check.clone(), role: waivers.role.clone() };
            let name = staffing.find(Some(&deed), &waivers.role, &open.preparers);
            commands.push(format!("waive {} {} --as {name} --reason REASON", case.id, quoted(check)));
        }
    }
    let (verdict, decision, barred) = if can_approve {
        ("approve", Decision::Approve, [open.preparers.clone(), open.counted()].concat())
    } else {
        ("reject", Decision::Reject, Vec::new())
    };
    let answer = Answer { by: Person::unauthenticated(""), decision, reason: None, warrant: None };
    let deed = case
        .run
        .act(case.id, Digest([0; 32]), &Input::Answer { gate: gate.number, answer })
        .map(|act| act.deed);
    commands.push(format!(
        "decide {gate} {verdict} --as {}",
        staffing.find(deed.as_ref(), &open.gate.role, &barred)
    ));
    staffing.registration().into_iter().chain(commands).collect()
}

impl<'d> Staffing<'d> {
    /// The placeholder works even if it is pasted as it is.
    fn new(directory: &'d Directory, team: Option<&'d str>, preparers: &[String]) -> Self {
        let mut names =
            std::iter::once("NAME".to_owned()).chain((2..u32::MAX).map(|number| format!("NAME{number}")));
        let newcomer =
            names.find(|name| directory.user(name).is_none() && !preparers.contains(&name.to_lowercase()));
        Self { directory, team, newcomer: newcomer.unwrap_or_default(), missing_roles: Vec::new() }
    }

    fn find(&mut self, deed: Option<&Deed>, role: &str, barred: &[String]) -> String {
        if let Some(user) =
            deed.and_then(|deed| self.directory.candidates(deed, self.team, barred, Timestamp::now()).next())
        {
            return quoted(&user.name).into();
        }
        if !self.missing_roles.iter().any(|missing| missing == role) {
            self.missing_roles.push(role.into());
        }
        self.newcomer.clone()
    }

    fn registration(&self) -> Option<String> {
        let roles: String =
            self.missing_roles.iter().map(|role| format!(" --role {}", quoted(role))).collect();
        let team = self.team.map(|team| format!(" --team {}", quoted(team))).unwrap_or_default();
        let by = self.directory.administrators().next().map(|user| format!(" --as {}", quoted(&user.name)));
        (!roles.is_empty())
            .then(|| format!("user add {}{roles}{team}{}", self.newcomer, by.unwrap_or_default()))
    }
}

/// An item's key comes from a document, and must stay one word of the command. No word can hold a NUL.
fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}
