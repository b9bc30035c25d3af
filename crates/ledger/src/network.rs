//! Waiting for the network from code that blocks, as the ledger's reads and transactions do.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};
use tokio::task::coop::unconstrained;

use crate::error::{Error, Result};

const THREADS: usize = 2;

/// Connections live here and not on the caller's runtime, all of whose threads may be waiting for them.
static RUNTIME: LazyLock<Result<Runtime>> = LazyLock::new(|| {
    let runtime =
        Builder::new_multi_thread().worker_threads(THREADS).thread_name("store").enable_all().build();
    runtime.map_err(Error::system("start its network threads"))
});

pub(crate) fn wait<T, E: Into<Error>>(request: impl Future<Output = Result<T, E>>) -> Result<T> {
    let _context = RUNTIME.as_ref().map_err(Error::clone)?.enter();
    // The caller's task may have used up its turn, and nothing here would give it another.
    futures_executor::block_on(unconstrained(request)).map_err(Into::into)
}
