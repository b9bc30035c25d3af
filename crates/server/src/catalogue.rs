//! The packs on offer, each with what the operator has settled for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign::review::{Field, fields, name_of};
use countersign::{Error, Language, Pack, Setup, shipped_packs, tables_in, tables_provided};
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::config::Offered;
use crate::{Config, Problem};

const NO_MODEL: &str = "none";

#[derive(Debug)]
pub struct Catalogue(IndexMap<String, Offer>);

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
    pub fn load(setup: &Setup, config: &Config, home: &Path) -> Result<Self, Error> {
        let shipped = || shipped_packs().map(|name| (name.to_owned(), Offered::default())).collect();
        let offered = if config.packs.is_empty() { shipped() } else { config.packs.clone() };
        let load = |(name, offered): (String, Offered)| {
            Offer::load(setup, &name, offered, &config.folder, home).map(|offer| (name, offer))
        };
        offered.into_iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn views(&self, language: Language) -> Result<Vec<PackView>, Error> {
        self.0.values().map(|offer| offer.view(language)).collect()
    }

    /// Those that any of the packs names, with repeats.
    pub(crate) fn roles(&self) -> impl Iterator<Item = &String> {
        self.0.values().flat_map(|offer| &offer.pack.roles)
    }

    pub(crate) fn get(&self, name: &str) -> Result<&Offer, Problem> {
        self.0.get(name).ok_or_else(|| {
            let names: Vec<&str> = self.0.keys().map(String::as_str).collect();
            Problem::not_found(format_args!("there is no pack `{name}` here: use {}", names.join(", ")))
        })
    }
}

impl Offer {
    fn load(setup: &Setup, name: &str, offered: Offered, start: &Path, home: &Path) -> Result<Self, Error> {
        let Offered { folder, data, mut models } = offered;
        let place = folder.map(|folder| start.join(folder).to_string_lossy().into_owned());
        let pack = setup.load_pack(place.as_deref().unwrap_or(name))?;
        if pack.id.name != name {
            return Err(Error::Usage(format!("[server.packs.{name}] holds the pack `{}`", pack.id.name)));
        }
        let data = match data.map(|data| start.join(data)) {
            Some(path) if !path.is_dir() => {
                return Err(Error::Input { path, cause: "there is no such folder of tables".into() });
            }
            data => data.unwrap_or_else(|| tables_in(home, name)),
        };
        if models.is_empty() {
            models.push(NO_MODEL.into());
        }
        Ok(Self { pack, models, data })
    }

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
