//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};
use countersign::cells::typed;
use countersign::{Countersign, Decimal, GateId, Pack, Request, RunId, Setting};

use crate::identity::{Author, User};

/// The hidden command that a child process runs to parse one file.
pub(crate) const PARSE_FILE: &str = "parse-file";

pub(crate) const STORE_VARIABLE: &str = "COUNTERSIGN_STORE";

/// Models judge, code computes, people sign, the ledger proves it.
#[derive(Debug, Parser)]
#[command(
    name = "countersign",
    version,
    after_help = "Examples:\n  countersign demo\n  countersign run credit annual-report.pdf"
)]
pub(crate) struct Arguments {
    /// The data folder, created on first use [default: ~/.countersign]
    #[arg(long, global = true, env = "COUNTERSIGN_HOME", value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// The operator's configuration [default: config.toml in the data folder, if it is there]
    #[arg(long, global = true, env = "COUNTERSIGN_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Keep the ledger in PostgreSQL, at postgresql://USER@HOST/DATABASE [default: in the data folder]
    #[arg(long, global = true, env = STORE_VARIABLE, hide_env_values = true, value_name = "URL")]
    pub store: Option<String>,
    /// Print JSON, one line per result
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Run the four shipped packs on their samples, in a home of their own
    Demo(crate::commands::demo::Demo),
    /// Run a pack until it ends or waits for a person, and write its reports
    Run {
        /// The name of a shipped pack, or a folder
        pack: String,
        /// Files or folders to work on
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Submit,
    },
    /// Start a run for each file or sub-folder of a folder, or for each row of a table
    Batch {
        /// The name of a shipped pack, or a folder
        pack: String,
        /// A folder, or a CSV, XLSX or XLS file
        path: PathBuf,
        /// Send model calls through the provider's batches at half price; `resume` collects the replies
        #[arg(long)]
        defer: bool,
        #[command(flatten)]
        options: Submit,
        #[command(flatten)]
        columns: crate::commands::rows::Columns,
    },
    /// Write a pack's reports on all of its runs together
    Report(crate::commands::report::Report),
    /// Try a changed pack on the home's past runs, with no effect, and list what would flip
    Impact(crate::commands::impact::ImpactArgs),
    /// Get the models that read scans and photos
    #[command(subcommand)]
    Ocr(crate::commands::ocr::Ocr),
    /// List all runs
    Runs {
        /// First work out the list again from the runs' events
        #[arg(long)]
        rebuild: bool,
    },
    /// Show a run as it stands
    Show {
        run: RunId,
        /// An earlier version, as it was signed before a correction
        #[arg(long, value_name = "N")]
        version: Option<u32>,
        /// Also write its reports to this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Put pseudonyms in place of its content
        #[arg(long, conflicts_with = "out")]
        masked: bool,
    },
    /// List a run's events, after checking their hash chain
    Log {
        run: RunId,
        /// Put pseudonyms in place of their content
        #[arg(long)]
        masked: bool,
    },
    #[command(flatten)]
    Insight(crate::commands::insight::Insight),
    /// Go on with a run after a crash, an outage or a wait for replies, or with every unfinished run
    Resume {
        run: Option<RunId>,
        /// A new cap on the run's whole spend; with no RUN, for each run that has used up its own
        #[arg(long, value_name = "USD", value_parser = dollars)]
        budget: Option<Decimal>,
        #[command(flatten)]
        user: User,
    },
    /// List the gates that wait for people
    Inbox {
        /// Only those for this role
        #[arg(long)]
        role: Option<String>,
    },
    /// Approve or reject one gate or several
    Decide {
        /// A gate's id, or a range of one run's gates, such as RUN-2..9
        #[arg(required = true, value_name = "GATE")]
        gates: Vec<crate::commands::gates::Gates>,
        verdict: Verdict,
        #[command(flatten)]
        by: Author,
    },
    /// Give a gate the values or files that it asks for
    Supply {
        gate: GateId,
        #[arg(required = true, value_name = "NAME=VALUE|FILE")]
        items: Vec<String>,
        #[command(flatten)]
        by: Author,
    },
    #[command(flatten)]
    People(crate::commands::people::PeopleCommand),
    /// Propose, promote and roll back the versions of packs
    #[command(subcommand)]
    Release(crate::commands::release::ReleaseCommand),
    /// Issue, list and revoke the tokens with which programs use the server
    #[command(subcommand)]
    Token(crate::commands::access::TokenCommand),
    /// Sign for a provider of single sign-on, and for the roles that its groups give
    #[command(subcommand)]
    Sso(crate::commands::access::SsoCommand),
    /// Keep and search knowledge bases of regulations, definitions, playbooks and precedents
    #[command(subcommand)]
    Knowledge(crate::commands::knowledge::Knowledge),
    /// Send notices to chat, mail and webhooks, and list what was sent
    #[command(subcommand)]
    Notices(crate::commands::notices::Notices),
    #[command(flatten)]
    Authoring(crate::commands::authoring::Authoring),
    /// Work a pack's cases, and hold the results against its thresholds
    Test(crate::commands::cases::Test),
    /// Make a case of a signed run
    #[command(subcommand)]
    Case(crate::commands::cases::CaseCommand),
    /// Check files against a pack's data contract, or copy them from a database
    #[command(subcommand)]
    Data(crate::commands::data::Data),
    /// List a pack's formulas, rules and decision tables
    Rules { pack: String },
    /// List an MCP server's tools, as declarations to paste into a pack
    Tools { connection: String },
    /// Screen names against sanctions lists and your own
    Screen(crate::commands::screen::Screen),
    /// Show a file's text and tables, as packs see them
    Read {
        file: PathBuf,
        /// Only these pages or sheets, such as 58 or 58-60
        #[arg(long, value_parser = page_range)]
        pages: Option<RangeInclusive<u32>>,
        /// Show its clauses, defined terms and broken references instead
        #[arg(long, conflicts_with = "pages")]
        outline: bool,
    },
    #[command(flatten)]
    Bundles(crate::commands::bundles::Bundles),
    #[command(flatten)]
    Proofs(crate::commands::proofs::Proofs),
    /// Make a home from a backup, erase again what was erased since, and verify it
    Restore(crate::commands::proofs::Restore),
    /// Set up or upgrade the tables in PostgreSQL, and move this home's ledger there
    Migrate(crate::commands::proofs::Migrate),
    /// Host the console, the HTTP API and MCP for a team
    Serve(crate::commands::serve::Serve),
    /// Let an assistant start runs, read results and ask why, over standard input and output
    Mcp(crate::commands::serve::Mcp),
    #[command(name = PARSE_FILE, hide = true)]
    ParseFile { conversion: Option<String> },
}

#[derive(Debug, Args)]
pub(crate) struct Submit {
    /// Give an input
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub inputs: Vec<Setting>,
    /// A folder of reference tables, each named after the input that it fills
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Override one of the pack's parameters, which marks the run unreleased
    #[arg(long = "param", value_name = "NAME=VALUE")]
    pub params: Vec<Setting>,
    /// What agents ask: none, anthropic, bedrock, openai:NAME, folder:DIR or a profile of the configuration
    #[arg(long, default_value = "none")]
    pub model: String,
    /// The most that a run may spend on models
    #[arg(long, value_name = "USD", value_parser = dollars)]
    pub budget: Option<Decimal>,
    /// Repeating a submission with the same key gives the same run
    #[arg(long)]
    pub key: Option<String>,
    /// The folder for reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub out: PathBuf,
    /// The team whose run it is [default: your own, if you have one]
    #[arg(long)]
    pub team: Option<String>,
    #[command(flatten)]
    pub user: User,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Verdict {
    Approve,
    Reject,
}

impl Submit {
    pub(crate) async fn request(
        self,
        pack: Arc<Pack>,
        home: &Countersign,
    ) -> Result<Request, countersign::Error> {
        let Self { inputs, data, params, model, budget, key, out, team, user } = self;
        let model = Some(model).filter(|model| model != "none");
        Ok(Request {
            inputs,
            data,
            params,
            model,
            budget,
            key,
            out: Some(out),
            team,
            ..Request::new(pack, user.actor(home).await?)
        })
    }
}

pub(crate) fn amount(text: &str) -> Result<Decimal, String> {
    let amount = typed::number(text).ok().filter(|amount| !amount.is_sign_negative());
    amount.ok_or_else(|| "give an amount such as 50,000".into())
}

pub(crate) fn date(text: &str) -> Result<countersign::Date, String> {
    typed::date(text).map_err(|wanted| format!("give {wanted}"))
}

pub(crate) fn dollars(text: &str) -> Result<Decimal, String> {
    amount(text.trim().trim_start_matches('$'))
        .map_err(|_| "give an amount of US dollars, such as 0.50".into())
}

fn page_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a page such as 58, or a range such as 58-60".into()),
    }
}
