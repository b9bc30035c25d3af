//! One pass over the outbox: gather what has happened since the last, and send what is due.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use countersign_core::event::Status;
use countersign_core::{RunId, Timestamp};
use countersign_governance::Directory;
use countersign_notify::{
    Attempt, Button, Cause, Channel, Delivery, Failure, Message, Notice, Outbox, Route,
};
use serde::Serialize;

use super::news::{GATE_KINDS, News, OTHER_KINDS, Teller};
use super::store::Store;
use crate::{Countersign, Error};

const EVENTS_AT_ONCE: u32 = 10_000;
/// Beyond this, events wait in the ledger until there is room.
const MAX_WAITING: usize = 100_000;
const MAX_PASSES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Sending {
    /// No message is begun after this long. The rest wait for the next call.
    pub patience: Duration,
    /// Whether what has failed is tried again before its time.
    pub at_once: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Sent {
    pub messages: usize,
    /// The notices that are still to go.
    pub waiting: usize,
    /// Whether it was left to another process, which is sending just now.
    pub busy: bool,
    pub problems: BTreeSet<String>,
}

impl Default for Sending {
    fn default() -> Self {
        Self { patience: Duration::from_secs(10), at_once: false }
    }
}

impl Countersign {
    pub fn sends_notices(&self) -> bool {
        self.notifier.config().channels().next().is_some()
    }

    /// Whether this handle has changed the home, and so may have left something to tell.
    pub fn has_written(&self) -> bool {
        self.runtime.ledger().has_written()
    }

    /// Sends the notices that are due. Call it after any work on runs, and now and then for those that wait.
    pub async fn send_notices(&self, sending: Sending) -> Result<Sent, Error> {
        let (ledger, mut sent, mut patience) = (self.runtime.ledger(), Sent::default(), sending.patience);
        for number in (0..MAX_PASSES).take_while(|_| self.sends_notices()) {
            let Some(lock) = ledger.try_lock_outbox()? else { return Ok(Sent { busy: number == 0, ..sent }) };
            let outbox = Store(ledger).outbox(self.opened)?;
            let (directory, news, closed) = (self.directory()?, HashMap::new(), HashSet::new());
            let mut pass = Pass { home: self, directory, outbox, news, closed, sent: &mut sent };
            patience = pass.run(Sending { patience, at_once: sending.at_once && number == 0 }).await?;
            // Whoever found the lock taken meanwhile has left their events to us.
            drop(lock);
            if patience.is_zero() || ledger.journal(pass.outbox.position + 1, 1)?.is_empty() {
                break;
            }
        }
        Ok(sent)
    }
}

struct Pass<'a> {
    home: &'a Countersign,
    directory: Arc<Directory>,
    outbox: Outbox,
    /// Each run is read once.
    news: HashMap<RunId, BTreeMap<u64, Arc<News>>>,
    /// The channels that this process cannot use.
    closed: HashSet<Channel>,
    sent: &'a mut Sent,
}

impl Pass<'_> {
    /// Gives the patience that is left.
    async fn run(&mut self, sending: Sending) -> Result<Duration, Error> {
        let store = Store(self.home.runtime.ledger());
        let position = self.outbox.position;
        self.gather()?;
        if self.outbox.position != position {
            store.save(&self.outbox).await?;
        }
        let (saved, start) = (self.outbox.clone(), Instant::now());
        if sending.at_once {
            self.outbox.hurry();
        }
        let left = || sending.patience.saturating_sub(start.elapsed());
        for route in self.outbox.routes().into_iter().take_while(|_| !left().is_zero()) {
            self.serve(&route, left).await?;
        }
        self.outbox.tidy(Timestamp::now());
        if self.outbox != saved {
            store.save(&self.outbox).await?;
        }
        self.sent.waiting = self.outbox.waiting();
        Ok(left())
    }

    fn gather(&mut self) -> Result<(), Error> {
        let (home, since) = (self.home, self.outbox.since.as_microsecond());
        let (mut causes, mut unfinished) = (Vec::new(), None::<HashSet<RunId>>);
        let room = MAX_WAITING.saturating_sub(self.outbox.waiting());
        while causes.len() < room {
            let entries = home.runtime.ledger().journal(self.outbox.position + 1, EVENTS_AT_ONCE)?;
            let Some(last) = entries.last() else { break };
            self.outbox.position = last.position;
            for entry in entries {
                let is_about_a_gate = GATE_KINDS.contains(&&*entry.envelope.kind);
                // Of all that came before notices were configured, only the gates that still wait are news.
                let counts = if entry.envelope.at_us >= since {
                    is_about_a_gate || OTHER_KINDS.contains(&&*entry.envelope.kind)
                } else {
                    if unfinished.is_none() {
                        unfinished = Some(
                            home.runs(Some(Status::Waiting))?.iter().map(|summary| summary.run).collect(),
                        );
                    }
                    is_about_a_gate && unfinished.as_ref().is_some_and(|runs| runs.contains(&entry.run))
                };
                causes.extend(counts.then_some(Cause { run: entry.run, event: entry.envelope.sequence }));
            }
        }
        // Runs are read only now, so that none is older than an event that has been passed.
        for cause in causes {
            for route in self.news_of(cause).iter().flat_map(|news| news.routes.keys()) {
                self.outbox.add(route.clone(), cause);
            }
        }
        Ok(())
    }

    /// A run that cannot be read has nothing to tell, and must not hold up the others.
    fn news_of(&mut self, cause: Cause) -> Option<Arc<News>> {
        let (home, id, directory) = (self.home, cause.run, &*self.directory);
        let read = || -> Result<_, countersign_runtime::Error> {
            let (history, _) = home.runtime.ledger().load(id)?;
            let (run, config) = (&home.runtime.restore(id, &history)?, home.notifier.config());
            let news = Teller { id, run, history: &history, directory, config }.news();
            Ok(news.into_iter().map(|(event, news)| (event, Arc::new(news))).collect())
        };
        let news = self.news.entry(id).or_insert_with(|| {
            read().unwrap_or_else(|error| {
                if !matches!(error, countersign_runtime::Error::Ledger(countersign_ledger::Error::Erased(_)))
                {
                    self.sent.problems.insert(format!("run {id}: {error}"));
                }
                BTreeMap::new()
            })
        });
        news.get(&cause.event).cloned()
    }

    async fn serve(&mut self, route: &Route, left: impl Fn() -> Duration) -> Result<(), Error> {
        let (now, mut current, mut overtaken) = (Timestamp::now(), Vec::new(), Vec::new());
        if self.closed.contains(&route.channel) {
            return Ok(());
        }
        for cause in self.outbox.due(route, now) {
            match self.news_of(cause).filter(|news| news.routes.contains_key(route)) {
                Some(news) => current.push(news),
                None => overtaken.push(cause),
            }
        }
        self.outbox.remove(route, &overtaken);
        for news in current.chunks(self.outbox.per_message(route, current.len(), now)) {
            if left().is_zero() || !self.send(route, news).await? {
                break;
            }
        }
        Ok(())
    }

    /// Whether the channel is fit for more.
    async fn send(&mut self, route: &Route, news: &[Arc<News>]) -> Result<bool, Error> {
        let (notifier, channel) = (&self.home.notifier, route.channel.name());
        let allowed = notifier.config().classes(route.channel).cloned().unwrap_or_default();
        let with_details =
            |news: &Arc<News>| Notice { details: news.details.within(&allowed), ..news.notice.clone() };
        let mut notices: Vec<_> = news.iter().map(with_details).collect();
        let buttons = if let [only] = news { self.buttons(route, only) } else { None };
        let message = Message { buttons, ..Message::of(&notices) };
        let failure = notifier.send(route, &message, &notices).await.err();

        let (at, error) = (Timestamp::now(), failure.as_ref().map(ToString::to_string));
        let causes: Vec<_> = notices.iter().map(|it| Cause { run: it.run, event: it.event }).collect();
        self.sent.problems.extend(error.as_ref().map(|error| format!("{channel}: {error}")));
        let (result, wait) = match failure {
            None => (Delivery::Sent, None),
            Some(Failure::Unconfigured(_)) => {
                self.closed.insert(route.channel);
                return Ok(false);
            }
            Some(Failure::Unavailable { wait, .. }) if !self.outbox.is_hopeless(route, &causes, at) => {
                (Delivery::Delayed, wait)
            }
            Some(_) => (Delivery::Undeliverable, None),
        };
        notices.iter_mut().flat_map(|it| &mut it.details).for_each(|detail| detail.value = "…".into());
        let (text, buttons) = (Message::of(&notices).text(), message.buttons.is_some());
        let wait_seconds = wait.map(|wait| wait.as_secs());
        let attempt =
            Attempt { at, route: route.clone(), causes, text, buttons, result, error, wait_seconds };
        Store(self.home.runtime.ledger()).record(&mut self.outbox, &attempt).await?;
        self.sent.messages += usize::from(result == Delivery::Sent);
        Ok(result != Delivery::Delayed)
    }

    fn buttons(&self, route: &Route, news: &News) -> Option<[String; 2]> {
        let platform = route.channel.platform().filter(|_| news.routes.get(route) == Some(&true))?;
        let (gate, content) = news.notice.gate.zip(news.notice.content)?;
        let value = |approves| {
            Button { approves, gate, content }.value(platform, &route.to, |it| self.home.seal_button(it))
        };
        Some([value(true), value(false)])
    }
}
