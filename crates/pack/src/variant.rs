//! What a canary takes from a candidate, and how that is laid over the pinned pack.

use countersign_core::canary::{PhaseScript, Script, Swap, ToolVersion, Variant};
use countersign_core::connection::Declaration;

use crate::{Agent, Pack, Phase, Step, StepKind};

impl Pack {
    /// The candidate's prompts and tool versions, where they are not this pack's. Nothing else is taken.
    pub fn variant(&self, candidate: Option<&Self>, model: Option<&Swap>) -> Variant {
        let (candidate, model) = (candidate.unwrap_or(self), model.map(|swap| swap.to.clone()));
        let scripts = self.steps.iter().filter_map(|step| {
            let theirs = candidate.steps.iter().find(|theirs| theirs.name == step.name)?.script()?;
            (step.script()? != theirs).then(|| (step.name.to_string(), theirs))
        });
        let tools = self.tools.iter().filter_map(|(name, tool)| {
            let theirs = version_of(candidate.tools.get(name)?);
            (version_of(tool) != theirs).then(|| (name.clone(), theirs))
        });
        Variant { model, scripts: scripts.collect(), tools: tools.collect() }
    }
}

impl Step {
    pub fn is_varied_by(&self, variant: &Variant) -> bool {
        match &self.kind {
            StepKind::Tool { name, .. } => variant.tools.contains_key(name),
            StepKind::Agent(agent) => {
                variant.model.is_some()
                    || variant.scripts.contains_key(&*self.name)
                    || agent.grants().any(|(tool, _)| variant.tools.contains_key(tool))
            }
            StepKind::Register(_) | StepKind::Rules(_) | StepKind::Gate(_) => false,
        }
    }

    pub(crate) fn script(&self) -> Option<Script> {
        let StepKind::Agent(agent) = &self.kind else { return None };
        let phase = |Phase { prompt, tools }: &Phase| PhaseScript {
            prompt: prompt.clone(),
            descriptions: tools.iter().map(|(name, it)| (name.clone(), it.description.clone())).collect(),
        };
        Some(Script {
            tier: agent.tier,
            max_tokens: agent.max_tokens,
            prompt: agent.prompt.clone(),
            phases: agent.phases.iter().map(phase).collect(),
            examples: agent.examples.clone(),
        })
    }
}

impl Agent {
    /// The same agent, with the same grants, shapes and limits, told other words.
    #[must_use]
    pub fn following(&self, script: &Script) -> Self {
        let Script { tier, max_tokens, prompt, phases, examples } = script.clone();
        let mut agent = Self { tier, max_tokens, prompt, examples, ..self.clone() };
        for (phase, PhaseScript { prompt, descriptions }) in agent.phases.iter_mut().zip(phases) {
            phase.prompt = prompt;
            for (tool, description) in descriptions {
                if let Some(grant) = phase.tools.get_mut(&tool) {
                    grant.description = description;
                }
            }
        }
        agent
    }
}

fn version_of(tool: &Declaration) -> ToolVersion {
    ToolVersion {
        connection: tool.connection.clone(),
        name: tool.remote_name.clone(),
        version: tool.signature.version.clone(),
        schema_digest: tool.schema_digest,
    }
}
