//! Whether the home's policies let a person do something.

mod cedar;

use std::sync::OnceLock;

use countersign_core::Decimal;
use countersign_core::act::{Act, Deed, Stake};
use countersign_core::event::GateKind;
use countersign_core::system::Terms;

use self::cedar::{Engine, Question};
use crate::denied::{Denied, require};
use crate::{Action, RunFacts};

pub const SCHEMA: &str = include_str!("schema.cedarschema");
pub const DEFAULT_POLICIES: &str = include_str!("default.cedar");

/// A policy set, which is parsed when it is first needed.
#[derive(Debug)]
pub(crate) struct Policies {
    text: String,
    engine: OnceLock<Result<Engine, Denied>>,
}

pub(crate) struct Principal<'a> {
    pub name: &'a str,
    /// None for someone who is unauthenticated.
    pub terms: Option<&'a Terms>,
    pub delegated: bool,
}

/// An act as the schema describes it.
struct Matter<'a> {
    action: &'static str,
    name: &'a str,
    kind: &'static str,
    roles: &'a [String],
    stake: Stake,
    judged_by: &'a [String],
}

pub(crate) enum Verdict {
    Permitted,
    Forbidden(Denied),
    /// No policy speaks for it.
    Unpermitted(Denied),
}

impl Verdict {
    pub(crate) fn into_result(self) -> Result<(), Denied> {
        match self {
            Self::Permitted => Ok(()),
            Self::Forbidden(denied) | Self::Unpermitted(denied) => Err(denied),
        }
    }
}

impl Default for Policies {
    fn default() -> Self {
        Self::new(DEFAULT_POLICIES)
    }
}

impl Policies {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: text.into(), engine: OnceLock::new() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn validate(&self) -> Result<(), Denied> {
        self.engine().map(drop)
    }

    fn engine(&self) -> Result<&Engine, Denied> {
        self.engine.get_or_init(|| Engine::load(self.text())).as_ref().map_err(Clone::clone)
    }

    /// Stopping a run is a safeguard, and no policy can withhold it.
    pub(crate) fn decide(&self, principal: &Principal<'_>, act: &Act) -> Result<Verdict, Denied> {
        let Some(matter) = Matter::of(&act.deed) else { return Ok(Verdict::Permitted) };
        let (user, shortfall) = (
            principal.name.to_owned(),
            principal.terms.and_then(|terms| matter.shortfall(principal.name, terms)),
        );
        Ok(match self.engine()?.ask(principal, Question::of_act(&matter, act))? {
            Ok(()) => Verdict::Permitted,
            Err(Some(policy)) => Verdict::Forbidden(
                shortfall.filter(|_| policy == "limit").unwrap_or(Denied::Forbidden { user, policy }),
            ),
            Err(None) if principal.terms.is_none() => Verdict::Unpermitted(Denied::Unauthenticated),
            Err(None) => Verdict::Unpermitted(shortfall.unwrap_or(Denied::NotPermitted(user))),
        })
    }

    pub(crate) fn decide_access(
        &self,
        principal: &Principal<'_>,
        action: Action,
        run: Option<&RunFacts<'_>>,
    ) -> Result<Verdict, Denied> {
        let user = principal.name.to_owned();
        Ok(match self.engine()?.ask(principal, Question::of_access(action, run))? {
            Ok(()) => Verdict::Permitted,
            Err(Some(policy)) => Verdict::Forbidden(Denied::Forbidden { user, policy }),
            Err(None) => Verdict::Unpermitted(Denied::NotPermitted(user)),
        })
    }
}

impl<'a> Matter<'a> {
    fn of(deed: &'a Deed) -> Option<Self> {
        let plain = |action, name, kind, roles| Self {
            action,
            name,
            kind,
            roles,
            stake: Stake::None,
            judged_by: &[],
        };
        let (action, gate) = match deed {
            Deed::Approve(gate) => ("approve", gate),
            Deed::Reject(gate) if gate.kind != GateKind::Supply => ("reject", gate),
            Deed::Reject(gate) | Deed::Supply(gate) => ("supply", gate),
            Deed::Waive { check, role } => {
                return Some(plain("waive", check, "check", std::slice::from_ref(role)));
            }
            Deed::Correct { path } => return Some(plain("correct", path, "value", &[])),
            Deed::Stop => return None,
        };
        let kind = match gate.kind {
            GateKind::Confirm => "confirm",
            GateKind::Supply => "supply",
            GateKind::Decide => "decide",
            GateKind::Sign => "sign",
        };
        Some(Self {
            stake: gate.stake,
            judged_by: &gate.judged_by,
            ..plain(action, &gate.step, kind, &gate.roles)
        })
    }

    fn amount(&self) -> i64 {
        match self.stake {
            Stake::None => 0,
            Stake::Amount(amount) => minor_units(amount),
            Stake::Unknown => i64::MAX,
        }
    }

    /// The role or the limit that a user lacks for it.
    fn shortfall(&self, name: &str, terms: &Terms) -> Option<Denied> {
        let user = name.to_owned();
        if !self.roles.is_empty() && !self.roles.iter().any(|role| terms.roles.contains(role)) {
            return Some(Denied::NoRole { user, roles: self.roles.into() });
        }
        let limit =
            terms.limit.filter(|limit| self.action == "approve" && self.amount() > minor_units(*limit))?;
        Some(if self.stake == Stake::Unknown {
            Denied::UnknownAmount { user }
        } else {
            Denied::AboveLimit { user, limit }
        })
    }
}

/// Whether the terms have the role and the limit for a deed, which is all that the default policies ask.
pub(crate) fn suffice(terms: &Terms, deed: &Deed) -> bool {
    Matter::of(deed).is_none_or(|matter| matter.shortfall("", terms).is_none())
}

/// An amount's size in hundredths, rounded up. One that is too large to count is above every limit.
fn minor_units(amount: Decimal) -> i64 {
    let hundredths = amount.abs().checked_mul(Decimal::ONE_HUNDRED);
    hundredths.and_then(|hundredths| hundredths.ceil().try_into().ok()).unwrap_or(i64::MAX)
}

/// A limit is exact in minor units, and below the amount that stands for an unknown one.
pub(crate) fn check_limit(limit: Decimal) -> Result<(), Denied> {
    let is_exact = limit.normalize().scale() <= 2 && minor_units(limit) < i64::MAX;
    require(
        is_exact && !limit.is_sign_negative(),
        "a limit or a cap is an amount from 0 to 90,000,000,000,000,000, with at most two decimals",
    )
}
