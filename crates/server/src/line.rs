//! A bounded line for costly work that clients ask for.

use std::sync::Arc;

use axum::http::StatusCode;
use countersign::Error;
use tokio::sync::Semaphore;

use crate::Problem;

#[derive(Debug)]
pub(crate) struct Line {
    places: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    when_full: &'static str,
}

impl Line {
    /// Those who are being served have a place too.
    pub(crate) fn new(at_once: usize, places: usize, when_full: &'static str) -> Self {
        Self { places: Semaphore::new(places).into(), turns: Semaphore::new(at_once).into(), when_full }
    }

    /// Once begun, the work runs to its end in its turn, so hanging up does not free the turn early.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = |_| Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", self.when_full);
        let place = self.places.clone().try_acquire_owned().map_err(busy)?;
        let turn = self.turns.clone().acquire_owned().await.map_err(Problem::internal)?;
        let done = tokio::spawn(async move {
            let _held = (place, turn);
            work.await
        });
        Ok(done.await??)
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn work_keeps_its_turn_when_its_client_leaves_and_the_line_is_bounded() {
        let (at_once, places) = (2, 64);
        let line = Line::new(at_once, places, "full");
        for _ in 0..at_once {
            assert!(line.run(pending::<Result<(), Error>>()).now_or_never().is_none());
        }
        let mut waiting: Vec<_> = (at_once..places).map(|_| line.run(async { Ok(()) }).boxed()).collect();
        for _ in 0..2 {
            assert!(waiting.iter_mut().all(|waiting| waiting.now_or_never().is_none()));
            tokio::task::yield_now().await;
        }
        assert_eq!(line.run(async { Ok(()) }).await.unwrap_err().status, 429);
    }
}
