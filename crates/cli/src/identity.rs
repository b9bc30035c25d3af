//! Who is at the keyboard. Passphrases come from a prompt or a variable, never from an argument.

use std::env;
use std::io::{self, IsTerminal};

use clap::Args;
use countersign::{Actor, Countersign, Denied, Error};
use zeroize::Zeroizing;

#[derive(Clone, Debug, Args)]
pub(crate) struct User {
    /// Who is acting; their passphrase is asked for, or read from COUNTERSIGN_PASSPHRASE
    #[arg(id = "as", long = "as", value_name = "USER", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
}

/// Who acts, and why.
#[derive(Clone, Debug, Args)]
pub(crate) struct Author {
    #[command(flatten)]
    pub user: User,
    /// Why, for the record
    #[arg(long, value_name = "TEXT")]
    pub reason: Option<String>,
}

impl User {
    /// Without `--as` it is the operating-system user. Until the home has users, a name can only be stated.
    pub(crate) async fn actor(&self, home: &Countersign) -> Result<Actor, Error> {
        let Some(name) = &self.name else { return local_user() };
        let directory = home.directory()?;
        if directory.users().next().is_none() {
            return Ok(Actor::Stated(name.clone()));
        }
        // Whoever is going to be refused anyway is not asked for a passphrase.
        let user = directory.user(name).filter(|user| !user.revoked);
        let prompt = user.map(|user| format!("Passphrase of {}: ", user.printed_name));
        let passphrase = prompt.map(|prompt| secret("COUNTERSIGN_PASSPHRASE", &[&prompt])).transpose()?;
        home.unlock(name, &passphrase.unwrap_or_default()).await
    }

    /// For what only a registered user can do.
    pub(crate) async fn signer(&self, home: &Countersign) -> Result<Actor, Error> {
        if home.directory()?.users().next().is_none() {
            return Err(Error::Usage("this home has no users yet: begin with `user add NAME`".into()));
        }
        if self.name.is_some() { self.actor(home).await } else { Err(Denied::Unauthenticated.into()) }
    }
}

pub(crate) fn local_user() -> Result<Actor, Error> {
    let unknown = |_| Error::Usage("the operating system gives no user name: pass --as".into());
    whoami::username().map(Actor::Local).map_err(unknown)
}

pub(crate) fn new_passphrase(name: &str) -> Result<Zeroizing<String>, Error> {
    secret("COUNTERSIGN_NEW_PASSPHRASE", &[&format!("New passphrase of {name}: "), "The same again: "])
}

/// Each prompt must get the same answer.
fn secret(variable: &str, prompts: &[&str]) -> Result<Zeroizing<String>, Error> {
    match env::var(variable) {
        Ok(secret) => return Ok(secret.into()),
        Err(env::VarError::NotUnicode(_)) => {
            return Err(Error::Usage(format!("{variable} is not valid Unicode")));
        }
        Err(env::VarError::NotPresent) => {}
    }
    if !io::stdin().is_terminal() {
        return Err(Error::Usage(format!("there is no terminal to ask for a passphrase at: set {variable}")));
    }
    let answers = prompts.iter().map(|prompt| rpassword::prompt_password(prompt).map(Zeroizing::new));
    let mut answers: Vec<_> = answers
        .collect::<io::Result<_>>()
        .map_err(|error| Error::Usage(format!("the passphrase cannot be read ({error}): set {variable}")))?;
    let last = answers.pop().filter(|last| answers.iter().all(|answer| answer == last));
    last.ok_or_else(|| Error::Usage("the passphrases differ".into()))
}
