//! A home with people in it, and a server on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result};
use countersign::system::Terms;
use countersign::{Actor, Countersign, Setup};
use jiff::SignedDuration;

const ADMINISTRATOR: &str = "administrator";
const PASSPHRASE: &str = "for a made-up home only";

pub(super) struct Site {
    pub home: Arc<Countersign>,
    pub folder: PathBuf,
    program: PathBuf,
}

/// Dropping it sends SIGKILL.
pub(super) struct Server {
    pub url: String,
    child: Child,
}

impl Site {
    pub(super) fn open(program: PathBuf, folder: PathBuf) -> Result<Self> {
        Ok(Self { home: Countersign::open(&folder, Setup::default())?.into(), folder, program })
    }

    /// Adds a user, unless the home has them.
    pub(super) async fn hire(&self, name: &str, roles: &[&str], team: Option<&str>) -> Result<Actor> {
        let (home, directory) = (&self.home, self.home.directory()?);
        if directory.user(ADMINISTRATOR).is_none() {
            home.add_user(ADMINISTRATOR, Terms::default(), PASSPHRASE, None).await?;
        }
        if directory.user(name).is_none() {
            let (roles, teams) =
                (roles.iter().map(|&it| it.into()).collect(), team.map(Into::into).into_iter().collect());
            let by = home.unlock(ADMINISTRATOR, PASSPHRASE).await?;
            home.add_user(name, Terms { roles, teams, ..Terms::default() }, PASSPHRASE, Some(&by)).await?;
        }
        Ok(home.unlock(name, PASSPHRASE).await?)
    }

    /// The token of a user who is added if need be.
    pub(super) async fn token(&self, name: &str, roles: &[&str], team: Option<&str>) -> Result<String> {
        let user = self.hire(name, roles, team).await?;
        Ok(self.home.issue_token(&user, "benchmark", SignedDuration::from_hours(1), false).await?.1)
    }

    /// The reference tables that the made-up purchase requests need.
    pub(super) fn stock(&self) -> Result<PathBuf> {
        let data = countersign::tables_in(&self.folder, "procurement");
        if data.exists() {
            std::fs::remove_dir_all(&data)?;
        }
        crate::procurement::stock_for_made_up(&data).and(Ok(data))
    }

    pub(super) fn serve(&self) -> Result<Server> {
        let mut command = Command::new(&self.program);
        command.env_clear().arg("--home").arg(&self.folder).args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--json",
        ]);
        let child = command.stdout(Stdio::piped()).spawn();
        let child = child.with_context(|| format!("{} cannot be started", self.program.display()))?;
        let (mut server, mut line) = (Server { url: String::new(), child }, String::new());
        BufReader::new(server.child.stdout.as_mut().context("the server has no output")?)
            .read_line(&mut line)?;
        let said: serde_json::Value = serde_json::from_str(&line).context("the server did not start")?;
        server.url =
            said.get("local").and_then(|url| url.as_str()).context("the server gave no address")?.into();
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

pub(super) fn client() -> Result<reqwest::Client> {
    Ok(reqwest::Client::builder().no_proxy().timeout(std::time::Duration::from_secs(60)).build()?)
}
