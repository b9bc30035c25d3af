//! What is yet to be sent, and when it may go. It does no I/O, and holds nothing of a run's content.

use std::collections::{BTreeMap, HashSet};

use countersign_core::{RunId, Timestamp};
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::Channel;

/// More notices than this for one reader at one time go as a summary.
const MAX_SINGLE: usize = 5;
/// A reader gets at most so many messages in a window. WeCom drops those beyond 30 a minute or 1,000 an hour.
const MAX_IN_WINDOW: usize = 20;
const WINDOW: SignedDuration = SignedDuration::from_mins(10);
const MAX_IN_POST: usize = 100;
const FIRST_WAIT: SignedDuration = SignedDuration::from_secs(30);
const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(1);
/// How long a notice is tried, from its first failure.
const LIFE: SignedDuration = SignedDuration::from_hours(72);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outbox {
    /// When notices were first configured.
    pub since: Timestamp,
    /// The position of the last event that has been looked at.
    pub position: u64,
    /// How many attempts it has taken in.
    pub attempts: u64,
    #[serde(with = "pairs")]
    waiting: BTreeMap<Route, Vec<Waiting>>,
    paused: BTreeMap<Channel, Timestamp>,
    #[serde(with = "pairs")]
    recent: BTreeMap<Route, Vec<Timestamp>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Route {
    pub channel: Channel,
    /// Empty for the webhook.
    pub to: String,
}

/// The event that a notice tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cause {
    pub run: RunId,
    pub event: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Waiting {
    cause: Cause,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failures: Option<Failures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Failures {
    count: u32,
    first: Timestamp,
    next: Timestamp,
}

/// One try at one message, as it is kept for auditors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub at: Timestamp,
    #[serde(flatten)]
    pub route: Route,
    pub causes: Vec<Cause>,
    /// With `…` for the value of each detail, so that nothing of a run outlasts its erasure here.
    pub text: String,
    pub buttons: bool,
    pub result: Delivery,
    pub error: Option<String>,
    /// How long the receiver asked us to wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_seconds: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    Sent,
    /// It will be tried again.
    Delayed,
    /// It will not.
    Undeliverable,
}

impl Outbox {
    pub fn new(since: Timestamp) -> Self {
        Self { since, ..Self::default() }
    }

    pub fn add(&mut self, route: Route, cause: Cause) {
        self.waiting.entry(route).or_default().push(Waiting { cause, failures: None });
    }

    pub fn waiting(&self) -> usize {
        self.waiting.values().map(Vec::len).sum()
    }

    /// Those that have failed least come first, so that one bad address holds up no other.
    pub fn routes(&self) -> Vec<Route> {
        let least = |waiting: &[Waiting]| waiting.iter().map(|it| it.failures.map(|it| it.count)).min();
        let mut routes: Vec<_> =
            self.waiting.iter().map(|(route, waiting)| (least(waiting), route)).collect();
        routes.sort();
        routes.into_iter().map(|(_, route)| route.clone()).collect()
    }

    /// What may go to a reader now, oldest first.
    pub fn due(&self, route: &Route, now: Timestamp) -> Vec<Cause> {
        let is_open =
            self.paused.get(&route.channel).is_none_or(|until| *until <= now) && self.room(route, now) > 0;
        let waiting = self.waiting.get(route).filter(|_| is_open).into_iter().flatten();
        waiting.filter(|it| it.failures.is_none_or(|it| it.next <= now)).map(|it| it.cause).collect()
    }

    /// How many of the `count` notices that are due go into each message.
    pub fn per_message(&self, route: &Route, count: usize, now: Timestamp) -> usize {
        match route.channel {
            Channel::Webhook => MAX_IN_POST,
            _ if count > MAX_SINGLE.min(self.room(route, now)) => count,
            _ => 1,
        }
    }

    /// Whether these have all been failing for too long to be tried again.
    pub fn is_hopeless(&self, route: &Route, causes: &[Cause], now: Timestamp) -> bool {
        let causes: HashSet<_> = causes.iter().collect();
        let mut waiting =
            self.waiting.get(route).into_iter().flatten().filter(|it| causes.contains(&it.cause));
        waiting.all(|it| it.failures.is_some_and(|it| now.duration_since(it.first) > LIFE))
    }

    /// Makes everything that has failed due at once.
    pub fn hurry(&mut self) {
        self.paused.clear();
        let failures = self.waiting.values_mut().flatten().filter_map(|it| it.failures.as_mut());
        failures.for_each(|failures| failures.next = failures.first);
    }

    pub fn remove(&mut self, route: &Route, causes: &[Cause]) {
        let (Some(waiting), causes) = (self.waiting.get_mut(route), HashSet::<_>::from_iter(causes)) else {
            return;
        };
        waiting.retain(|it| !causes.contains(&it.cause));
        if waiting.is_empty() {
            self.waiting.remove(route);
        }
    }

    /// Forgets the messages that no longer count against any reader.
    pub fn tidy(&mut self, now: Timestamp) {
        self.recent.retain(|_, times| {
            times.retain(|at| now.duration_since(*at) < WINDOW);
            !times.is_empty()
        });
    }

    /// Takes in the next attempt, whether just made or found after a crash.
    pub fn follow(&mut self, Attempt { at, route, causes, result, wait_seconds, .. }: &Attempt) {
        self.attempts += 1;
        if *result != Delivery::Delayed {
            if route.channel != Channel::Webhook {
                self.recent.entry(route.clone()).or_default().push(*at);
            }
            return self.remove(route, causes);
        }
        let after = |wait: SignedDuration| at.checked_add(wait.min(LONGEST_WAIT)).unwrap_or(*at);
        let asked = wait_seconds.map(|wait| SignedDuration::from_secs(wait.try_into().unwrap_or(i64::MAX)));
        self.paused.insert(route.channel, after(asked.unwrap_or(FIRST_WAIT)));
        let causes: HashSet<_> = causes.iter().collect();
        for waiting in
            self.waiting.get_mut(route).into_iter().flatten().filter(|it| causes.contains(&it.cause))
        {
            let (count, first) = waiting.failures.map_or((0, *at), |it| (it.count, it.first));
            let next = after(asked.unwrap_or(FIRST_WAIT * (1 << count.min(8))));
            waiting.failures = Some(Failures { count: count.saturating_add(1), first, next });
        }
    }

    fn room(&self, route: &Route, now: Timestamp) -> usize {
        let recent = self.recent.get(route).into_iter().flatten();
        MAX_IN_WINDOW.saturating_sub(recent.filter(|at| now.duration_since(**at) < WINDOW).count())
    }
}

/// A key in JSON can only be a text.
mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Route;

    pub(super) fn serialize<S: Serializer>(
        map: &BTreeMap<Route, impl Serialize>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        from: D,
    ) -> Result<BTreeMap<Route, T>, D::Error> {
        Vec::<(Route, T)>::deserialize(from).map(BTreeMap::from_iter)
    }
}
