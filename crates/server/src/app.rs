//! What every request can reach.

use std::ops::Deref;
use std::sync::Arc;

use countersign::{Countersign, Host};

use crate::access::Access;
use crate::assessor::Assessor;
use crate::catalogue::Catalogue;
use crate::scratch::Scratch;
use crate::viewer::Viewer;
use crate::{Config, Problem};

#[derive(Clone, Debug)]
pub(crate) struct App(pub Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    pub home: Arc<Countersign>,
    pub host: Host,
    pub config: Config,
    pub access: Access,
    pub packs: Catalogue,
    pub scratch: Scratch,
    pub viewer: Viewer,
    pub assessor: Assessor,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    /// Does work that reads the store or a file, away from the threads that answer requests.
    pub(crate) async fn blocking<T, E>(
        &self,
        work: impl FnOnce(&Countersign) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        E: Into<Problem> + Send + 'static,
    {
        let home = self.home.clone();
        tokio::task::spawn_blocking(move || work(&home)).await?.map_err(Into::into)
    }
}
