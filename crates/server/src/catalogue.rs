//! The packs on offer, each with what the operator has settled for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign::review::{Field, fields, name_of};
use countersign::{Countersign, Error, Language, Pack, tables_in, tables_provided};
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::config::Offered;
use crate::{Config, Problem};

const NO_MODEL: &str = "none";

/// It looks a pack's live version up each time, so a release needs no restart.
#[derive(Debug)]
pub struct Catalogue {
    home: Arc<Countersign>,
    /// With none, every live pack is on offer.
    listed: IndexMap<String, Offered>,
    folder: PathBuf,
}

#[derive(Debug)]
pub(crate) struct Offer {
    pub pack: Arc<Pack>,
    /// The first is the default.
    pub models: Vec<String>,
    /// The folder of reference tables, which need not exist yet.
    pub data: PathBuf,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct PackView {
    name: String,
    version: String,
    title: String,
    roles: Vec<Role>,
    /// The first is the default.
    models: Vec<String>,
    /// Whether it is made for a table with a request in each row.
    takes_rows: bool,
    inputs: Vec<InputView>,
    /// The title of each step.
    steps: IndexMap<String, String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Role {
    name: String,
    title: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct InputView {
    #[serde(flatten)]
    field: Field,
    /// Only the server's operator provides it.
    reference: bool,
    /// The operator's folder has it.
    provided: bool,
}

impl Catalogue {
    /// `folder` is the home's.
    pub fn new(home: Arc<Countersign>, config: &Config, folder: &Path) -> Result<Self, Error> {
        let mut listed = config.packs.clone();
        for data in listed.values_mut().filter_map(|offered| offered.data.as_mut()) {
            *data = config.folder.join(&*data);
            if !data.is_dir() {
                return Err(Error::Input {
                    path: data.clone(),
                    cause: "there is no such folder of tables".into(),
                });
            }
        }
        Ok(Self { home, listed, folder: folder.into() })
    }

    pub(crate) fn views(&self, language: Language) -> Result<Vec<PackView>, Error> {
        self.offers()?.iter().map(|offer| offer.view(language)).collect()
    }

    /// Those that any of the packs names, with repeats.
    pub(crate) fn roles(&self) -> Result<Vec<String>, Error> {
        Ok(self.offers()?.iter().flat_map(|offer| offer.pack.roles.clone()).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Result<Offer, Problem> {
        let names = self.names()?;
        if !names.iter().any(|known| known == name) {
            let names = names.join(", ");
            return Err(Problem::not_found(format_args!("there is no pack `{name}` here: use {names}")));
        }
        Ok(self.offer(name)?)
    }

    /// Why each pack that should be on offer is not.
    pub(crate) fn notes(&self) -> Result<Vec<String>, Error> {
        let note =
            |name: &String| self.offer(name).err().map(|cause| format!("{name} is not on offer: {cause}"));
        Ok(self.names()?.iter().filter_map(note).collect())
    }

    fn names(&self) -> Result<Vec<String>, Error> {
        if self.listed.is_empty() {
            self.home.live_packs()
        } else {
            Ok(self.listed.keys().cloned().collect())
        }
    }

    /// One that has no live version, or one that no longer loads, must not take the others with it.
    fn offers(&self) -> Result<Vec<Offer>, Error> {
        Ok(self.names()?.iter().filter_map(|name| self.offer(name).ok()).collect())
    }

    fn offer(&self, name: &str) -> Result<Offer, Error> {
        let Offered { data, mut models } = self.listed.get(name).cloned().unwrap_or_default();
        if models.is_empty() {
            models.push(NO_MODEL.into());
        }
        let data = data.unwrap_or_else(|| tables_in(&self.folder, name));
        Ok(Offer { pack: self.home.live_pack(name)?, models, data })
    }
}

impl Offer {
    pub(crate) fn view(&self, language: Language) -> Result<PackView, Error> {
        let (pack, provided) = (&self.pack, tables_provided(&self.pack, &self.data));
        let fields = fields(pack, language)?.into_iter().filter(|field| !pack.is_confirmation(&field.name));
        let input = |field: Field| InputView {
            reference: pack.is_reference(&field.name),
            provided: provided.contains(&field.name),
            field,
        };
        let role = |name: &String| Ok(Role { title: name_of(pack, name, language)?, name: name.clone() });
        Ok(PackView {
            name: pack.id.name.clone(),
            version: pack.id.version.clone(),
            title: pack.title.get(language).into(),
            roles: pack.roles.iter().map(role).collect::<Result<_, Error>>()?,
            models: self.models.clone(),
            takes_rows: pack.conduct.row_id.is_some(),
            inputs: fields.map(input).collect(),
            steps: pack
                .steps
                .iter()
                .map(|step| (step.name.to_string(), step.title.get(language).into()))
                .collect(),
        })
    }

    /// The folder of reference tables, unless there is nothing in it.
    pub(crate) fn data(&self) -> Option<PathBuf> {
        countersign::files_at(&self.data).ok().filter(|_| self.data.is_dir()).map(|_| self.data.clone())
    }

    /// A submitter cannot send documents anywhere that the operator has not named.
    pub(crate) fn model(&self, asked: Option<&str>) -> Result<Option<String>, Problem> {
        let model = self.models.iter().find(|model| asked.is_none_or(|asked| asked == *model));
        let model = model.ok_or_else(|| {
            Problem::invalid(format_args!("the models on offer for this pack are {}", self.models.join(", ")))
        })?;
        Ok(Some(model.clone()).filter(|model| model != NO_MODEL))
    }
}
