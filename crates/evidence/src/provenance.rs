//! What a bundle shows of how its pack came to be live.

use countersign_core::event::PackRef;
use countersign_core::release::Released;
use serde::Serialize;

use crate::dossier::Dossier;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Provenance {
    Unreleased,
    /// The verifying program ships the very same pack.
    Shipped,
    /// It is only the home's word that its program shipped the pack.
    ShippedElsewhere,
    Signed {
        number: u32,
        grounds: &'static str,
        signers: [String; 2],
    },
}

impl Provenance {
    /// The run's claim has been held against the system stream when the dossier was made.
    pub(crate) fn of(dossier: &Dossier, is_shipped: fn(&PackRef) -> bool) -> Self {
        let submission = dossier.run.submission();
        let signed = |number| {
            let mut releases = dossier.directory.releases(&submission.pack.name).iter();
            let signed = releases.find(|release| release.number == number)?;
            let signers = signed.orders.each_ref().map(|order| order.by.name.clone());
            Some(Self::Signed { number, grounds: signed.release.grounds.name(), signers })
        };
        match submission.released {
            None => Self::Unreleased,
            Some(Released::Shipped) if is_shipped(&submission.pack) => Self::Shipped,
            Some(Released::Shipped) => Self::ShippedElsewhere,
            Some(Released::Signed(number)) => signed(number).unwrap_or(Self::Unreleased),
        }
    }

    pub(crate) fn is_proved(&self) -> bool {
        matches!(self, Self::Shipped | Self::Signed { .. })
    }
}
