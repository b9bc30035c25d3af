//! The operator's configuration: models, prices, connections, limits and alerts.

use std::path::{Path, PathBuf};

use countersign_core::spend::Amounts;
use countersign_core::text::Lookalike;
use countersign_runtime::Alerts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::{Error, read_text};

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) models: countersign_models::Config,
    pub(crate) tools: countersign_tools::Config,
    pub(crate) spend: Spend,
    pub(crate) checkpoints: crate::proofs::Section,
    pub(crate) masking: countersign_insight::Masking,
    pub(crate) databases: Databases,
    pub(crate) embeddings: countersign_embeddings::Config,
    pub(crate) notify: countersign_notify::Config,
    /// The folder of the OCR models.
    pub(crate) ocr: Option<PathBuf>,
    pub(crate) pdf: Pdf,
    pub(crate) shadow: crate::shadow::Settings,
    pub(crate) store: crate::store::Section,
    /// Where its relative paths start.
    pub(crate) folder: PathBuf,
    /// Kept for `[server]`, which is read by the crate above this one.
    pub(crate) text: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spend {
    pub limits: Limits,
    pub alerts: Alerts,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub run: Amounts,
    pub day: Amounts,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MaskingSection {
    masking: countersign_insight::Masking,
}

pub(crate) type Databases = std::collections::BTreeMap<String, crate::data::Connection>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct DatabasesSection {
    databases: Databases,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EmbeddingsSection {
    embeddings: countersign_embeddings::Config,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NotifySection {
    notify: countersign_notify::Config,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OcrSection {
    ocr: crate::ocr::Section,
}

/// The fonts that reports in PDF may embed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pdf {
    pub fonts: Vec<String>,
    pub installed_fonts: bool,
}

impl Default for Pdf {
    fn default() -> Self {
        Self { fonts: Vec::new(), installed_fonts: true }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PdfSection {
    pdf: Pdf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ShadowSection {
    shadow: crate::shadow::Settings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoreSection {
    store: crate::store::Section,
}

impl Config {
    /// Reads scans with the models in `folder`, if they are there and the configuration names no others.
    #[must_use]
    pub fn or_ocr_in(self, folder: &Path) -> Self {
        let found = || std::path::absolute(folder).ok().filter(|folder| crate::ocr::is_in(folder));
        Self { ocr: self.ocr.or_else(found), ..self }
    }

    pub fn ocr_folder(&self) -> Option<&Path> {
        self.ocr.as_deref()
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let refused = |cause: String| Error::Input { path: path.into(), cause };
        let text = read_text(path)?;
        let absolute = std::path::absolute(path).map_err(|error| refused(error.to_string()))?;
        Self::parse(&text, absolute.parent().unwrap_or(&absolute)).map_err(refused)
    }

    /// Where its relative paths start.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The section `[server]`, as whatever the server takes.
    pub fn server<T: DeserializeOwned + Default>(&self) -> Result<T, Error> {
        #[derive(Deserialize)]
        struct Section<T> {
            server: Option<T>,
        }
        let section =
            DeTable::parse(&self.text).and_then(|mut all| take::<Section<T>>(&mut all, &["server"]));
        let refused = |error| Error::Usage(format!("the configuration, {}", located(&self.text, &error)));
        Ok(section.map_err(refused)?.server.unwrap_or_default())
    }

    /// Reads TOML whose relative paths start at `folder`. The error names the line.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, String> {
        let at_its_line = |error| located(text, &error);
        let mut rest = DeTable::parse(text).map_err(at_its_line)?;
        let models = take(&mut rest, &["models", "prices"]).map_err(at_its_line)?;
        let tools = take(&mut rest, &["connections"]).map_err(at_its_line)?;
        let spend = take(&mut rest, &["limits", "alerts"]).map_err(at_its_line)?;
        let checkpoints = take(&mut rest, &["checkpoints"]).map_err(at_its_line)?;
        let MaskingSection { masking } = take(&mut rest, &["masking"]).map_err(at_its_line)?;
        let DatabasesSection { mut databases } = take(&mut rest, &["databases"]).map_err(at_its_line)?;
        databases.values_mut().flat_map(|it| &mut it.ca_file).for_each(|path| *path = folder.join(&path));
        let EmbeddingsSection { embeddings } = take(&mut rest, &["embeddings"]).map_err(at_its_line)?;
        let NotifySection { notify } = take(&mut rest, &["notify"]).map_err(at_its_line)?;
        notify.check()?;
        rest.get_mut().remove("server");
        let OcrSection { ocr } = take(&mut rest, &["ocr"]).map_err(at_its_line)?;
        let PdfSection { pdf } = take(&mut rest, &["pdf"]).map_err(at_its_line)?;
        let ShadowSection { shadow } = take(&mut rest, &["shadow"]).map_err(at_its_line)?;
        shadow.check()?;
        let StoreSection { mut store } = take(&mut rest, &["store"]).map_err(at_its_line)?;
        store.ca_file = store.ca_file.map(|path| folder.join(path));
        store.check()?;
        match rest.get_ref().keys().next() {
            Some(key) => Err(format!(
                "there is no section `{key}`: use models, prices, connections, databases, checkpoints, masking, embeddings, ocr, notify, pdf, server, shadow, store, limits or alerts"
            )),
            None => Ok(Self {
                models,
                tools,
                spend,
                checkpoints,
                masking,
                pdf,
                shadow,
                store,
                databases,
                embeddings,
                notify,
                ocr: ocr.folder.map(|models| folder.join(models)),
                folder: folder.into(),
                text: text.into(),
            }),
        }
    }
}

/// The line itself is not shown, in case someone has put a secret in it.
fn located(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let number = before.matches('\n').count();
    let hint = text.lines().nth(number).and_then(lookalike).map(|it| format!("; {}", it.remedy()));
    format!("line {}: {}{}", number + 1, error.message(), hint.unwrap_or_default())
}

/// The first that is in no string and no comment.
fn lookalike(line: &str) -> Option<Lookalike> {
    let syntax: String = line.split('"').step_by(2).collect();
    Lookalike::find(syntax.split('#').next()?)
}

/// Each crate reads its own sections, and they keep their places in the file.
fn take<T: DeserializeOwned>(table: &mut Spanned<DeTable<'_>>, names: &[&str]) -> Result<T, toml::de::Error> {
    let sections: DeTable<'_> = names.iter().filter_map(|name| table.get_mut().remove_entry(*name)).collect();
    T::deserialize(Deserializer::from(Spanned::new(table.span(), sections)))
}
