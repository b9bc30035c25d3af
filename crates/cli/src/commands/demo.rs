//! The shipped packs on their samples, in a home of their own: an audited ledger must never hold made-up runs.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use countersign::system::Terms;
use countersign::{Actor, Case, CheckResult, Countersign, Error, Pack, Setup, shipped_packs};
use countersign_server::Config;
use serde_json::json;
use tempfile::TempDir;

use super::exit_for;
use super::serve::{self, Serve};
use crate::Exit;
use crate::identity::local_user;
use crate::output::{Output, table};

/// Each user's name, and what to do as them. Two approve, since some gates take two people.
const USERS: [(&str, &str); 4] = [
    ("preparer", "starts runs and corrects them"),
    ("approver", "signs"),
    ("second-approver", "signs where two must"),
    ("auditor", "reads everything, verifies the ledger and manages users"),
];

#[derive(Debug, Args)]
pub(crate) struct Demo {
    /// Then serve the console on these runs, with throw-away users
    #[arg(long)]
    serve: bool,
    #[command(flatten)]
    server: Serve,
    /// The folder for the reports, and for the demo's own home
    #[arg(long, value_name = "DIR", default_value = "countersign-demo")]
    out: PathBuf,
}

pub(super) async fn execute(setup: Setup, program: &str, demo: &Demo, output: Output) -> Result<Exit> {
    let unwritten = |cause| Error::Write { path: demo.out.clone(), cause };
    std::fs::create_dir_all(&demo.out).map_err(unwritten)?;
    let mut folder = TempDir::with_prefix_in("home-", &demo.out).map_err(unwritten)?;
    // With no server, it stays for the commands that the reports print.
    folder.disable_cleanup(!demo.serve);
    let command = shlex::try_join([program, "--home", &folder.path().to_string_lossy()])?;
    let packs: Vec<_> = shipped_packs().map(|name| setup.load_pack(name)).collect::<Result<_, _>>()?;
    let (home, catalogue) =
        serve::open(folder.path(), setup.with_command(&command), &Config::default()).await?;

    let passphrase = demo.serve.then(passphrase).transpose()?;
    let preparer = match &passphrase {
        Some(passphrase) => add_users(&home, &packs, passphrase).await?,
        None => local_user()?,
    };
    let exit = run_all(&home, packs, preparer, &demo.out, output).await?;
    let Some(passphrase) = passphrase else {
        output.message(format_args!("Every company and figure is fictional, and no model was asked."));
        output.message(format_args!("To review and sign these in a browser: {program} demo --serve"));
        output.message(format_args!("To look further: {command} inbox"));
        return Ok(exit);
    };

    let server = serve::bind(&home, folder.path(), catalogue, Config::default(), &demo.server).await?;
    let (stop, url) = (serve::stop_signal()?, server.url()?);
    let users = USERS.map(|(name, _)| name);
    output.result(&json!({ "url": url, "users": users, "passphrase": passphrase }), |_| {
        let users = table(USERS.map(|(name, part)| vec![name.into(), part.into()]), "  ");
        format!("Listening on {url}\nLog in with the passphrase {passphrase} as:\n{users}Ctrl-C stops it, and deletes its home.")
    })?;
    if io::stdout().is_terminal() && open::that_detached(&url).is_err() {
        output.message("Open that address in a browser.");
    }
    server.run(stop).await?;
    Ok(exit)
}

async fn run_all(
    home: &Arc<Countersign>,
    packs: Vec<Arc<Pack>>,
    by: Actor,
    out: &Path,
    output: Output,
) -> Result<Exit> {
    let start = |pack| {
        let (home, by, out) = (home.clone(), by.clone(), out.to_owned());
        tokio::spawn(async move {
            let cases = home.run_samples(pack, by, &out).await?;
            cases.iter().try_for_each(|case| home.publish(case, None).map(drop)).and(Ok(cases))
        })
    };
    let mut worst = Exit::Done;
    for running in packs.into_iter().map(start).collect::<Vec<_>>() {
        let cases = running.await??;
        if output.is_json() {
            cases.iter().try_for_each(|case| output.result(&home.view(case), |_| String::new()))?;
        } else if !cases.is_empty() {
            output.result(&(), |()| listing(home, &cases))?;
            output.line("")?;
        }
        worst = cases.iter().map(exit_for).fold(worst, Exit::max);
    }
    Ok(worst)
}

/// A pack's runs, each with its reports below it.
fn listing(home: &Countersign, cases: &[Case]) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let run = |case: &Case| {
        let (view, title) = (home.view(case), home.listing(case.id).map(|it| it.title).unwrap_or_default());
        let failed = view.checks.iter().filter(|check| check.result == CheckResult::Fail).count();
        let waits = view.gates.first().map(|gate| format!(" for {}", gate.role)).unwrap_or_default();
        let files = view
            .files
            .iter()
            .map(|path| format!("      {}\n", path.strip_prefix(&here).unwrap_or(path).display()));
        let (status, checks, files) = (view.status.name(), view.checks.len(), files.collect::<String>());
        format!("  {title}: {failed} of {checks} checks failed; {status}{waits}\n{files}")
    };
    let heading =
        cases.first().map(|case| case.run.pack().title.get(countersign::Language::En)).unwrap_or_default();
    format!("{heading}\n{}", cases.iter().map(run).collect::<String>())
}

/// Gives the preparer.
async fn add_users(home: &Countersign, packs: &[Arc<Pack>], passphrase: &str) -> Result<Actor, Error> {
    let [(preparer, _), approver, second, (auditor, _)] = USERS;
    home.add_user(auditor, Terms { roles: ["auditor".into()].into(), ..Terms::default() }, passphrase, None)
        .await?;
    let administrator = home.unlock(auditor, passphrase).await?;
    let roles: BTreeSet<String> = packs.iter().flat_map(|pack| pack.roles.clone()).collect();
    for name in [preparer, approver.0, second.0] {
        home.add_user(
            name,
            Terms { roles: roles.clone(), ..Terms::default() },
            passphrase,
            Some(&administrator),
        )
        .await?;
    }
    home.unlock(preparer, passphrase).await
}

fn passphrase() -> Result<String> {
    Ok(format!("demo-{:08x}", getrandom::u32()?))
}
