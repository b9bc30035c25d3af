//! A folder of answers, each named by the digest of its request.

mod answer;
mod question;

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use countersign_core::model::{Deferral, Endpoint, Estimate, Request};
use countersign_core::{Decimal, Digest, Fault, FaultClass};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::config::Profile;
use crate::{Asked, Model};

/// What a reply is credited to, unless its file says who answered.
const MODEL: &str = "folder";

pub(crate) struct Folder {
    path: PathBuf,
    terms: Endpoint,
    context_tokens: Option<u64>,
}

impl Folder {
    pub(crate) fn new(path: PathBuf, profile: &Profile) -> Self {
        let terms = profile.terms(format!("folder:{}", path.display()));
        Self { path, terms, context_tokens: profile.context_tokens }
    }

    fn look_for(&self, request: &Request, digest: Digest) -> Result<Asked, Fault> {
        let question = self.path.join(format!("{digest}.request.md"));
        let answer = self.path.join(answer_name(digest));
        let reason = match answer::read(&answer, request) {
            Ok(Some(reply)) => return Ok(Asked::Replied(reply)),
            Ok(None) => format!("an answer to {} in {}", question.display(), answer.display()),
            Err(fault) => format!("a usable answer in {}, which {fault}", answer.display()),
        };
        if !question.exists() {
            let mut pictures = (1..).zip(&request.pictures);
            let drawn = pictures
                .try_for_each(|(n, it)| self.write(&self.path.join(format!("{digest}.{n}.jpg")), &it.jpeg));
            let text = question::write(request, &answer_name(digest));
            drawn.and_then(|()| self.write(&question, text.as_bytes())).map_err(|error| {
                let message = format!("{} cannot be written: {error}", question.display());
                Fault::new(FaultClass::Unavailable, "model_folder_unwritable", message)
            })?;
        }
        Ok(Asked::Deferred(Deferral { receipt: digest.to_string(), reason }))
    }

    /// The file appears whole, and only its owner can read it: it holds the documents' text in the clear.
    fn write(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.path)?;
        let mut file = NamedTempFile::new_in(&self.path)?;
        file.write_all(content)?;
        file.persist(path)?;
        Ok(())
    }
}

#[async_trait]
impl Model for Folder {
    fn estimate(&self, request: &Request) -> Estimate {
        let question = question::write(request, &answer_name(Digest::of_json(request)));
        Estimate {
            endpoint: self.terms.clone(),
            model: MODEL.into(),
            input_tokens: question.len() as u64,
            usd: Some(Decimal::ZERO),
            context_tokens: self.context_tokens,
            body: Digest::of(question),
            settings: json!({}),
        }
    }

    async fn ask(&self, request: &Request) -> Result<Asked, Fault> {
        self.look_for(request, Digest::of_json(request)).map_err(Fault::without_effect)
    }

    async fn collect(&self, request: &Request, receipt: &str) -> Result<Asked, Fault> {
        let digest = receipt.parse().map_err(|_| {
            Fault::new(
                FaultClass::Unavailable,
                "model_receipt_unknown",
                "the receipt is not that of a folder",
            )
        })?;
        self.look_for(request, digest)
    }
}

fn answer_name(digest: Digest) -> String {
    format!("{digest}.answer.json")
}
