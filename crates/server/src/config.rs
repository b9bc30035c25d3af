//! The configuration's `[server]`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::access::{Origin, Sessions, SignOn, Tls};

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub listen: SocketAddr,
    /// The address that people open, where it is not the one listened on.
    pub(crate) url: Option<Origin>,
    pub(crate) tls: Option<Tls>,
    /// Whether something in front of the server terminates TLS.
    pub(crate) behind_proxy: bool,
    pub(crate) sessions: Sessions,
    pub(crate) sso: Option<SignOn>,
    /// The most that one request may upload.
    pub(crate) upload_mib: u32,
    /// With none, every live pack is on offer.
    pub(crate) packs: IndexMap<String, Offered>,
    pub(crate) queue: countersign::HostSettings,
    pub(crate) traces: Option<crate::telemetry::Traces>,
    /// Where relative paths start.
    #[serde(skip)]
    pub(crate) folder: PathBuf,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Offered {
    /// Its reference tables.
    pub data: Option<PathBuf>,
    /// What a submitter may choose from. The first is the default.
    pub models: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8750).into(),
            url: None,
            tls: None,
            behind_proxy: false,
            sessions: Sessions::default(),
            sso: None,
            upload_mib: 1_024,
            packs: IndexMap::new(),
            queue: countersign::HostSettings::default(),
            traces: None,
            folder: PathBuf::new(),
        }
    }
}

impl Config {
    pub fn of(whole: &countersign::Config) -> Result<Self, countersign::Error> {
        Ok(Self { folder: whole.folder().into(), ..whole.server()? })
    }

    pub(crate) fn upload_bytes(&self) -> usize {
        (self.upload_mib as usize).saturating_mul(1 << 20)
    }
}
