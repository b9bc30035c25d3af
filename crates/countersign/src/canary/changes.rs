//! What a canary changes, and what became of that in one run.

use countersign_core::canary::Variant;
use countersign_core::connection::Declaration;
use countersign_core::{Language, Wording};
use countersign_kernel::Run;
use countersign_pack::Pack;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct CanaryChange {
    pub kind: ChangeKind,
    /// The agent's step or the tool. It is empty for a model.
    pub name: String,
    /// A model's name, or a tool's version. None for a prompt.
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CanaryChangeKind)]
pub enum ChangeKind {
    /// An agent's prompts, examples, tier or longest reply.
    Prompt,
    Model,
    Tool,
}

/// What a run on the canary's side was given.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunCanary {
    pub number: u32,
    pub changes: Vec<CanaryChange>,
    pub fall_backs: Vec<FallBackView>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FallBackView {
    pub step: String,
    pub cause: String,
}

impl CanaryChange {
    pub(super) fn all(pinned: &Pack, pinned_model: Option<&str>, variant: &Variant) -> Vec<Self> {
        let model = variant.model.iter().map(|to| Self {
            kind: ChangeKind::Model,
            name: String::new(),
            from: pinned_model.map(Into::into),
            to: Some(to.clone()),
        });
        let prompt =
            |step: &String| Self { kind: ChangeKind::Prompt, name: step.clone(), from: None, to: None };
        let tools = variant.tools.iter().filter_map(|(name, new)| {
            let Declaration { connection, remote_name, signature, .. } = pinned.tools.get(name)?;
            let has_moved = (connection, remote_name) != (&new.connection, &new.name);
            let shown = |version: &str, connection: &str, name: &str| {
                Some(if has_moved { format!("{version} ({connection}: {name})") } else { version.into() })
            };
            Some(Self {
                kind: ChangeKind::Tool,
                name: name.clone(),
                from: shown(&signature.version, connection, remote_name),
                to: shown(&new.version, &new.connection, &new.name),
            })
        });
        model.chain(variant.scripts.keys().map(prompt)).chain(tools).collect()
    }

    pub fn wording(&self) -> Wording {
        let (name, [from, to]) =
            (&self.name, [&self.from, &self.to].map(|it| it.as_deref().unwrap_or_default()));
        match self.kind {
            ChangeKind::Prompt => {
                Wording::new(format!("a new prompt for `{name}`"), format!("`{name}` 使用新提示词"))
            }
            ChangeKind::Model => {
                Wording::new(format!("the model {to} in place of {from}"), format!("以模型 {to} 代替 {from}"))
            }
            ChangeKind::Tool => Wording::new(
                format!("version {to} of `{name}` in place of {from}"),
                format!("`{name}` 以版本 {to} 代替 {from}"),
            ),
        }
    }
}

/// The models that the run's agents were given, as a report names them.
pub(crate) fn models(run: &Run) -> Option<String> {
    let pinned = run.submission().options.model.as_ref()?;
    Some(match run.variant().and_then(|variant| variant.model.as_ref()) {
        Some(canarys) if run.fall_backs().is_empty() => canarys.clone(),
        Some(canarys) => format!("{canarys}, {pinned}"),
        None => pinned.clone(),
    })
}

impl RunCanary {
    pub(crate) fn of(run: &Run, language: Language) -> Option<Self> {
        let options = &run.submission().options;
        let fall_backs = run.fall_backs().iter().map(|it| FallBackView {
            step: it.instance.slot.to_string(),
            cause: it.cause.get(language).into(),
        });
        Some(Self {
            number: options.canary.as_ref()?.number,
            changes: CanaryChange::all(run.pack(), options.model.as_deref(), run.variant()?),
            fall_backs: fall_backs.collect(),
        })
    }

    /// A sentence on what the run was given, and one for each fall-back.
    pub fn sentences(&self, language: Language) -> Vec<String> {
        let changes: Vec<_> = self.changes.iter().map(|it| it.wording().get(language).to_owned()).collect();
        let number = self.number;
        let given = Wording::new(
            format!("Canary {number} gave this run {}.", changes.join("; ")),
            format!("本次运行属于第 {number} 次灰度：{}。", changes.join("；")),
        );
        let fall_backs = self.fall_backs.iter().map(|FallBackView { step, cause }| {
            Wording::new(
                format!("`{step}` fell back to the pinned version: {cause}"),
                format!("`{step}` 已回退到固定版本：{cause}"),
            )
        });
        [given].into_iter().chain(fall_backs).map(|sentence| sentence.get(language).into()).collect()
    }
}
