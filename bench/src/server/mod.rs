//! The real `countersign serve`: how fast its pages are in a full home, and what a crash under load does.

mod crash;
mod pages;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    #[command(subcommand)]
    measure: Measure,
    /// The command to start [default: countersign, beside this program]
    #[arg(long, global = true, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum Measure {
    /// Store purchase requests of several teams and each pack's samples, time the pages, and print lines of JSON
    Pages {
        #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(100..))]
        runs: u32,
        /// How many times each page is asked for
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
        requests: u32,
        /// Keep the home in this folder, and use it as it is if it has been filled before
        #[arg(long, value_name = "DIR")]
        home: Option<PathBuf>,
    },
    /// Submit from many clients, kill the server half-way, start it again, and count what was lost or doubled
    Crash {
        #[arg(long, default_value_t = 200)]
        clients: usize,
        #[arg(long, default_value_t = 60)]
        seconds: u64,
    },
}

pub(crate) async fn run(Options { measure, program }: Options) -> Result<ExitCode> {
    let beside =
        std::env::current_exe()?.with_file_name(format!("countersign{}", std::env::consts::EXE_SUFFIX));
    let (program, scratch) = (program.unwrap_or(beside), tempfile::tempdir()?);
    let folder = scratch.path().join("home");
    match measure {
        Measure::Pages { runs, requests, home } => {
            pages::run(&site::Site::open(program, home.unwrap_or(folder))?, runs, requests).await
        }
        Measure::Crash { clients, seconds } => {
            crash::run(&site::Site::open(program, folder)?, clients, seconds).await
        }
    }
}

/// In milliseconds, to a tenth.
fn percentile(sorted: &[std::time::Duration], percent: usize) -> Option<f64> {
    let place = (sorted.len() * percent).div_ceil(100).checked_sub(1)?;
    Some((sorted.get(place)?.as_secs_f64() * 1e4).round() / 10.0)
}
