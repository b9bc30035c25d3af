//! Who may see a pack's versions, and who may act on them.

use std::sync::Arc;

use countersign::release::Version;
use countersign::{Actor, Countersign, Error, Pack};

use crate::Problem;
use crate::access::{Action, Caller, Passphrase};
use crate::app::App;

/// A pack whose versions the caller may see.
#[derive(Debug)]
pub(super) struct Standing {
    pub name: String,
    /// The live version, or else the candidate. None if a new program can no longer load it.
    pub pack: Option<Arc<Pack>>,
    pub live: Option<Version>,
    caller: Caller,
}

impl Standing {
    pub(super) fn of(home: &Countersign, caller: &Caller, name: &str) -> Result<Self, Problem> {
        let live = home.live_version(name)?;
        let candidate = caller.directory().candidate(name).map(|open| &open.candidate.version);
        let version = live.as_ref().or(candidate).ok_or_else(|| Error::NotLive(name.into()))?;
        // Those who sign for it must still be able to replace it.
        let pack = home.version(version.pack.digest).ok();
        let has_signers = live.as_ref().is_some_and(|live| !live.signers.is_empty());
        let standing = Self { name: name.into(), pack, live, caller: caller.clone() };
        let is_colleague = standing.pack.as_ref().is_some_and(|pack| caller.may_open_pack(pack));
        if is_colleague || caller.may(Action::Inspect) || (has_signers && standing.check_role().is_ok()) {
            return Ok(standing);
        }
        Err(Problem::forbidden(format_args!("your roles do not show the versions of `{name}`")))
    }

    /// Whether they can be one of the two who promote, roll back or start a canary.
    pub(super) fn check_signer(&self) -> Result<(), Problem> {
        self.caller.check_may_write()?;
        self.check_role()
    }

    /// Whether they may assess, and may try to withdraw or to end a canary. Governance has the last word on those.
    pub(super) fn check_steward(&self) -> Result<(), Problem> {
        self.caller.check_may_write()?;
        let candidate = self.caller.directory().candidate(&self.name);
        if self.caller.may(Action::Administer) || candidate.is_some_and(|open| open.by == self.caller.name())
        {
            return Ok(());
        }
        self.check_role()
    }

    pub(super) async fn signer(&self, app: &App, passphrase: &Passphrase) -> Result<Actor, Problem> {
        self.check_signer()?;
        self.caller.signer(app, passphrase).await
    }

    pub(super) async fn steward(&self, app: &App, passphrase: &Passphrase) -> Result<Actor, Problem> {
        self.check_steward()?;
        self.caller.signer(app, passphrase).await
    }

    fn check_role(&self) -> Result<(), Problem> {
        let entitled = self.caller.directory().may_sign_for(self.caller.name(), self.live.as_ref());
        Ok(entitled.map_err(Error::from)?)
    }
}

impl App {
    pub(super) async fn standing(&self, caller: &Caller, name: String) -> Result<Standing, Problem> {
        let caller = caller.clone();
        self.blocking(move |home| Standing::of(home, &caller, &name)).await
    }
}
