//! What the operator gives runs to work with.

use std::fmt;
use std::sync::Arc;

use countersign_core::event::Options;
use countersign_core::model::{Picture, Request};
use countersign_core::spend::Amounts;
use countersign_core::{Fault, FaultClass};
use countersign_models::{ConnectError, Model};
use countersign_tools::{Connections, Files, Toolbox};

use crate::Alerts;

/// Finds a model by its name, and by whether its calls are deferred.
pub type Connector = Box<dyn Fn(&str, bool) -> Result<Arc<dyn Model>, ConnectError> + Send + Sync>;

/// Draws a page of a file, given by name and content, as a JPEG for a model. It blocks.
pub type Painter = Arc<dyn Fn(&str, &[u8], u32) -> Result<Vec<u8>, String> + Send + Sync>;

pub struct Resources {
    pub skills: Toolbox,
    pub connections: Connections,
    pub connect: Connector,
    pub paint: Painter,
    /// Caps on what all the runs of the home use in one day, in UTC.
    pub day_limits: Amounts,
    pub alerts: Alerts,
}

impl Resources {
    pub(crate) fn model(
        &self,
        name: Option<&str>,
        options: &Options,
    ) -> Result<Arc<dyn Model>, ConnectError> {
        (self.connect)(name.unwrap_or_default(), options.defer)
    }
}

/// The request with the pixels of its pictures.
pub async fn painted(mut request: Request, files: Arc<dyn Files>, paint: Painter) -> Result<Request, Fault> {
    let unreadable = |cause: String| Fault::new(FaultClass::Data, "unreadable_file", cause).without_effect();
    if request.pictures.is_empty() {
        return Ok(request);
    }
    let work = move || {
        for Picture { file, page, jpeg } in &mut request.pictures {
            *jpeg = paint(&file.name, &files.read(file).map_err(Fault::without_effect)?, *page)
                .map_err(unreadable)?;
        }
        Ok(request)
    };
    tokio::task::spawn_blocking(work).await.map_err(|cause| unreadable(cause.to_string()))?
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("skills", &self.skills).finish_non_exhaustive()
    }
}
