//! Where an assistant sits: at a home on its own machine, or as one user of a server.

use std::path::PathBuf;
use std::sync::Arc;

use countersign::{Actor, Case, Countersign, Error, Filter, Listing, Request, RunId};

use crate::access::{Action, Caller};
use crate::app::App;
use crate::form::Form;
use crate::scratch::Scratch;
use crate::{Catalogue, Problem};

#[derive(Debug)]
pub(super) enum Seat {
    Local(Box<Local>),
    Remote { app: App, caller: Caller },
}

#[derive(Debug)]
pub(super) struct Local {
    pub home: Arc<Countersign>,
    pub packs: Catalogue,
    pub scratch: Scratch,
    pub by: Actor,
    pub out: PathBuf,
}

/// What only a local assistant can point at.
#[derive(Debug)]
pub(super) struct OnDisk {
    pub paths: Vec<PathBuf>,
    pub data: Option<PathBuf>,
}

impl Seat {
    pub(super) fn home(&self) -> &Arc<Countersign> {
        match self {
            Self::Local(local) => &local.home,
            Self::Remote { app, .. } => &app.home,
        }
    }

    pub(super) fn packs(&self) -> &Catalogue {
        match self {
            Self::Local(local) => &local.packs,
            Self::Remote { app, .. } => &app.packs,
        }
    }

    pub(super) fn scratch(&self) -> &Scratch {
        match self {
            Self::Local(local) => &local.scratch,
            Self::Remote { app, .. } => &app.scratch,
        }
    }

    pub(super) async fn case(&self, id: RunId) -> Result<Case, Problem> {
        match self {
            Self::Local(local) => Ok(local.home.show(id)?),
            Self::Remote { app, caller } => app.case(caller, id, Action::Read).await,
        }
    }

    pub(super) async fn list(&self, filter: Filter) -> Result<Vec<Listing>, Problem> {
        let page = match self {
            Self::Local(local) => local.home.list(&filter, |_| true)?,
            Self::Remote { app, caller } => app.list_runs(caller, filter).await?,
        };
        Ok(page.items)
    }

    pub(super) async fn start(
        &self,
        form: Form,
        on_disk: OnDisk,
        key: Option<String>,
    ) -> Result<Case, Problem> {
        match self {
            Self::Local(local) => local.start(form, on_disk, key).await,
            Self::Remote { .. } if !on_disk.paths.is_empty() || on_disk.data.is_some() => Err(
                Problem::invalid("a server does not read your paths: send each file's content under `files`"),
            ),
            Self::Remote { app, caller } => {
                let (request, _files) = app.request(caller, form, key).await?;
                // Clients commonly give up on a call after a minute.
                app.settled(app.host.submit(request).await?.id, 45).await
            }
        }
    }
}

impl Local {
    async fn start(&self, mut form: Form, on_disk: OnDisk, key: Option<String>) -> Result<Case, Problem> {
        let offer = self.packs.get(&form.take("pack")?.unwrap_or_default())?;
        let (model, team) = (offer.model(form.take("model")?.as_deref())?, form.take("team")?);
        let given = form.into_given()?;
        let request = Request {
            paths: [on_disk.paths, given.paths.clone()].concat(),
            inputs: given.settings(),
            data: on_disk.data.or_else(|| offer.data()),
            out: Some(self.out.clone()),
            model,
            team,
            key,
            live_only: true,
            ..Request::new(offer.pack.clone(), self.by.clone())
        };
        // A call that the assistant cancels must not leave its run half worked.
        let home = self.home.clone();
        let work = tokio::spawn(async move {
            let case = home.submit(request).await?;
            drop(given);
            if let Err(error) = home.publish(&case, None) {
                tracing::warn!("{error}");
            }
            Ok::<_, Error>(case)
        });
        Ok(work.await??)
    }
}
