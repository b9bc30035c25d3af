//! Fetches a model from Hugging Face, or a mirror of it. Nothing else in the product contacts the hub.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::{Client, Response, Url};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha1::Sha1;
use sha2::{Digest as _, Sha256};

use crate::error::{Error, Result, cause_of};
use crate::local::{Architecture, Local, ONNX, SAFETENSORS, TOKENIZER, settings};

/// Trained for retrieval in twelve languages, Chinese among them; small enough for a laptop; Apache-2.0.
pub const DEFAULT_MODEL: &str = "ibm-granite/granite-embedding-107m-multilingual";
const DEFAULT_REVISION: &str = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5";

const IDLE_TIMEOUT: Duration = Duration::from_secs(300);
const MOST_LISTING_BYTES: usize = 32 << 20;

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone, Debug)]
pub struct Hub {
    address: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fetched {
    pub model: String,
    /// The commit that every file is from.
    pub revision: String,
    pub folder: PathBuf,
    pub bytes: u64,
}

#[derive(Deserialize)]
struct Commit {
    sha: String,
}

#[derive(Deserialize)]
struct Listed {
    path: String,
    size: u64,
    /// Git's name for the file's content.
    oid: String,
    lfs: Option<Large>,
}

#[derive(Deserialize)]
struct Large {
    /// The SHA-256 of the content.
    oid: String,
}

impl Hub {
    pub fn at(address: impl Into<String>) -> Self {
        Self { address: address.into() }
    }

    /// The one that `HF_ENDPOINT` names, as for the hub's own clients.
    pub fn from_environment() -> Self {
        let mirror = env::var("HF_ENDPOINT").ok().filter(|address| !address.is_empty());
        Self::at(mirror.unwrap_or_else(|| "https://huggingface.co".into()))
    }

    /// Makes `folder`, which appears only once every file has its listed digest and the model has run.
    pub async fn fetch(&self, model: &str, revision: Option<&str>, folder: &Path) -> Result<Fetched> {
        let revision = revision.unwrap_or(if model == DEFAULT_MODEL { DEFAULT_REVISION } else { "main" });
        let fetched = async { Repository::open(self, model, revision).await?.copy_to(folder).await }.await;
        fetched.map_err(|cause| Error::Fetch { model: model.into(), cause: cause.to_string() })
    }
}

struct Repository<'a> {
    client: Client,
    hub: Url,
    model: &'a str,
    commit: String,
}

impl<'a> Repository<'a> {
    async fn open(hub: &Hub, model: &'a str, revision: &str) -> Result<Self, Failure> {
        let client = Client::builder().connect_timeout(IDLE_TIMEOUT).read_timeout(IDLE_TIMEOUT).build()?;
        let hub = Url::parse(&hub.address).map_err(|error| format!("the hub's address is wrong: {error}"))?;
        let mut repository = Self { client, hub, model, commit: revision.into() };
        repository.commit = repository.ask::<Commit>("revision", None).await?.sha;
        Ok(repository)
    }

    async fn copy_to(self, folder: &Path) -> Result<Fetched, Failure> {
        let folder = std::path::absolute(folder)?;
        if folder.exists() {
            return Err(
                format!("{} exists: remove it first, or name another folder", folder.display()).into()
            );
        }
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)?;
        let draft = tempfile::Builder::new().prefix(".fetching").tempdir_in(parent)?;

        let files: Vec<Listed> = self.ask("tree", Some("recursive=true")).await?;
        let find = |name: &str| files.iter().find(|file| file.path == name);
        let tokenizer = find(TOKENIZER).ok_or_else(|| format!("it has no {TOKENIZER}"))?;
        let mut bytes = 0;
        for file in settings::FILES.into_iter().filter_map(find).chain([tokenizer]) {
            bytes += self.download(file, draft.path()).await?;
        }
        // The published weights are often half the size of their ONNX export.
        let native = find(SAFETENSORS).filter(|_| Architecture::read(draft.path()).is_ok());
        let weights = native.or_else(|| ONNX.into_iter().find_map(find));
        let weights = weights.ok_or("it has neither an ONNX file nor the safetensors of a BERT encoder")?;
        bytes += self.download(weights, draft.path()).await?;
        for data in files.iter().filter(|file| file.path == format!("{}_data", weights.path)) {
            bytes += self.download(data, draft.path()).await?;
        }
        // The E5 models need prefixes, and say so only in their descriptions.
        if self.model.contains("e5-") && !self.model.contains("instruct") && find(settings::PROMPTS).is_none()
        {
            let prompts = json!({"prompts": {"query": "query: ", "passage": "passage: "}});
            fs::write(draft.path().join(settings::PROMPTS), prompts.to_string())?;
        }

        let trial = draft.path().to_owned();
        tokio::task::spawn_blocking(move || Local::load(&trial)?.embed(&["a".into()])).await??;
        fs::rename(draft.path(), &folder)?;
        Ok(Fetched { model: self.model.into(), revision: self.commit, folder, bytes })
    }

    async fn ask<T: DeserializeOwned>(&self, subject: &str, query: Option<&str>) -> Result<T, Failure> {
        let path = ["api", "models"].into_iter().chain(self.model.split('/')).chain([subject, &self.commit]);
        let (mut response, mut body) = (self.get(path.collect(), query).await?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(cause_of)? {
            body.extend(chunk);
            if body.len() > MOST_LISTING_BYTES {
                return Err("the hub's description of it is too long".into());
            }
        }
        serde_json::from_slice(&body)
            .map_err(|error| format!("the hub's answer is not understood: {error}").into())
    }

    async fn download(&self, file: &Listed, folder: &Path) -> Result<u64, Failure> {
        let path = self.model.split('/').chain(["resolve", &self.commit]).chain(file.path.split('/'));
        let mut response = self.get(path.collect(), None).await?;
        let target = folder.join(&file.path);
        fs::create_dir_all(target.parent().unwrap_or(folder))?;
        let mut written = File::create(&target)?;
        let (mut large, mut small) = (Sha256::new(), Sha1::new_with_prefix(format!("blob {}\0", file.size)));
        let mut size = 0;
        while size <= file.size
            && let Some(chunk) = response.chunk().await.map_err(cause_of)?
        {
            size += chunk.len() as u64;
            if file.lfs.is_some() {
                large.update(&chunk)
            } else {
                small.update(&chunk)
            }
            written.write_all(&chunk)?;
        }
        written.sync_all()?;
        let is_as_listed = match &file.lfs {
            Some(listed) => hex::encode(large.finalize()) == listed.oid,
            None => hex::encode(small.finalize()) == file.oid,
        };
        if !is_as_listed || size != file.size {
            return Err(format!("{} arrived with another size or digest than is listed", file.path).into());
        }
        Ok(size)
    }

    async fn get(&self, path: Vec<&str>, query: Option<&str>) -> Result<Response, Failure> {
        let mut url = self.hub.clone();
        url.path_segments_mut().map_err(|()| "the hub's address is wrong")?.pop_if_empty().extend(path);
        url.set_query(query);
        let host = url.host_str().unwrap_or_default().to_owned();
        let response = self.client.get(url).send().await.map_err(|error| {
            format!("{host} cannot be reached ({}); HF_ENDPOINT can name a mirror", cause_of(error))
        })?;
        match response.status() {
            status if status.is_success() => Ok(response),
            status => Err(format!("{host} answered {status}").into()),
        }
    }
}
