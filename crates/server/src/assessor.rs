//! Holding candidates against past runs, which takes every core: one at a time, and for readers only once in a while.

use std::sync::Arc;
use std::time::Duration;

use countersign::releases::Assessed;
use countersign::{Digest, Error};
use moka::sync::Cache;

use crate::Problem;
use crate::app::App;
use crate::line::Line;

const MOST_KEPT: u64 = 4;
/// What is kept holds runs' figures in clear, so it does not stay long.
const KEPT_FOR: Duration = Duration::from_secs(10 * 60);
const PLACES: usize = 8;
const WHEN_FULL: &str = "too many candidates are being held against past runs; try again";

#[derive(Debug)]
pub(crate) struct Assessor {
    /// By the digest of the evidence, which stands for exactly this list.
    kept: Cache<Digest, Arc<Assessed>>,
    readers: Line,
    /// Apart from `readers`, so that they hold up no signature.
    signers: Line,
}

impl Default for Assessor {
    fn default() -> Self {
        let [readers, signers] = [(); 2].map(|()| Line::new(1, PLACES, WHEN_FULL));
        Self {
            kept: Cache::builder().max_capacity(MOST_KEPT).time_to_live(KEPT_FOR).build(),
            readers,
            signers,
        }
    }
}

impl Assessor {
    pub(crate) fn forget(&self, evidence: Digest) {
        self.kept.invalidate(&evidence);
    }
}

impl App {
    /// What this evidence covers, of all teams' runs. Readers who ask together share one working out.
    pub(crate) async fn covered_by(&self, pack: String, evidence: Digest) -> Result<Arc<Assessed>, Problem> {
        if let Some(kept) = self.assessor.kept.get(&evidence) {
            return Ok(kept);
        }
        let app = self.clone();
        let review = async move {
            if let Some(kept) = app.assessor.kept.get(&evidence) {
                return Ok(Some(kept));
            }
            let assessed = app.home.review_release(&pack).await?;
            // Evidence never comes back, so if it stood before the work and stands after it, this is its list.
            // Otherwise the list may be that of either, and must not be kept under the newer one.
            if assessed.status.candidate.as_ref().and_then(|it| it.evidence) != Some(evidence) {
                return Ok(None);
            }
            let assessed = Arc::new(assessed);
            app.assessor.kept.insert(evidence, assessed.clone());
            Ok(Some(assessed))
        };
        let assessed = self.as_reader(review).await?;
        assessed.ok_or_else(|| Problem::changed("the candidate was assessed again meanwhile"))
    }

    /// For work on past runs that no signature waits for.
    pub(crate) async fn as_reader<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Problem> {
        self.carried(&self.assessor.readers, work).await
    }

    /// For an order that works the evidence out again.
    pub(crate) async fn as_signer<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Problem> {
        self.carried(&self.assessor.signers, work).await
    }

    async fn carried<T: Send + 'static>(
        &self,
        line: &Line,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Problem> {
        let (app, work) = (self.clone(), Box::pin(work));
        line.run(async move { app.host.carry(work).await }).await
    }
}
