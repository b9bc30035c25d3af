//! Turning a file of another crate's format into a stream of text, with the reader's isolation.
//!
//! The child is the reader's own, with one more argument. It gets the file after its length, and writes the text as it
//! goes. It is ended when the text is no longer wanted, or when it has given none for the reader's time limit.

use std::io::{self, BufWriter, Cursor, Read, Write};
use std::process::{self, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::isolation::{self, Child};
use crate::{Cause, Limit};

const CHUNK_BYTES: usize = 256 << 10;
const CHUNKS_AHEAD: usize = 4;
/// How a child says that the file is at fault, and that what it wrote last is the cause.
const REFUSED: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    /// The argument that tells the child to call [`Conversion::serve`].
    pub name: &'static str,
    pub convert: fn(Vec<u8>, &mut (dyn Write + Send)) -> Result<(), String>,
}

/// The text, as it comes. An error in reading it holds a [`Cause`].
#[derive(Debug)]
pub struct Converted {
    chunks: Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    patience: Duration,
    worker: Option<Worker>,
}

#[derive(Debug)]
enum Worker {
    Thread(JoinHandle<Result<(), String>>),
    Process(process::Child, JoinHandle<Vec<u8>>),
}

struct Chunks(SyncSender<Vec<u8>>);

impl Conversion {
    /// All that the child does.
    pub fn serve(self) -> ExitCode {
        let served = || {
            #[cfg(target_os = "linux")]
            isolation::limit_memory()?;
            let mut length = [0; 8];
            io::stdin().read_exact(&mut length)?;
            let mut bytes = vec![0; usize::try_from(u64::from_le_bytes(length)).map_err(io::Error::other)?];
            io::stdin().read_exact(&mut bytes)?;
            isolation::leave_with_parent();
            self.run(bytes, io::stdout()).map_err(io::Error::other)
        };
        served().map_or_else(
            |cause| {
                eprint!("{cause}");
                REFUSED.into()
            },
            |()| ExitCode::SUCCESS,
        )
    }

    fn run(self, bytes: Vec<u8>, output: impl Write + Send) -> Result<(), String> {
        let mut output = BufWriter::with_capacity(CHUNK_BYTES, output);
        (self.convert)(bytes, &mut output)?;
        output.flush().map_err(|error| error.to_string())
    }

    pub(crate) fn start(
        self,
        child: Option<&Child>,
        input: Box<dyn Read + Send>,
        length: u64,
    ) -> Result<Converted, Cause> {
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        let (mut input, mut output) = (input.take(length), Chunks(sender));
        let worker = match child {
            None => Worker::Thread(thread::spawn(move || {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
                self.run(bytes, output)
            })),
            Some(Child { program, arguments, .. }) => {
                let mut command = Command::new(program);
                command.args(arguments).arg(self.name).env_clear();
                let spawned =
                    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
                let mut process =
                    spawned.map_err(|error| Cause::NotStarted(format!("{}: {error}", program.display())))?;
                let (pipes, errors) =
                    (process.stdin.take().zip(process.stdout.take()), process.stderr.take());
                // Where this fails the child is dead, or will be once its input closes, and its status says why.
                thread::spawn(move || {
                    let (mut file, mut text) = pipes.ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?;
                    file.write_all(&length.to_le_bytes())?;
                    if io::copy(&mut input, &mut file)? < length {
                        return Err(io::Error::from(io::ErrorKind::UnexpectedEof));
                    }
                    io::copy(&mut text, &mut BufWriter::with_capacity(CHUNK_BYTES, &mut output))
                });
                Worker::Process(
                    process,
                    thread::spawn(move || isolation::drain(errors, isolation::COMPLAINT_BYTES)),
                )
            }
        };
        let patience = child.map_or(Duration::MAX, |child| child.time_limit);
        Ok(Converted { chunks, chunk: Cursor::default(), patience, worker: Some(worker) })
    }
}

impl Worker {
    fn finish(self) -> Result<(), Cause> {
        let unparsed = || Cause::damaged("its structure cannot be parsed");
        let (mut process, complaint) = match self {
            Self::Thread(thread) => return thread.join().map_err(|_| unparsed())?.map_err(Cause::Refused),
            Self::Process(process, complaint) => (process, complaint),
        };
        let status = process.wait().map_err(|error| Cause::Crashed(error.to_string()))?;
        let complaint = String::from_utf8_lossy(&complaint.join().unwrap_or_default()).into_owned();
        match status.code() {
            Some(0) => Ok(()),
            Some(code) if code == i32::from(REFUSED) => Err(Cause::Refused(complaint)),
            _ if complaint.contains("memory allocation of") => Err(Cause::Over(Limit::MemoryBytes)),
            _ => Err(Cause::Crashed(status.to_string())),
        }
    }
}

impl Read for Converted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(self.patience) {
                Ok(chunk) => self.chunk = Cursor::new(chunk),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(io::Error::other(Cause::TimedOut(self.patience)));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.worker.take().map_or(Ok(()), Worker::finish).map_err(io::Error::other)?;
                }
            }
        }
        self.chunk.read(buffer)
    }
}

impl Drop for Converted {
    fn drop(&mut self) {
        if let Some(Worker::Process(mut process, _)) = self.worker.take() {
            process.kill().and_then(|()| process.wait()).ok();
        }
    }
}

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !bytes.is_empty() {
            self.0.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
