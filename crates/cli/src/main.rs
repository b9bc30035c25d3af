//! The `countersign` command. `arguments` says what it takes, `commands` does it, and `output` prints.

mod arguments;
mod commands;
mod identity;
mod log;
mod output;
mod summary;
mod times;
mod tree;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use countersign::warehouse::PARQUET;

use self::arguments::{Arguments, Command};
use self::output::Output;

/// A run makes and drops thousands of small values, across threads. The system's allocator spends a fifth of a batch on that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended. It follows a run's status, never the results of its checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// A run failed, or a pack has a fault.
    Fault = 1,
    /// Bad usage, or no readable input.
    Usage = 2,
    /// The reader of our output left early, as with `| head`. Shells give this for SIGPIPE.
    PipeClosed = 141,
}

impl Exit {
    fn of(error: &anyhow::Error) -> Self {
        if error.downcast_ref().is_some_and(countersign::Error::is_usage) { Self::Usage } else { Self::Fault }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Command::ParseFile { conversion } = &arguments.command {
        let is_parquet = conversion.as_deref() == Some(PARQUET.name);
        return if is_parquet { PARQUET.serve() } else { countersign::serve_child() };
    }
    if !matches!(arguments.command, Command::Serve(_)) {
        log::start_without_spans();
    }

    let output = Output::new(arguments.json);
    let exit = commands::execute(arguments, output).unwrap_or_else(|error| {
        // It must not pass for success, since what went unread may have been a failed verification.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::PipeClosed;
        }
        output.error(&error);
        Exit::of(&error)
    });
    ExitCode::from(exit as u8)
}
