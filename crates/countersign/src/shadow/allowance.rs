//! What a candidate may ask of the outside. It is not released, so by default that is nothing.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use countersign_core::model::{Estimate, Request};
use countersign_core::register::Window;
use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Date, Decimal, Fault, FaultClass, Language, RunId, Timestamp};
use countersign_ledger::{Error as LedgerError, Ledger};
use countersign_models::{Asked, Model, portable_name};
use countersign_pack::{Pack, Shelf};
use countersign_tools::async_trait;
use jiff::tz::TimeZone;

use crate::rehearsal::{Past, Rehearsal, Rehearsed};
use crate::{Countersign, Error};

pub(super) struct Tried {
    pub rehearsed: Rehearsed,
    /// Why a model or connection gave no reply, if one did not. What differs after that is not the candidate's doing.
    pub setback: Option<String>,
}

/// A model that is asked only while the day's caps allow.
///
/// Shadows keep their own account of the day. In the registers, their spend could hold a live run up.
struct Metered {
    model: Arc<dyn Model>,
    ledger: Ledger,
    own_caps: Amounts,
    /// The home's caps, of which shadows get what live runs have left.
    day_caps: Amounts,
    keeps_classes: bool,
    setback: OnceLock<String>,
}

impl Countersign {
    /// Rehearses the candidate on a run, with what the operator allows.
    pub(super) async fn try_candidate(
        &self,
        past: &Past,
        candidate: &Arc<Pack>,
        live: Option<&Pack>,
    ) -> Result<Tried, Error> {
        let (settings, resources) = (&self.shadowing.settings, self.runtime.resources());
        let is_halted = self.directory()?.halt_of(&candidate.id.name).is_some();
        // A class is its author's word, and nobody has signed for the candidate's yet.
        let keeps_classes = live.is_some_and(|live| live.classes == candidate.classes);
        let is_allowed =
            |name: &&str| !is_halted && settings.models.iter().any(|it| portable_name(it) == *name);
        let name = past.run.submission().options.model.as_deref().filter(is_allowed);
        let (model, unconnected) = match name.map(|name| (resources.connect)(name, false)).transpose() {
            Ok(model) => (model, None),
            Err(error) => (None, Some(error.to_string())),
        };
        let metered = model.map(|model| {
            Arc::new(Metered {
                model,
                ledger: self.runtime.ledger().clone(),
                own_caps: settings.day.clone(),
                day_caps: resources.day_limits.clone(),
                keeps_classes,
                setback: OnceLock::new(),
            })
        });
        let fetches = settings.fetches && !is_halted && (keeps_classes || self.takes_every_class(candidate));
        let rehearsal = Rehearsal {
            model: metered.clone().map(|model| model as Arc<dyn Model>),
            fetches,
            ..past.on(candidate.clone())
        };
        let mut rehearsed = self.stage().rehearse(rehearsal).await?;
        rehearsed.spent.retain(|_, amount| !amount.is_zero());
        let unconnected = unconnected.filter(|_| !rehearsed.lacks.is_empty());
        let resting = rehearsed.run.waits().next().map(|wait| wait.reason.get(Language::En).to_owned());
        let outage = fetches.then(|| rehearsed.recording.news_to(&past.recording).outage()).flatten();
        let setback = metered.and_then(|it| it.setback.get().cloned()).or(unconnected).or(outage).or(resting);
        // The replies are kept for the next comparison, where a kept fault would pass for the candidate's own.
        rehearsed.recording.replies.retain(|turn| matches!(turn.result, Some(Ok(_))));
        Ok(Tried { rehearsed, setback })
    }

    /// Whether all that the pack can fetch from may receive any data, so that its own classes decide nothing.
    fn takes_every_class(&self, pack: &Pack) -> bool {
        let connections = &self.runtime.resources().connections;
        let mut terms = pack.tools.values().filter_map(|tool| connections.terms(tool));
        // The search of a base may send its query to an endpoint that embeds it.
        let has_bases = pack.knowledge.values().any(|slice| matches!(slice.shelf, Shelf::Base { .. }));
        !has_bases && terms.all(|terms| terms.classes.is_none())
    }
}

#[async_trait]
impl Model for Metered {
    fn estimate(&self, request: &Request) -> Estimate {
        self.model.estimate(request)
    }

    async fn ask(&self, request: &Request) -> Result<Asked, Fault> {
        self.ask_within_caps(request).await.inspect_err(|fault| _ = self.setback.set(fault.message.clone()))
    }
}

impl Metered {
    /// The most that a call can cost is charged before it leaves, so a crash loses no spend.
    async fn ask_within_caps(&self, request: &Request) -> Result<Asked, Fault> {
        let refused = |cause: String| Fault::new(FaultClass::Unavailable, "shadow", cause).without_effect();
        let (estimate, day) = (self.estimate(request), Timestamp::now().to_zoned(TimeZone::UTC).date());
        if estimate.endpoint.classes.is_some() && !self.keeps_classes {
            let cause =
                "the model takes only some data classes, and the candidate's are not the live version's";
            return Err(refused(cause.into()));
        }
        let caps = self.caps(day).map_err(|error| refused(error.to_string()))?;
        if estimate.usd.is_none() && caps.contains_key(&Meter::Usd) {
            return Err(refused(format!("`{}` has no known price, so it cannot be capped", estimate.model)));
        }
        let tokens = estimate.input_tokens.saturating_add(request.max_tokens.into());
        let held = Amounts::from([
            (Meter::Turns, Decimal::ONE),
            (Meter::Tokens, tokens.into()),
            (Meter::Seconds, Decimal::ZERO),
            (Meter::Usd, estimate.usd.unwrap_or_default()),
        ]);
        let reached = self.charge(day, held.clone(), caps).await;
        if let Some(meter) = reached.map_err(|error| refused(error.to_string()))? {
            return Err(refused(format!("the day's cap on {} leaves no room for this call", meter.name())));
        }

        let start = Instant::now();
        let asked = self.model.ask(request).await;
        let mut settled = used(&asked);
        settled.iter_mut().for_each(|(meter, used)| *used -= held.get(meter).copied().unwrap_or_default());
        settled.insert(Meter::Seconds, Decimal::from(start.elapsed().as_millis()) / Decimal::ONE_THOUSAND);
        // If this fails, the call stays charged in full.
        self.charge(day, settled, Amounts::new()).await.ok();
        asked
    }

    fn caps(&self, day: Date) -> Result<Amounts, LedgerError> {
        let (mut caps, window) = (self.own_caps.clone(), Window { from: Some(day), to: Some(day) });
        for (meter, cap) in &self.day_caps {
            let (spent, _) = self.ledger.balance(&meter.account(None), window, (RunId::SYSTEM, None))?;
            let left = cap.saturating_sub(spent.total);
            caps.entry(*meter).and_modify(|own| *own = left.min(*own)).or_insert(left);
        }
        Ok(caps)
    }

    /// Adds to the day's account in one transaction, unless that would pass a cap. Then it gives that cap's meter.
    async fn charge(&self, day: Date, amounts: Amounts, caps: Amounts) -> Result<Option<Meter>, LedgerError> {
        let reached = Arc::new(OnceLock::new());
        let verdict = reached.clone();
        let change = move |stored: Option<Vec<u8>>| {
            let stored = stored.unwrap_or_default();
            let mut spent: Amounts = serde_json::from_slice(&stored).unwrap_or_default();
            add(&mut spent, &amounts);
            match caps.iter().find(|(meter, cap)| spent.get(meter).is_some_and(|spent| spent > cap)) {
                Some((meter, _)) => {
                    verdict.get_or_init(|| *meter);
                    stored
                }
                None => serde_json::to_vec(&spent).unwrap_or(stored),
            }
        };
        self.ledger.update_secret(&format!("shadow/spent/{day}"), change).await?;
        Ok(reached.get().copied())
    }
}

/// On the meters where it is known. A failed call may have been billed, unless it never left.
fn used(asked: &Result<Asked, Fault>) -> Amounts {
    match asked {
        Ok(Asked::Replied(reply)) => {
            let tokens = reply.usage.map(|it| it.input_tokens.saturating_add(it.output_tokens).into());
            let known = [(Meter::Tokens, tokens), (Meter::Usd, reply.usage.and_then(|usage| usage.usd))];
            known.into_iter().filter_map(|(meter, used)| Some((meter, used?))).collect()
        }
        Err(fault) if fault.had_no_effect => Meter::ALL.map(|meter| (meter, Decimal::ZERO)).into(),
        Ok(Asked::Deferred(_)) | Err(_) => Amounts::new(),
    }
}

pub(super) fn add(total: &mut Amounts, more: &Amounts) {
    for (meter, amount) in more {
        let sum = total.entry(*meter).or_default();
        *sum = sum.saturating_add(*amount);
    }
}
