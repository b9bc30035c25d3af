//! Listing and answering gates.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;
use countersign::{Decision, Error, Filter, GateId, Setting};

use super::Desk;
use crate::arguments::Verdict;
use crate::identity::Author;
use crate::{Exit, summary};

/// One gate, or each gate of a run that is still open between two numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gates {
    first: GateId,
    last: Option<u32>,
}

impl FromStr for Gates {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once("..").map_or((text, None), |(first, last)| (first, Some(last)));
        let first = first.parse::<GateId>().map_err(|cause| cause.to_string())?;
        let last = last.map(|last| {
            let number = last.parse().ok().filter(|last| *last >= first.number);
            number.ok_or_else(|| format!("write a range as {first}..N, with N at least {}", first.number))
        });
        Ok(Self { first, last: last.transpose()? })
    }
}

impl Desk {
    pub(super) fn inbox(&self, role: Option<&str>) -> Result<Exit> {
        let mut shown = 0;
        let filter = Filter { roles: role.map(|role| vec![role.into()]), ..Filter::default() };
        for id in self.home.runs_at_gates(&filter, |_, _| true)? {
            let gates = self.home.gates(&self.home.show(id)?);
            for gate in
                gates.iter().filter(|gate| role.is_none_or(|role| gate.roles.iter().any(|it| it == role)))
            {
                self.output.result(gate, summary::gate)?;
                shown += 1;
            }
        }
        if shown == 0 {
            self.output.message("No gate is waiting.");
        }
        Ok(Exit::Done)
    }

    pub(super) async fn decide(&self, gates: &[Gates], verdict: Verdict, by: Author) -> Result<Exit> {
        let decision = match verdict {
            Verdict::Approve => Decision::Approve,
            Verdict::Reject => Decision::Reject,
        };
        let ids = self.named_gates(gates)?;
        let actor = by.user.actor(&self.home).await?;
        let mut worst = Exit::Done;
        for (index, id) in ids.iter().enumerate() {
            let answered = self.home.answer(*id, decision.clone(), &actor, by.reason.clone()).await;
            if answered.is_err() && index > 0 {
                self.output.message(format_args!("Gate {id} was refused. Those before it are answered."));
            }
            let case = answered?;
            if ids.get(index + 1).is_none_or(|next| next.run != id.run) {
                worst = worst.max(self.conclude(&case)?);
            }
        }
        Ok(worst)
    }

    /// Of several gates, all must be open now. So a slip answers none, and nobody answers a gate, such as a
    /// signature, that the same command opens.
    fn named_gates(&self, named: &[Gates]) -> Result<Vec<GateId>> {
        if let [Gates { first, last: None }] = named {
            return Ok(vec![*first]);
        }
        let (mut ids, mut seen) = (Vec::new(), BTreeSet::new());
        for Gates { first, last } in named {
            let numbers = first.number..=last.unwrap_or(first.number);
            let open = self.home.show(first.run)?.run.open_gates().into_iter().map(|open| open.gate.number);
            let open: Vec<_> = open.filter(|number| numbers.contains(number)).collect();
            if open.is_empty() {
                let range = last.map(|last| format!("..{last}")).unwrap_or_default();
                return Err(
                    Error::Usage(format!("{first}{range} names no open gate, so none was answered")).into()
                );
            }
            let open = open.into_iter().map(|number| GateId { run: first.run, number });
            ids.extend(open.filter(|id| seen.insert(id.to_string())));
        }
        Ok(ids)
    }

    pub(super) async fn supply(&self, gate: GateId, items: Vec<String>, by: Author) -> Result<Exit> {
        let (mut paths, mut values) = (Vec::new(), Vec::new());
        for item in items {
            match item.parse::<Setting>() {
                Ok(setting) if !Path::new(&item).exists() => values.push(setting),
                _ => paths.push(PathBuf::from(item)),
            }
        }
        let actor = by.user.actor(&self.home).await?;
        self.conclude(&self.home.supply(gate, &paths, &values, &actor, by.reason).await?)
    }
}
