//! Following candidates, in the time that live runs leave.

use std::sync::Arc;
use std::time::Duration;

use super::Shared;
use crate::Error;

/// The more rounds a candidate has, the less the next one tells, so they are gathered into ever fewer events.
const PAUSE_FOR_A_ROUND: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

impl Shared {
    /// Compares the runs that are due, and returns when there may be more.
    pub(super) async fn shadow(self: Arc<Self>) -> Result<(), Error> {
        let mut position = self.position.subscribe();
        let is_idle = || !self.closing.is_cancelled() && self.queue().waiting() == 0;
        let rounds = self.home.follow_candidates(is_idle).await?;
        let pause = PAUSE_FOR_A_ROUND.saturating_mul(u32::try_from(rounds).unwrap_or(u32::MAX));
        self.pause(pause.min(LONGEST_PAUSE)).await;
        self.closing.run_until_cancelled(position.changed()).await;
        Ok(())
    }
}
