//! The operator's `[embeddings]` section. A key is never here, only the name of its variable.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use countersign_core::Classes;
use reqwest::Url;
use serde::Deserialize;

const DEFAULT_BATCH: usize = 32;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Config {
    pub(crate) provider: Provider,
    pub(crate) query_prefix: Option<String>,
    pub(crate) passage_prefix: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Provider {
    /// The model that was fetched into the home, if one was.
    #[default]
    Fetched,
    Folder(PathBuf),
    Endpoint(Server),
}

#[derive(Clone)]
pub(crate) struct Server {
    pub(crate) url: Url,
    pub(crate) model: String,
    pub(crate) key_variable: Option<String>,
    pub(crate) classes: Classes,
    pub(crate) batch_size: usize,
}

/// Gateways put secrets in their addresses.
impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("model", &self.model).finish_non_exhaustive()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    folder: Option<PathBuf>,
    base_url: Option<String>,
    model: Option<String>,
    key_variable: Option<String>,
    classes: Option<Classes>,
    batch_size: Option<NonZeroUsize>,
    query_prefix: Option<String>,
    passage_prefix: Option<String>,
}

impl TryFrom<Written> for Config {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let Written { folder, base_url, model, key_variable, classes, batch_size, .. } = written;
        let provider = match (folder, base_url) {
            (Some(_), Some(_)) => return Err("embeddings come from a `folder` or a `base_url`, not both"),
            (None, Some(base_url)) => Provider::Endpoint(Server {
                url: embeddings_url(&base_url).ok_or("`base_url` must start with http:// or https://")?,
                model: model.ok_or("an embeddings endpoint needs a `model`")?,
                classes: classes.ok_or("an embeddings endpoint needs the `classes` that it may receive")?,
                batch_size: batch_size.map_or(DEFAULT_BATCH, NonZeroUsize::get),
                key_variable,
            }),
            _ if model.is_some() || key_variable.is_some() || classes.is_some() || batch_size.is_some() => {
                return Err("`model`, `key_variable`, `classes` and `batch_size` need a `base_url`");
            }
            (folder, None) => folder.map_or(Provider::Fetched, Provider::Folder),
        };
        Ok(Self { provider, query_prefix: written.query_prefix, passage_prefix: written.passage_prefix })
    }
}

fn embeddings_url(base_url: &str) -> Option<Url> {
    let mut url = Url::parse(base_url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.path_segments_mut().ok()?.pop_if_empty().push("embeddings");
    Some(url)
}
