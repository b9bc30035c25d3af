//! The configured model, wherever it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::Digest;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::config::{Config, Provider, Server};
use crate::endpoint::Endpoint;
use crate::error::{Error, Result};
use crate::local::Local;

/// Some models are trained to see a different prefix before each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Query,
    Passage,
}

/// Nothing is loaded or contacted until it is first needed.
#[derive(Debug)]
pub struct Embedder {
    place: Place,
    prefixes: [Option<String>; 2],
    loaded: OnceCell<Loaded>,
}

#[derive(Debug)]
enum Place {
    Folder(PathBuf),
    Server(Server),
}

#[derive(Debug)]
struct Loaded {
    model: Model,
    identity: Digest,
    prefixes: [String; 2],
}

#[derive(Debug)]
enum Model {
    Local(Arc<Local>),
    Endpoint(Box<Endpoint>),
}

impl Embedder {
    /// What the configuration names, or else the model that was fetched into the home, or else none.
    pub fn configured(config: &Config, config_folder: &Path, home: &Path) -> Option<Self> {
        let place = match &config.provider {
            Provider::Fetched => Place::Folder(Some(Self::folder_in(home)).filter(|it| it.exists())?),
            Provider::Folder(folder) => Place::Folder(config_folder.join(folder)),
            Provider::Endpoint(server) => Place::Server(server.clone()),
        };
        let prefixes = [config.query_prefix.clone(), config.passage_prefix.clone()];
        Some(Self { place, prefixes, loaded: OnceCell::new() })
    }

    /// Where a home keeps the model that it uses by default.
    pub fn folder_in(home: &Path) -> PathBuf {
        home.join("embeddings")
    }

    /// A local model may see every class, and an endpoint those that the operator lists.
    pub fn may_receive(&self, class: &str) -> bool {
        match &self.place {
            Place::Folder(_) => true,
            Place::Server(server) => server.classes.contains(class),
        }
    }

    /// Vectors can be compared only if this is the same for both.
    pub async fn identity(&self) -> Result<Digest> {
        Ok(self.loaded().await?.identity)
    }

    /// A vector of length 1 for each text. None may be empty, and a long one is judged by its beginning.
    /// The caller answers for [`may_receive`](Self::may_receive).
    pub async fn embed(&self, role: Role, texts: &[impl AsRef<str>]) -> Result<Vec<Vec<f32>>> {
        let Loaded { model, prefixes: [query, passage], .. } = self.loaded().await?;
        let prefix = if role == Role::Query { query } else { passage };
        let texts: Vec<_> = texts.iter().map(|text| format!("{prefix}{}", text.as_ref())).collect();
        let mut vectors = match model {
            Model::Endpoint(endpoint) => endpoint.embed(&texts).await?,
            Model::Local(local) => {
                let local = Arc::clone(local);
                spawn_blocking(move || local.embed(&texts)).await.map_err(|error| self.failure(error))??
            }
        };
        let dimensions = vectors.first().map_or(0, Vec::len);
        for vector in &mut vectors {
            let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
            if vector.len() != dimensions || !length.is_normal() {
                return Err(self.failure("gave a vector that is empty, not finite or of another size"));
            }
            vector.iter_mut().for_each(|value| *value /= length);
        }
        Ok(vectors)
    }

    async fn loaded(&self) -> Result<&Loaded> {
        self.loaded.get_or_try_init(|| self.load()).await
    }

    async fn load(&self) -> Result<Loaded> {
        let (model, digest, [query, passage]) = match &self.place {
            Place::Server(server) => {
                let endpoint = Endpoint::new(server.clone())?;
                let digest = Digest::of(endpoint.model());
                (Model::Endpoint(endpoint.into()), digest, Default::default())
            }
            Place::Folder(folder) => {
                let folder = folder.clone();
                let local = spawn_blocking(move || Local::load(&folder)).await;
                let local = local.map_err(|error| self.failure(error))??;
                let (digest, prefixes) = (local.digest, local.settings.prefixes.clone());
                (Model::Local(local.into()), digest, prefixes)
            }
        };
        let [own_query, own_passage] = self.prefixes.clone();
        let prefixes = [own_query.unwrap_or(query), own_passage.unwrap_or(passage)];
        Ok(Loaded { model, identity: Digest::of_json(&(digest, &prefixes)), prefixes })
    }

    fn failure(&self, cause: impl ToString) -> Error {
        match &self.place {
            Place::Folder(folder) => Error::at(folder)(cause),
            Place::Server(_) => Error::Endpoint(cause.to_string()),
        }
    }
}
