//! What a client sends to start a run or answer a gate: texts, and files that lie in a scratch folder meanwhile.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use axum::extract::multipart::{Field, MultipartError};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, EXPECT};
use countersign::Setting;
use futures_util::StreamExt;
use tempfile::TempDir;
use tokio::fs;
use tokio::io::{AsyncWriteExt, BufWriter};

use crate::Problem;
use crate::app::App;
use crate::extract::malformed;
use crate::scratch::Scratch;

const MOST_PARTS: usize = 2_000;
const MOST_TEXT_BYTES: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(5);
const WRITE_BYTES: usize = 256 << 10;

#[derive(Debug, Default)]
pub(crate) struct Form {
    texts: Vec<(String, String)>,
    files: Vec<(String, PathBuf)>,
    folder: Option<TempDir>,
}

/// The inputs of a form. It keeps their files until it is dropped.
#[derive(Debug)]
pub(crate) struct Given {
    /// For the first input that takes files.
    pub paths: Vec<PathBuf>,
    /// As the client typed them.
    pub typed: Vec<Setting>,
    /// The files of named inputs, by their paths here.
    pub uploaded: Vec<Setting>,
    _folder: Option<TempDir>,
}

impl FromRequest<App> for Form {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let too_large = || {
            let detail = format!("a request may upload at most {} MiB", app.config.upload_mib);
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail)
        };
        let stated =
            request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if stated.is_some_and(|bytes: usize| bytes > app.config.upload_bytes()) {
            linger(request).await;
            return Err(too_large());
        }
        let parts = Multipart::from_request(request, app).await;
        let parts = parts.map_err(|refused| malformed(refused.status(), refused.body_text()))?;
        let form = Self::read(parts, &app.scratch).await;
        form.map_err(|problem| if problem.code == "too_large" { too_large() } else { problem })
    }
}

impl Form {
    async fn read(mut parts: Multipart, scratch: &Scratch) -> Result<Self, Problem> {
        let mut form = Self::default();
        while let Some(mut part) = parts.next_field().await.map_err(broken)? {
            let name = part.name().unwrap_or_default().to_owned();
            match part.file_name().map(str::to_owned) {
                Some(file_name) => {
                    let mut file = BufWriter::with_capacity(
                        WRITE_BYTES,
                        form.add_file(scratch, &name, &file_name).await?,
                    );
                    while let Some(chunk) = part.chunk().await.map_err(broken)? {
                        file.write_all(&chunk).await?;
                    }
                    file.flush().await?;
                }
                None => form.add_text(&name, text_of(part, &name).await?)?,
            }
        }
        Ok(form)
    }

    pub(crate) fn add_text(&mut self, part: &str, text: String) -> Result<(), Problem> {
        self.has_room()?;
        self.texts.push((part.into(), text));
        Ok(())
    }

    /// Each file has a folder to itself, and only the last part of its name counts, so no name leads anywhere else.
    pub(crate) async fn add_file(
        &mut self,
        scratch: &Scratch,
        part: &str,
        name: &str,
    ) -> Result<fs::File, Problem> {
        self.has_room()?;
        let unusable = || Problem::invalid(format_args!("`{}` cannot be a file's name", name.escape_debug()));
        let last = name.rsplit(['/', '\\']).next().and_then(|last| std::path::Path::new(last).file_name());
        let last = last.filter(|_| !name.contains(char::is_control)).ok_or_else(unusable)?;
        let root = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(scratch.folder()?),
        };
        let folder = root.path().join(self.files.len().to_string());
        fs::create_dir(&folder).await?;
        let path = folder.join(last);
        let file = fs::File::create_new(&path).await.map_err(|error| match error.kind() {
            ErrorKind::InvalidFilename | ErrorKind::InvalidInput => unusable(),
            _ => error.into(),
        })?;
        self.files.push((part.into(), path));
        Ok(file)
    }

    fn has_room(&self) -> Result<(), Problem> {
        if self.texts.len() + self.files.len() < MOST_PARTS {
            Ok(())
        } else {
            Err(Problem::invalid(format_args!("a form has at most {MOST_PARTS} parts")))
        }
    }

    /// A part that is left empty counts as absent.
    pub(crate) fn take(&mut self, part: &str) -> Result<Option<String>, Problem> {
        only(
            part,
            self.texts
                .extract_if(.., |(name, _)| name == part)
                .map(|(_, text)| text)
                .filter(|text| !text.is_empty()),
        )
    }

    pub(crate) fn take_file(&mut self, part: &str) -> Result<Option<PathBuf>, Problem> {
        only(part, self.files.extract_if(.., |(name, _)| name == part).map(|(_, path)| path))
    }

    pub(crate) fn take_settings(&mut self, part: &str) -> Result<Vec<Setting>, Problem> {
        let texts: Vec<_> = self.texts.extract_if(.., |(name, _)| name == part).collect();
        texts.iter().map(|(_, text)| text.parse().map_err(Problem::invalid)).collect()
    }

    /// All that has not been taken. A part that means nothing is refused, since it may be a misspelt input.
    pub(crate) fn into_given(mut self) -> Result<Given, Problem> {
        let unknown = |part: &str| {
            Problem::invalid(format_args!(
                "the part `{part}` is not expected here: give values as `set`, and files as `file` or `file:INPUT`"
            ))
        };
        let typed = self.take_settings("set")?;
        if let Some((part, _)) = self.texts.first() {
            return Err(unknown(part));
        }
        let (mut paths, mut uploaded) = (Vec::new(), Vec::new());
        for (part, path) in self.files {
            match part.strip_prefix("file:") {
                Some(input) => {
                    uploaded.push(Setting { name: input.into(), value: path.to_string_lossy().into() })
                }
                None if part == "file" => paths.push(path),
                None => return Err(unknown(&part)),
            }
        }
        Ok(Given { paths, typed, uploaded, _folder: self.folder })
    }
}

impl Given {
    pub(crate) fn settings(&self) -> Vec<Setting> {
        self.typed.iter().chain(&self.uploaded).cloned().collect()
    }
}

/// A client that is still sending sees a closed connection, and not our reason. So what comes within a moment is
/// read and dropped, unless the client has asked first.
async fn linger(request: Request) {
    if !request.headers().contains_key(EXPECT) {
        let mut body = request.into_body().into_data_stream();
        tokio::time::timeout(LINGER, async { while let Some(Ok(_)) = body.next().await {} }).await.ok();
    }
}

fn only<T>(part: &str, found: impl Iterator<Item = T>) -> Result<Option<T>, Problem> {
    let mut found: Vec<T> = found.collect();
    if found.len() > 1 { Err(Problem::invalid(format_args!("give `{part}` once"))) } else { Ok(found.pop()) }
}

async fn text_of(mut part: Field<'_>, name: &str) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    while let Some(chunk) = part.chunk().await.map_err(broken)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > MOST_TEXT_BYTES {
            let most = MOST_TEXT_BYTES >> 10;
            return Err(Problem::invalid(format_args!(
                "`{name}` is over {most} KiB; a file's part needs a filename"
            )));
        }
    }
    String::from_utf8(bytes).map_err(|_| {
        Problem::invalid(format_args!("`{name}` is not UTF-8 text; a file's part needs a filename"))
    })
}

fn broken(error: MultipartError) -> Problem {
    malformed(error.status(), error.body_text())
}
