//! Benchmarks and accuracy runs. Each goes through the public library, with default settings.

mod bank;
mod contracts;
mod evidence;
mod impact;
mod procurement;
mod retrieval;
mod returns;
mod scans;
mod screening;
mod server;
mod statements;
mod steps;
mod vectors;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// A run makes and drops thousands of small values, across threads. The system's allocator spends a fifth of a batch on that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Debug, Parser)]
#[command(name = "countersign-bench", about = "Benchmarks and accuracy runs")]
enum Command {
    /// Time durable steps, and print one line of JSON
    Steps(steps::Workload),
    /// Fill a home, time its checkpoints, proofs and verification, and print one line of JSON
    Evidence {
        #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
        events: u64,
        /// Fill this new folder and keep it, to time other commands on
        #[arg(long, value_name = "DIR")]
        home: Option<PathBuf>,
    },
    /// Time `impact` over made-up credit runs, and hold its list against submitting them again
    Impact(impact::Options),
    /// Run tables of purchases through the procurement pack, with no model
    #[command(subcommand)]
    Procurement(procurement::Measure),
    /// Score and time a knowledge base of DIR/corpus.jsonl on DIR/questions.jsonl, and print lines of JSON
    Retrieval(retrieval::Options),
    /// Start the real server, and time its pages or kill it under load
    Server(server::Options),
    /// Run the published vectors in DIR/merkle-rfc6962 and DIR/jcs-rfc8785
    Vectors { dir: PathBuf },
    /// Score the contract pack's clauses and findings against DIR/gold.jsonl and DIR/gold_zh.jsonl
    Contracts(contracts::Options),
    /// Hold the regulatory pack against real filings, a naive calculation and a loan tape, and time it
    Returns(returns::Options),
    /// Write the extracts of a fictional bank, for the return cn-1104
    Bank(bank::Options),
    /// Score screening on published lists, clean names and labelled pairs, and print lines of JSON
    Screening(screening::Options),
    /// Scan the statement pages of the PDFs in DIR/gold.jsonl, and score and time the credit pack on them
    Scans(scans::Options),
    /// Score the credit pack's figures, with no model, against DIR/gold.jsonl
    Statements {
        dir: PathBuf,
        /// Print JSON, a line per file and a line of totals
        #[arg(long)]
        json: bool,
    },
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Steps(workload) => steps::run(workload).await,
        Command::Evidence { events, home } => evidence::run(events, home).await,
        Command::Impact(options) => impact::run(options).await,
        Command::Procurement(measure) => procurement::run(measure).await,
        Command::Retrieval(options) => retrieval::run(options).await,
        Command::Server(options) => server::run(options).await,
        Command::Vectors { dir } => vectors::run(&dir),
        Command::Contracts(options) => contracts::run(options).await,
        Command::Returns(options) => returns::run(options).await,
        Command::Bank(bank::Options { dir, bank }) => bank.write(&dir).map(|()| ExitCode::SUCCESS),
        Command::Screening(options) => screening::run(&options),
        Command::Scans(options) => scans::run(options).await,
        Command::Statements { dir, json } => statements::run(&dir, json).await,
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
