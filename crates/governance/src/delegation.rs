//! Authority that one person lends to another.

use countersign_core::Timestamp;
use countersign_core::system::{Delegation, Terms};

use crate::Directory;
use crate::denied::{Denied, require};
use crate::policies::check_limit;

impl Directory {
    /// Those that have not ended, each with the name of whoever gave it.
    pub fn delegations(&self, now: Timestamp) -> impl Iterator<Item = (&str, &Delegation)> {
        let unended = self.delegations.iter().filter(move |(_, delegation)| now < delegation.ends);
        unended.map(|(from, delegation)| (from.as_str(), delegation))
    }

    /// What others lend this person at this time. It is cut to what each of them has of their own just then,
    /// so it falls with their limit, and nothing that was lent can be lent on.
    pub(crate) fn lent_to(&self, name: &str, at: Timestamp) -> impl Iterator<Item = (&str, Terms)> {
        let current = self.delegations(at).filter(move |(_, lent)| lent.to == name && lent.starts <= at);
        current.filter_map(|(from, lent)| {
            let own = &self.active(from).ok()?.terms;
            let limit = own.limit.into_iter().chain(lent.limit).min();
            // A loan opens no team: it serves only in those that both people are in.
            let teams = &own.teams & &self.active(name).ok()?.terms.teams;
            Some((from, Terms { roles: &own.roles & &lent.roles, teams, limit, ..Terms::default() }))
        })
    }

    pub(crate) fn check_delegation(
        &self,
        from: &str,
        delegation: &Delegation,
        now: Timestamp,
    ) -> Result<(), Denied> {
        let Delegation { to, roles, limit, starts, ends } = delegation;
        let own = &self.active(from)?.terms;
        require(self.active(to)?.name != from, "nobody delegates to themselves")?;
        require(*starts < *ends && now < *ends, "a delegation ends after it starts, and in the future")?;
        require(!roles.is_empty(), format!("`{from}` has no role of their own to delegate"))?;
        if let Some(role) = roles.difference(&own.roles).next() {
            return Err(Denied::NoRole { user: from.into(), roles: vec![role.clone()] });
        }
        match (*limit, own.limit) {
            (Some(lent), Some(limit)) if lent > limit => Err(Denied::AboveLimit { user: from.into(), limit }),
            _ => limit.map_or(Ok(()), check_limit),
        }
    }
}
