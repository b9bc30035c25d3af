//! Reading in a child process, so that a hostile file costs only that process.
//!
//! The parent sends what it wants and then the file, each after its length, then holds the child's input open.
//! The end of that input means that the parent is gone, however it died, and the child leaves too.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use countersign_core::located::Document;
use countersign_core::prose::Prose;
use serde::de::DeserializeOwned;

use crate::view::{Wanted, parse};
use crate::{Cause, Limit, picture, scan};

pub(crate) const COMPLAINT_BYTES: u64 = 1 << 16;
/// Each page for OCR adds this fraction of the time that a file is given.
const PICTURES_IN_TIME_LIMIT: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub time_limit: Duration,
}

impl Child {
    pub(crate) fn read<T: DeserializeOwned>(&self, wanted: &Wanted, bytes: &[u8]) -> Result<T, Cause> {
        let pictures = if let Wanted::Scans { pages, .. } = wanted { pages.len() as u32 } else { 0 };
        let time_limit = self.time_limit + self.time_limit / PICTURES_IN_TIME_LIMIT * pictures;
        let not_started = |error| Cause::NotStarted(format!("{}: {error}", self.program.display()));
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            // A parser has no use for keys.
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(not_started)?;
        let (input, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let complaint = thread::spawn(move || drain(errors, COMPLAINT_BYTES));
            let answer = drain(output, Limit::MemoryBytes.most() as u64);
            sender.send((answer, complaint.join().unwrap_or_default()))
        });
        let reply = thread::scope(|scope| {
            // A failed write means that the child is dead, and its status will say why.
            scope.spawn(|| input.as_ref().map(|input| send(input, wanted, bytes)));
            let reply = receiver.recv_timeout(time_limit);
            child.kill().ok();
            reply
        });
        let status = child.wait().map_err(|error| Cause::Crashed(error.to_string()))?;
        let (answer, complaint) = reply.map_err(|_| Cause::TimedOut(time_limit))?;
        postcard::from_bytes(&answer).unwrap_or_else(|_| {
            Err(if String::from_utf8_lossy(&complaint).contains("memory allocation of") {
                Cause::Over(Limit::MemoryBytes)
            } else {
                Cause::Crashed(status.to_string())
            })
        })
    }
}

fn send(mut input: impl Write, wanted: &Wanted, bytes: &[u8]) -> io::Result<()> {
    for part in [&postcard::to_stdvec(wanted).map_err(io::Error::other)?, bytes] {
        input.write_all(&(part.len() as u64).to_le_bytes())?;
        input.write_all(part)?;
    }
    Ok(())
}

fn receive_part() -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    io::stdin().read_exact(&mut length)?;
    let length = usize::try_from(u64::from_le_bytes(length)).map_err(io::Error::other)?;
    Limit::FileBytes.check(length).map_err(io::Error::other)?;
    let mut part = vec![0; length];
    io::stdin().read_exact(&mut part)?;
    Ok(part)
}

/// Reads a pipe to its end and keeps the start. What was read before a failure is all there is to have.
pub(crate) fn drain(pipe: Option<impl Read>, most_bytes: u64) -> Vec<u8> {
    let mut kept = Vec::new();
    if let Some(mut pipe) = pipe {
        pipe.by_ref().take(most_bytes).read_to_end(&mut kept).ok();
        io::copy(&mut pipe, &mut io::sink()).ok();
    }
    kept
}

/// All that the child of an isolated [`Reader`](crate::Reader) does: a file comes in, its document goes out.
pub fn serve_child() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    limit_memory()?;
    let wanted = postcard::from_bytes(&receive_part()?).map_err(io::Error::other)?;
    let bytes = receive_part()?;
    leave_with_parent();
    let answer = match wanted {
        Wanted::Document(scans) => postcard::to_stdvec(&parse::<Document>(&bytes, &scans)),
        Wanted::Prose(scans) => postcard::to_stdvec(&parse::<Prose>(&bytes, &scans)),
        Wanted::Scans { models, pages } => postcard::to_stdvec(&scan::recognise(&bytes, &models, &pages)),
        Wanted::Picture { page, dots_per_inch } => {
            postcard::to_stdvec(&picture::render(&bytes, page, dots_per_inch))
        }
    };
    io::stdout().write_all(&answer.map_err(io::Error::other)?)?;
    io::stdout().flush()
}

/// Call it once all that the parent sends has been read.
pub(crate) fn leave_with_parent() {
    thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        process::exit(1)
    });
}

/// Limits data rather than address space, of which every thread reserves much that it never uses.
#[cfg(target_os = "linux")]
pub(crate) fn limit_memory() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    for (resource, most) in [(Resource::Data, Limit::MemoryBytes.most() as u64), (Resource::Core, 0)] {
        let most = Some(getrlimit(resource).current.map_or(most, |current| current.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}
