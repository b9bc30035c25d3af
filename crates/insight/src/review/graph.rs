//! A run's steps, laid out in layers, and how each stands.

use std::collections::{BTreeSet, HashMap};

use countersign_core::event::{Event, Status, StepEvent, Work};
use countersign_core::{Instance, Language, Timestamp};
use countersign_kernel::{Run, StepStatus, StepView};
use countersign_ledger::Recorded;
use countersign_pack::{Step, StepKind};
use serde::Serialize;
use utoipa::ToSchema;

use crate::why::label;

const MOST_INSTANCES: usize = 50;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Graph {
    pub layers: usize,
    /// Each comes after all that it reads.
    pub steps: Vec<GraphStep>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GraphStep {
    pub name: String,
    pub title: String,
    /// `tool`, `register`, `rules`, `agent` or `gate`.
    pub kind: &'static str,
    /// The tool, the rule file, the agent's tier or the kind of gate.
    pub work: Option<String>,
    /// From 0. Every edge leads to a later layer.
    pub layer: usize,
    /// Within its layer, from 0, near the steps that it follows.
    pub position: usize,
    /// The edges to draw: `reads`, less those that the others imply.
    pub after: Vec<String>,
    pub reads: Vec<String>,
    pub status: Progress,
    pub reason: Option<String>,
    /// From the start of its first instance to the end of its last.
    pub milliseconds: Option<i64>,
    /// The agents whose answers reach it.
    pub judged_by: Vec<String>,
    pub total: usize,
    pub done: usize,
    /// The first few, with the unfinished ones first.
    pub instances: Vec<GraphInstance>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GraphInstance {
    pub item: Option<String>,
    pub revision: u32,
    pub status: Progress,
    pub reason: Option<String>,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub started: Option<Timestamp>,
    pub milliseconds: Option<i64>,
    pub attempts: u32,
    /// Its number among the run's agents.
    pub agent: Option<usize>,
}

/// A step stands as the first of these that any of its instances does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = graph::Progress)]
pub enum Progress {
    Failed,
    /// The run ended first, or the instance was replaced before it finished.
    Stopped,
    Running,
    Waiting,
    NotChecked,
    Finished,
    Skipped,
    Pending,
}

/// What only the events know of an instance.
#[derive(Clone, Copy, Default)]
pub(super) struct Life {
    pub started: Option<Timestamp>,
    pub ended: Option<Timestamp>,
    pub has_failed: bool,
    retries: u32,
    agent: Option<usize>,
}

impl Life {
    pub(super) fn of_all(history: &[Recorded]) -> HashMap<&Instance, Self> {
        let (mut lives, mut latest, mut agents) = (HashMap::<_, Self>::new(), HashMap::new(), 0);
        for Recorded { at, event, .. } in history {
            if let Event::RunFailed { slot, .. } = event {
                latest
                    .get(slot)
                    .and_then(|it| lives.get_mut(it))
                    .into_iter()
                    .for_each(|it| it.has_failed = true);
            }
            let Event::Step { instance, event } = event else { continue };
            let life = lives.entry(instance).or_default();
            match event {
                StepEvent::Started { work, .. } => {
                    latest.insert(&instance.slot, instance);
                    agents += usize::from(*work == Work::Agent);
                    (life.started, life.agent) = (Some(*at), (*work == Work::Agent).then_some(agents));
                }
                StepEvent::AttemptFailed { wait_ms, .. } => life.retries += u32::from(wait_ms.is_some()),
                StepEvent::Finished { .. } => life.ended = Some(*at),
                _ => {}
            }
        }
        lives
    }

    pub(super) fn milliseconds(self) -> Option<i64> {
        Some(self.ended?.as_millisecond() - self.started?.as_millisecond())
    }

    pub(super) fn progress(
        self,
        run: &Run,
        status: &StepStatus,
        language: Language,
    ) -> (Progress, Option<String>) {
        let (progress, reason) = match status {
            _ if self.has_failed => return (Progress::Failed, run.failure().map(|it| it.message.clone())),
            StepStatus::Finished => (Progress::Finished, None),
            StepStatus::Skipped(reason) => (Progress::Skipped, Some(reason)),
            StepStatus::NotChecked(reason) => (Progress::NotChecked, Some(reason)),
            _ if matches!(run.status(), Status::Failed | Status::Stopped) => (Progress::Stopped, None),
            StepStatus::Running => (Progress::Running, None),
            StepStatus::Waiting => (Progress::Waiting, None),
            StepStatus::Resting(reason) => (Progress::Waiting, Some(reason)),
        };
        (progress, reason.map(|reason| reason.get(language).into()))
    }
}

/// `history` is that of `run`.
pub fn graph(run: &Run, history: &[Recorded], language: Language) -> Graph {
    let (steps, lives) = (&run.pack().steps, Life::of_all(history));
    let mut standing = HashMap::<_, Vec<StepView>>::new();
    run.steps()
        .into_iter()
        .for_each(|it| standing.entry(it.instance.slot.step.clone()).or_default().push(it));
    let names = |indexes: &[usize]| {
        indexes.iter().filter_map(|index| Some(steps.get(*index)?.name.to_string())).collect()
    };
    let nodes = layout(steps);
    let layers = nodes.iter().map(|node| node.layer + 1).max().unwrap_or_default();
    let described = steps.iter().zip(nodes).map(|(step, node)| GraphStep {
        layer: node.layer,
        position: node.position,
        after: names(&node.after),
        reads: names(&step.needs),
        ..describe(run, step, standing.get(&step.name).map_or(&[], Vec::as_slice), &lives, language)
    });
    Graph { layers, steps: described.collect() }
}

fn describe(
    run: &Run,
    step: &Step,
    standing: &[StepView],
    lives: &HashMap<&Instance, Life>,
    language: Language,
) -> GraphStep {
    let life = |view: &StepView| lives.get(&view.instance).copied().unwrap_or_default();
    let instance = |view: &StepView| {
        let (life, (status, reason)) = (life(view), life(view).progress(run, &view.status, language));
        GraphInstance {
            item: view.instance.slot.item.as_deref().map(String::from),
            revision: view.instance.revision,
            status,
            reason,
            started: life.started,
            milliseconds: life.milliseconds(),
            attempts: life.retries + 1,
            agent: life.agent,
        }
    };
    let mut instances: Vec<_> = standing.iter().map(instance).collect();
    instances.sort_by_key(|instance| instance.status);
    let listed = run.items_of(&step.name).map(|items| items.len());
    let idle = if listed == Some(0) { Progress::Finished } else { Progress::Pending };
    let (status, reason) = instances.first().map_or((idle, None), |it| (it.status, it.reason.clone()));
    let started = standing.iter().filter_map(|view| life(view).started).min();
    let ends: Option<Vec<_>> = standing.iter().map(|view| life(view).ended).collect();
    let (kind, work) = kind(step);
    GraphStep {
        name: step.name.to_string(),
        title: step.title.get(language).into(),
        kind,
        work,
        layer: 0,
        position: 0,
        after: Vec::new(),
        reads: Vec::new(),
        status,
        reason,
        milliseconds: Life { started, ended: ends.into_iter().flatten().max(), ..Life::default() }
            .milliseconds(),
        judged_by: standing.first().map(|view| view.judged_by.clone()).unwrap_or_default(),
        total: listed.unwrap_or_default().max(instances.len()),
        done: instances.iter().filter(|instance| instance.status >= Progress::NotChecked).count(),
        instances: instances.into_iter().take(MOST_INSTANCES).collect(),
    }
}

fn kind(step: &Step) -> (&'static str, Option<String>) {
    match &step.kind {
        StepKind::Tool { name, .. } => ("tool", Some(name.clone())),
        StepKind::Register(_) => ("register", None),
        StepKind::Rules(rules) => ("rules", Some(rules.file().into())),
        StepKind::Agent(agent) => ("agent", Some(label(&agent.tier))),
        StepKind::Gate(gate) => ("gate", Some(label(&gate.kind))),
    }
}

#[derive(Default)]
struct Node {
    layer: usize,
    position: usize,
    after: Vec<usize>,
    ancestors: BTreeSet<usize>,
}

/// Each step goes in the layer after the last that it needs, and there by the mean position of those it follows.
fn layout(steps: &[Step]) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for step in steps {
        let needed = || step.needs.iter().filter_map(|index| nodes.get(*index));
        let mut ancestors: BTreeSet<usize> = needed().flat_map(|node| &node.ancestors).copied().collect();
        let after = step.needs.iter().copied().filter(|index| !ancestors.contains(index)).collect();
        let layer = needed().map(|node| node.layer + 1).max().unwrap_or_default();
        ancestors.extend(&step.needs);
        nodes.push(Node { layer, position: 0, after, ancestors });
    }
    for layer in 0..=nodes.iter().map(|node| node.layer).max().unwrap_or_default() {
        let centre = |node: &Node| {
            let sum: usize = node.after.iter().filter_map(|index| Some(nodes.get(*index)?.position)).sum();
            sum * 1_000 / node.after.len().max(1)
        };
        let members = nodes.iter().enumerate().filter(|(_, node)| node.layer == layer);
        let order: BTreeSet<_> = members.map(|(index, node)| (centre(node), index)).collect();
        for (position, (_, index)) in order.into_iter().enumerate() {
            nodes.get_mut(index).into_iter().for_each(|node| node.position = position);
        }
    }
    nodes
}
