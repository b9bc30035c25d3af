//! The test results that a past promotion rested on.

use crate::cases::Tested;
use crate::{Countersign, Error};

impl Countersign {
    /// With no expected or actual values. None unless the release of that number was a promotion.
    pub fn release_tests(&self, name: &str, number: u32) -> Result<Option<Tested>, Error> {
        let directory = self.directory()?;
        let signed = directory.releases(name).iter().find(|signed| signed.number == number);
        signed.and_then(|signed| signed.trial).map(|trial| Ok(self.tried(trial)?.tested)).transpose()
    }
}
