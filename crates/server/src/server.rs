//! A server's life: it binds, answers until it is told to stop, and drains.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use countersign::{Countersign, Host};

use crate::access::{Access, Origin};
use crate::app::{App, Shared};
use crate::assessor::Assessor;
use crate::listen::Listener;
use crate::scratch::Scratch;
use crate::{Catalogue, Config, router};

/// For the replies that are still on their way once the host has drained.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub struct Server {
    app: App,
    listener: Listener,
}

impl Server {
    /// Takes the address, and starts on the runs that were left open. `folder` is the home's.
    pub async fn bind(
        home: Arc<Countersign>,
        folder: &Path,
        packs: Catalogue,
        config: Config,
    ) -> io::Result<Self> {
        let listener = Listener::bind(&config).await?;
        let access = Access::new(&config, listener.address).map_err(io::Error::other)?;
        let scratch = Scratch::open(folder)?;
        let host = Host::start(home.clone(), config.queue).map_err(io::Error::other)?;
        Ok(Self {
            app: App(Arc::new(Shared {
                home,
                host,
                config,
                access,
                packs,
                scratch,
                viewer: crate::viewer::Viewer::new(),
                assessor: Assessor::default(),
            })),
            listener,
        })
    }

    /// Where people reach it.
    pub fn url(&self) -> io::Result<String> {
        Ok(self.app.access.origin.to_string())
    }

    /// The address that it listens on, which differs from [`Self::url`] behind a proxy.
    pub fn local_url(&self) -> String {
        Origin::of(self.listener.address, self.app.config.tls.is_some()).to_string()
    }

    /// What the operator must be told. A home with no users gets a new set-up link, in place of any earlier one.
    pub async fn notes(&self) -> Result<Vec<String>, countersign::Error> {
        Ok([self.app.packs.notes()?, self.app.access_notes().await?].concat())
    }

    /// Answers until `stop` ends, and then finishes what it has begun.
    pub async fn run(self, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
        let Self { app, listener } = self;
        let router = router::of(app.clone())?;
        let drained = async move {
            stop.await;
            app.host.drain().await;
        };
        listener.serve(router, drained, GRACE).await
    }
}
