//! A run as the server gives it, and waiting until it has something to show.

use std::time::Duration;

use countersign::{Case, Countersign, Digest, Error, Language, RunId, RunView};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Problem;
use crate::app::App;

pub(crate) const MOST_WAIT_SECONDS: u64 = 60;

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct InLanguage {
    /// `en` or `zh`, for reasons and titles. The default is the run's language.
    #[param(value_type = Option<String>, pattern = "^(en|zh)$")]
    pub language: Option<Language>,
}

/// What `countersign show --json` prints, and two fields more.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Run {
    #[serde(flatten)]
    pub view: RunView,
    /// The pack's.
    pub title: String,
    /// The digest of its outputs, checks and waivers. Send it as `seen` to act only on what you saw.
    #[schema(value_type = String)]
    pub content: Digest,
}

impl Run {
    pub(crate) fn of(home: &Countersign, case: &Case, language: Option<Language>) -> Self {
        let language = language.unwrap_or_else(|| case.run.language());
        Self {
            // Reports that the command line wrote are not the client's to open.
            view: RunView { files: Vec::new(), ..home.view_in(case, language) },
            title: case.run.pack().title.get(language).into(),
            content: content_of(case),
        }
    }
}

pub(crate) fn content_of(case: &Case) -> Digest {
    Digest::of_json(&(case.run.outputs(), case.run.checks(), case.run.waivers()))
}

impl App {
    pub(crate) async fn shown(&self, case: Case, language: Option<Language>) -> Result<Run, Problem> {
        self.blocking(move |home| Ok::<_, Error>(Run::of(home, &case, language))).await
    }

    /// The run once it waits or has ended, or else as it stands when the time is up. The caller checks who asks.
    pub(crate) async fn settled(&self, id: RunId, seconds: u64) -> Result<Case, Problem> {
        self.host.settle(id, Duration::from_secs(seconds.min(MOST_WAIT_SECONDS))).await?;
        self.blocking(move |home| home.show(id)).await
    }
}
