//! Which steps and outputs the difference between two packs can reach.
//!
//! Only listed keys are known to be harmless or are followed up: a key that packs gain later reaches everything
//! until it is listed here.

use std::collections::BTreeSet;
use std::sync::Arc;

use countersign_core::event::GateKind;
use countersign_core::{Data, Record, Value};
use countersign_rules::Expr;
use countersign_rules::yaml::Node;

use crate::{Output, Pack, Shelf, Step, StepKind};

/// Keys that change no output, check, gate or write.
const INERT: [&str; 19] = [
    "name",
    "version",
    "extend",
    "include",
    "title",
    "language",
    "reports",
    "overview",
    "review",
    "tests",
    "workbook",
    "release",
    "label",
    "row_id",
    "headings",
    "reference",
    "reference_hidden_from",
    "keep_entries_when",
    "corrections",
];
const FOLLOWED: [&str; 6] = ["inputs", "params", "data", "steps", "outputs", "meanwhile"];

/// Whatever is outside it is worked out alike by both packs, from the same inputs and replies.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// The steps, of either pack, that differ or come after one that does.
    pub steps: BTreeSet<Arc<str>>,
    /// Where the difference starts, if that is only in the rules of single steps whose arguments are as they were.
    pub only_rules: Option<BTreeSet<Arc<str>>>,
    /// Every path that those steps, and the outputs that could change, read in either pack.
    pub reads: BTreeSet<Vec<String>>,
}

impl Pack {
    /// `params` are laid over the candidate's. None if the difference may reach anything.
    pub fn reach(&self, candidate: &Self, params: &Record) -> Option<Reach> {
        let pair = Pair {
            old: self,
            new: candidate,
            scopes: [constants(self, &Record::new()), constants(candidate, params)],
        };
        if !pair.has_same_setting() {
            return None;
        }
        let names = || [self, candidate].into_iter().flat_map(|pack| pack.outputs.keys());
        let rewritten: BTreeSet<&String> = names().filter(|name| pair.output_differs(name)).collect();
        let (mut reach, mut is_only_rules) = (Reach::default(), rewritten.is_empty());
        for step in self.steps.iter().chain(&candidate.steps) {
            let gate = if let StepKind::Gate(gate) = &step.kind { Some(gate) } else { None };
            let is_redefined = !pair.has_same(&["steps", &step.name]);
            // It could come to set inputs, and so reach back to any step.
            if is_redefined && gate.is_some_and(|gate| !gate.supplies.is_empty() || gate.confirms.is_some()) {
                return None;
            }
            let signs_for_them =
                !rewritten.is_empty() && gate.is_some_and(|gate| gate.kind == GateKind::Sign);
            if is_redefined || signs_for_them || pair.step_differs(step) {
                reach.steps.insert(step.name.clone());
                is_only_rules &= !is_redefined && pair.asks_rules_alike(step);
            }
        }
        reach.only_rules = is_only_rules.then(|| reach.steps.clone());
        for step in &candidate.steps {
            if reach.includes_any(candidate, &step.needs) {
                reach.steps.insert(step.name.clone());
            }
        }
        let is_reached = |name: &&String| {
            let in_pack = |pack: &Self| pack.stages_of(name).any(|it| reach.includes_any(pack, &it.needs));
            rewritten.contains(name) || in_pack(self) || in_pack(candidate)
        };
        let outputs =
            names().filter(is_reached).flat_map(|name| self.stages_of(name).chain(candidate.stages_of(name)));
        let steps = self.steps.iter().chain(&candidate.steps).filter(|step| reach.steps.contains(&step.name));
        let recused = || candidate.conduct.recused.iter().flat_map(Expr::paths);
        let is_touched =
            |path: &[String]| path.first().is_some_and(|step| reach.steps.contains(step.as_str()));
        if recused().any(|path| is_touched(path) || pair.constant_differs(path)) {
            return None;
        }
        let reads = outputs.flat_map(|output| output.value.paths()).chain(steps.flat_map(Step::reads));
        reach.reads = reads.chain(recused()).map(<[_]>::to_vec).collect();
        Some(reach)
    }

    /// An output's expression, and those that stand in for it.
    fn stages_of<'p>(&'p self, name: &'p str) -> impl Iterator<Item = &'p Output> {
        let stand_ins = self.meanwhile.iter().filter(move |(output, _)| output == name);
        self.outputs.get(name).into_iter().chain(stand_ins.map(|(_, stand_in)| stand_in))
    }
}

impl Reach {
    fn includes_any(&self, pack: &Pack, needs: &[usize]) -> bool {
        needs.iter().filter_map(|need| pack.steps.get(*need)).any(|step| self.steps.contains(&step.name))
    }
}

impl Output {
    /// Whether it only repeats parameters or data, and so is the pack's own word and no result.
    pub fn is_echo(&self) -> bool {
        self.value.as_path().is_some_and(is_constant)
    }
}

impl Step {
    /// The paths in the pack's scope that what it does depends on. The blanks of a reason are left out.
    pub fn reads(&self) -> Vec<&[String]> {
        let items = self.for_each.iter().flat_map(|for_each| for_each.key.iter().chain([&for_each.items]));
        let mut paths: Vec<_> =
            self.when.iter().chain(items).chain(self.with.values()).flat_map(Expr::paths).collect();
        // Rules and invariants name the step's arguments, and of the pack's scope only `params`.
        let is_param = |path: &&[String]| path.first().is_some_and(|start| start == "params");
        match &self.kind {
            StepKind::Tool { .. } | StepKind::Register(_) => {}
            StepKind::Rules(rules) => paths.extend(rules.paths().filter(is_param)),
            StepKind::Agent(agent) => {
                let invariants =
                    agent.invariants.iter().flat_map(|it| it.require.paths().chain(it.reason.paths()));
                let escalation = agent.escalation.iter().flat_map(|it| &it.when).flat_map(Expr::paths);
                paths.extend(invariants.chain(escalation).filter(is_param));
            }
            StepKind::Gate(gate) => {
                let terms = [&gate.role_from, &gate.terms.stake, &gate.terms.standing_when, &gate.terms.chat];
                paths.extend(terms.into_iter().flatten().flat_map(Expr::paths));
            }
        }
        paths
    }
}

struct Pair<'p> {
    old: &'p Pack,
    new: &'p Pack,
    /// The `params` and `data` of each.
    scopes: [Value; 2],
}

impl Pair<'_> {
    fn has_same(&self, path: &[&str]) -> bool {
        let [old, new] =
            [self.old, self.new].map(|pack| path.iter().try_fold(&pack.tree, |node, name| node.get(name)));
        old.zip(new).map_or(old.is_none() && new.is_none(), |(old, new)| Node::is_same(old, new))
    }

    /// Whether they agree in all that holds for a whole run.
    fn has_same_setting(&self) -> bool {
        let Self { old, new, .. } = self;
        let keys = [old, new].into_iter().flat_map(|pack| pack.tree.as_mapping().unwrap_or_default());
        let mut others = keys
            .map(|entry| entry.name.as_str())
            .filter(|key| !INERT.contains(key) && !FOLLOWED.contains(key));
        let keeps_inputs = old.inputs.iter().all(|(name, was)| {
            new.inputs
                .get(name)
                .is_some_and(|is| (&is.of_type, is.max_age_days) == (&was.of_type, was.max_age_days))
        });
        let keeps_passages = new.knowledge.values().all(|slice| match &slice.shelf {
            Shelf::File(path) => old.files.get(path) == new.files.get(path),
            Shelf::Base { .. } => true,
        });
        let needs_no_more = new
            .inputs
            .iter()
            .all(|(name, is)| !is.required || old.inputs.get(name).is_some_and(|was| was.required));
        others.all(|key| self.has_same(&[key]))
            && keeps_inputs
            && needs_no_more
            && keeps_passages
            && old.knowledge == new.knowledge
    }

    /// Whether a step that is written alike in both packs differs in what it names.
    fn step_differs(&self, step: &Step) -> bool {
        let [Some(old), Some(new)] =
            [self.old, self.new].map(|pack| pack.steps.iter().find(|it| it.name == step.name))
        else {
            return true;
        };
        let works_alike = match (&old.kind, &new.kind) {
            (StepKind::Rules(was), StepKind::Rules(is)) => {
                self.old.files.get(was.file()).is_some_and(|text| Some(text) == self.new.files.get(is.file()))
            }
            (StepKind::Tool { signature: was, .. }, StepKind::Tool { signature: is, .. }) => was == is,
            _ => old.script() == new.script(),
        };
        !works_alike
            || old.classes != new.classes
            || step.reads().into_iter().any(|path| self.constant_differs(path))
    }

    fn asks_rules_alike(&self, step: &Step) -> bool {
        let mut paths = step.when.iter().chain(step.with.values()).flat_map(Expr::paths);
        matches!(step.kind, StepKind::Rules(_))
            && step.for_each.is_none()
            && !paths.any(|it| self.constant_differs(it))
    }

    fn output_differs(&self, name: &str) -> bool {
        let mut stages = self.old.stages_of(name).chain(self.new.stages_of(name));
        let reads_a_change = |output: &Output| {
            !output.is_echo() && output.value.paths().any(|path| self.constant_differs(path))
        };
        !self.has_same(&["outputs", name]) || !self.has_same(&["meanwhile"]) || stages.any(reads_a_change)
    }

    fn constant_differs(&self, path: &[String]) -> bool {
        let [old, new] = self.scopes.each_ref().map(|scope| {
            path.iter().fold(scope.clone(), |value, name| {
                if value.as_record().is_some() { value.field(name) } else { value }
            })
        });
        is_constant(path) && !is_written_alike(&old, &new, &|_, _| true)
    }
}

fn is_constant(path: &[String]) -> bool {
    path.first().is_some_and(|start| start == "params" || start == "data")
}

fn constants(pack: &Pack, overrides: &Record) -> Value {
    let mut params = pack.params.clone();
    params.extend(overrides.clone());
    Value::record([("params", params.into()), ("data", pack.data.clone().into())])
}

/// Whether two values have the same data, down to the order of fields and the decimals of numbers, and `agree`
/// holds of them and of each pair of their parts.
pub fn is_written_alike(a: &Value, b: &Value, agree: &impl Fn(&Value, &Value) -> bool) -> bool {
    let alike = |(a, b)| is_written_alike(a, b, agree);
    agree(a, b)
        && match (&a.data, &b.data) {
            (Data::List(a), Data::List(b)) => {
                Arc::ptr_eq(a, b) || (a.len() == b.len() && a.iter().zip(b.iter()).all(alike))
            }
            (Data::Record(a), Data::Record(b)) => {
                Arc::ptr_eq(a, b) || (a.keys().eq(b.keys()) && a.values().zip(b.values()).all(alike))
            }
            (Data::Number(a), Data::Number(b)) => a == b && a.scale() == b.scale(),
            (a, b) => a == b,
        }
}
