//! Sets up what a command needs, and hands it to the module that does it.

pub(crate) mod access;
pub(crate) mod authoring;
mod authority;
mod batch;
pub(crate) mod bundles;
pub(crate) mod cases;
pub(crate) mod data;
pub(crate) mod demo;
mod documents;
pub(crate) mod gates;
pub(crate) mod impact;
pub(crate) mod insight;
pub(crate) mod knowledge;
pub(crate) mod notices;
pub(crate) mod ocr;
mod outline;
mod packs;
pub(crate) mod people;
pub(crate) mod proofs;
pub(crate) mod release;
pub(crate) mod report;
pub(crate) mod rows;
mod runs;
pub(crate) mod screen;
pub(crate) mod serve;
mod shadow;
mod users;

use std::env;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use countersign::{Case, Config, Countersign, Error, Pack, Reader, Request, Setup, Status};

use self::bundles::Bundles;
use crate::arguments::{Arguments, Command, PARSE_FILE, STORE_VARIABLE};
use crate::output::Output;
use crate::{Exit, summary};

pub(crate) fn execute(arguments: Arguments, output: Output) -> Result<Exit> {
    let program = env::current_exe().context("this program's own file cannot be found")?;
    let reader = Reader::isolated(program, vec![PARSE_FILE.into()]);
    if let Command::Bundles(Bundles::Verify { bundle: Some(bundle), pinned, ocr }) = &arguments.command {
        // Nothing on this machine has a say in the verdict: no home, and no configuration.
        ocr.as_deref().map(countersign::ocr::check).transpose()?;
        let config = ocr.iter().fold(Config::default(), |config, models| config.or_ocr_in(models));
        return block_on(bundles::verify(&Setup::new(reader, config), bundle, pinned, output));
    }
    if let Command::Demo(options) = &arguments.command {
        // Nor has the configuration a say here, or made-up runs could reach real people and systems.
        return block_on(demo::execute(
            Setup::new(reader, Config::default()),
            &program_name(),
            options,
            output,
        ));
    }
    let home = arguments.home.clone().or_else(|| env::home_dir().map(|home| home.join(".countersign")));
    let in_home = home.as_ref().map(|home| home.join("config.toml")).filter(|path| path.exists());
    let config = arguments.config.as_ref().or(in_home.as_ref()).map(|path| Config::read(path)).transpose()?;
    let models = countersign::ocr::folder_in(home.as_deref().unwrap_or(".countersign".as_ref()));
    let config =
        arguments.store.iter().fold(config.unwrap_or_default().or_ocr_in(&models), Config::with_store);
    if let Command::Ocr(command) = &arguments.command {
        return block_on(ocr::execute(command, config.ocr_folder().unwrap_or(&models), output));
    }
    let server = countersign_server::Config::of(&config)?;
    let setup = Setup::new(reader, config).with_versions_of(home.clone());
    // A server's clients have no business with its paths.
    let is_server = matches!(arguments.command, Command::Serve(_));
    let setup = if is_server { setup } else { setup.with_command(invocation(&arguments)?) };

    let pack = match &arguments.command {
        Command::Authoring(command) => {
            return authoring::execute(&setup, command, &invocation(&arguments)?, output);
        }
        Command::Test(test) => return block_on(test.execute(setup, home.as_deref(), output)),
        Command::Case(command) => Some(command.load(&setup)?),
        Command::Data(command) => return data::execute(&setup, command, output),
        Command::Screen(arguments) => return screen::screen(&setup, arguments, output),
        Command::Rules { pack } => return packs::rules(&setup, pack, output),
        Command::Read { file, outline: true, .. } => return outline::show(&setup, file, output),
        Command::Read { file, pages, .. } => return documents::read(&setup, file, pages.clone(), output),
        Command::Tools { connection } => return block_on(packs::tools(&setup, connection, output)),
        Command::Run { pack, .. } | Command::Batch { pack, .. } => Some(version(&setup, pack, output)?),
        Command::Impact(impact) => Some(version(&setup, &impact.pack, output)?),
        Command::Report(report) => Some(version(&setup, &report.pack, output)?),
        Command::People(command) => command.pack().map(|pack| version(&setup, pack, output)).transpose()?,
        _ => None,
    };
    let home = home.ok_or_else(|| Error::Usage("this user has no home folder: pass --home".into()))?;
    match &arguments.command {
        Command::Restore(restore) => return block_on(proofs::restore(&home, setup, restore, output)),
        Command::Migrate(migrate) => return proofs::migrate(&home, setup, migrate, output),
        Command::Serve(options) => return block_on(serve::serve(&home, setup, server, options, output)),
        Command::Mcp(options) => return block_on(serve::assist(&home, setup, &server, options)),
        _ => {}
    }
    let desk = Desk { home: Arc::new(Countersign::open(&home, setup)?), provider: server.provider(), output };
    block_on(async {
        if let Err(error) = desk.home.finish_erasures().await {
            output.message(format_args!("warning: erasures cannot be checked or completed: {error}"));
        }
        let resumes = matches!(arguments.command, Command::Resume { .. });
        let is_about_notices = matches!(arguments.command, Command::Notices(_));
        let exit = desk.execute(arguments.command, pack).await;
        if resumes || desk.home.has_written() && !is_about_notices {
            desk.send_notices().await;
        }
        desk.keep_checkpoint().await;
        desk.home.close().await;
        exit
    })
}

/// A pack's name means its live version, which whoever is editing a folder of that name may not expect.
fn version(setup: &Setup, name: &str, output: Output) -> Result<Arc<Pack>> {
    let (pack, folder) = (setup.load_version(name)?, format!("./{name}"));
    if pack.id.name == name && setup.load_pack(&folder).is_ok_and(|beside| beside.id != pack.id) {
        output.message(format_args!("note: this is the live version of `{name}`; the folder is {folder}"));
    }
    Ok(pack)
}

fn block_on(command: impl Future<Output = Result<Exit>>) -> Result<Exit> {
    let runtime = tokio::runtime::Runtime::new()?;
    let exit = runtime.block_on(command);
    // A call that timed out may still be blocking a thread, and nothing awaits its result.
    runtime.shutdown_background();
    exit
}

/// An open home, and where to print.
struct Desk {
    home: Arc<Countersign>,
    /// The single sign-on that the configuration describes.
    provider: Option<countersign::system::Provider>,
    output: Output,
}

impl Desk {
    async fn execute(&self, command: Command, pack: Option<Arc<Pack>>) -> Result<Exit> {
        match (command, pack) {
            (Command::Run { paths, options, .. }, Some(pack)) => {
                self.run(Request { paths, ..options.request(pack, &self.home).await? }).await
            }
            (Command::Batch { path, defer, options, columns, .. }, Some(pack)) => {
                self.batch(path, columns, Request { defer, ..options.request(pack, &self.home).await? }).await
            }
            (Command::Report(report), Some(pack)) => self.report(&pack, report),
            (Command::Case(command), Some(pack)) => self.add_case(command, &pack).await,
            (Command::Impact(impact), Some(pack)) => self.impact(pack, impact).await,
            (Command::Runs { rebuild }, _) => self.runs(rebuild).await,
            (Command::Show { run, version, out, masked }, _) => {
                self.show(run, version, out.as_deref(), masked)
            }
            (Command::Log { run, masked: false }, _) => self.log(run),
            (Command::Log { run, masked: true }, _) => self.log_masked(run),
            (Command::Insight(command), _) => self.insight(command).await,
            (Command::Resume { run, budget, user }, _) => {
                let budget =
                    if let Some(usd) = budget { Some((usd, user.actor(&self.home).await?)) } else { None };
                match run {
                    Some(run) => self.conclude(&self.home.resume_in_turn(run, budget, None).await?),
                    None => self.resume_all(budget).await,
                }
            }
            (Command::People(command), pack) => self.people(command, pack.as_deref()).await,
            (Command::Release(command), _) => self.release(command).await,
            (Command::Token(command), _) => self.token(command).await,
            (Command::Sso(command), _) => self.sso(command).await,
            (Command::Knowledge(command), _) => self.knowledge(command).await,
            (Command::Notices(command), _) => self.notices(command).await,
            (Command::Inbox { role }, _) => self.inbox(role.as_deref()),
            (Command::Decide { gates, verdict, by }, _) => self.decide(&gates, verdict, by).await,
            (Command::Supply { gate, items, by }, _) => self.supply(gate, items, by).await,
            (Command::Bundles(command), _) => self.bundles(command).await,
            (Command::Proofs(command), _) => self.proofs(command).await,
            (command, _) => bail!("{command:?} needs no home"),
        }
    }

    /// Writes the reports of a run that has just been worked on, and prints it.
    fn conclude(&self, case: &Case) -> Result<Exit> {
        if case.run.status() == Status::Running {
            self.output.message(format_args!("Another process is working on run {}.", case.id));
        }
        let published = self.home.publish(case, None);
        if let Some(fault) = case.run.failure() {
            self.output.message(format_args!("error: {fault}"));
        }
        self.print(case)?;
        if let Err(error) = published {
            self.output.message(format_args!("error: {error}"));
            self.output
                .message(format_args!("The run is safe. To write its reports: show {} --out DIR", case.id));
            return Ok(Exit::Fault);
        }
        Ok(exit_for(case))
    }

    fn print(&self, case: &Case) -> Result<()> {
        Ok(self.output.result(&self.home.view(case), |view| summary::run(view, &case.run.outputs()))?)
    }
}

fn exit_for(case: &Case) -> Exit {
    match case.run.failure() {
        None => Exit::Done,
        Some(fault) if fault.code == "unreadable_file" => Exit::Usage,
        Some(_) => Exit::Fault,
    }
}

fn program_name() -> String {
    env::args_os().next().map_or_else(|| "countersign".into(), |name| name.to_string_lossy().into())
}

/// How to call this program again on the same home, so that a printed command can be pasted.
fn invocation(arguments: &Arguments) -> Result<String> {
    let mut words = vec![std::ffi::OsString::from(program_name())];
    for (flag, path) in [("--home", &arguments.home), ("--config", &arguments.config)] {
        if let Some(path) = path {
            words.extend([flag.into(), std::path::absolute(path)?.into_os_string()]);
        }
    }
    let is_typed = |url: &&String| env::var(STORE_VARIABLE).as_ref() != Ok(url);
    if let Some(url) = arguments.store.as_ref().filter(is_typed).filter(|url| !may_hold_password(url)) {
        words.extend(["--store".into(), url.into()]);
    }
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    Ok(shlex::try_join(words.iter().map(AsRef::as_ref))?)
}

/// Printed commands go into reports and notices.
fn may_hold_password(url: &str) -> bool {
    let user = url.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@'));
    user.is_some_and(|(user, _)| user.contains(':')) || url.contains("password")
}
