//! Holds a pack against the operator's word on its connections.

use std::ops::Range;

use countersign_core::connection::{Declaration, Effect, Terms, barred};
use countersign_rules::{Diagnostic, Problem};
use indexmap::IndexMap;

use crate::{Pack, Step, StepKind};

/// The pack is proved if both lists are empty.
#[derive(Clone, Debug)]
pub struct Proof {
    /// Writes with no gate before them, and data that would go where it may not.
    pub faults: Vec<Diagnostic>,
    /// One for each connection that the operator has not bound.
    pub unbound: Vec<Diagnostic>,
}

impl Pack {
    /// What will run, but is likely to serve a model badly.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The gaps and overlaps of its decision tables. It tries many cases, so loading leaves it out.
    pub fn survey(&self) -> Vec<Diagnostic> {
        let files = self
            .steps
            .iter()
            .filter_map(|step| if let StepKind::Rules(rules) = &step.kind { Some(rules) } else { None });
        let found = files.flat_map(|rules| {
            let text = self.files.text(rules.file()).unwrap_or_default();
            rules
                .survey(&self.params)
                .into_iter()
                .map(|problem| Diagnostic::new(rules.file(), text, problem).into_warning())
        });
        found.collect()
    }

    /// The tools of optional connections that are not bound.
    pub fn forgone(&self, terms: &dyn Fn(&Declaration) -> Option<Terms>) -> Vec<String> {
        let optional =
            self.tools.values().filter(|tool| self.conduct.optional_connections.contains(&tool.connection));
        optional.filter(|tool| terms(tool).is_none()).map(|tool| tool.name.clone()).collect()
    }

    /// `terms` is None for a tool whose connection is not bound. Such a tool is proved as if it wrote, unless
    /// the pack can do without it.
    pub fn prove(&self, terms: &dyn Fn(&Declaration) -> Option<Terms>) -> Proof {
        let manifest = || self.files.joined(&self.manifests);
        let (faults, unbound) = (manifest(), manifest());
        let forgone = self.forgone(terms);
        let bound: IndexMap<&str, (&Declaration, Option<Terms>)> = self
            .tools
            .iter()
            .filter(|(name, _)| !forgone.contains(name))
            .map(|(name, tool)| (name.as_str(), (tool, terms(tool))))
            .collect();
        for (tool, _) in bound.values().filter(|(_, terms)| terms.is_none()) {
            if let Some(span) = self.connections.get(&tool.connection) {
                unbound.report(not_bound(&tool.connection, span));
            }
        }
        for step in &self.steps {
            for (name, span) in calls(step) {
                let Some((tool, terms)) = bound.get(name) else { continue };
                let call = Call { step, tool, terms: terms.as_ref(), span };
                call.unguarded().into_iter().chain(call.leaks()).for_each(|problem| faults.report(problem));
            }
        }
        Proof { faults: faults.into_faults(), unbound: unbound.into_faults() }
    }
}

/// Each tool that the step may call, and where the pack says so.
fn calls(step: &Step) -> Vec<(&str, &Range<usize>)> {
    match &step.kind {
        StepKind::Tool { name, .. } => vec![(name, &step.span)],
        StepKind::Agent(agent) => agent.grants().map(|(name, grant)| (name.as_str(), &grant.span)).collect(),
        StepKind::Register(_) | StepKind::Rules(_) | StepKind::Gate(_) => Vec::new(),
    }
}

fn not_bound(connection: &str, span: &Range<usize>) -> Problem {
    Problem::new(span, format!("the connection `{connection}` is not bound"))
        .with_help(format!("the operator binds it in the configuration, under [connections.{connection}]"))
}

struct Call<'a> {
    step: &'a Step,
    tool: &'a Declaration,
    terms: Option<&'a Terms>,
    span: &'a Range<usize>,
}

impl Call<'_> {
    /// An agent's writes need no proof: each opens a gate of its own.
    fn unguarded(&self) -> Option<Problem> {
        if matches!(self.step.kind, StepKind::Agent(_)) || self.step.approved_by.is_some() {
            return None;
        }
        let Declaration { name, connection, .. } = self.tool;
        let does = match self.terms.map(|terms| terms.effect) {
            Some(Effect::Read) => return None,
            Some(Effect::Write | Effect::IdempotentWrite) => "writes",
            None => "is not bound and so may write",
        };
        let message = format!("`{name}` {does}, but no gate approves the step `{}`", self.step.name);
        Some(Problem::new(self.span, message).with_help(format!(
            "add a gate with the same `with` and name it in `approved_by`; or, if the tool only reads, have the \
             operator give it `effect = \"read\"` under [connections.{connection}]"
        )))
    }

    fn leaks(&self) -> impl Iterator<Item = Problem> {
        let allowed = self.terms.and_then(|terms| terms.classes.as_ref());
        barred(&self.step.classes, allowed).into_iter().map(|class| {
            let connection = &self.tool.connection;
            let carriers = self.step.carriers.iter().filter(|carrier| carrier.classes.contains(class));
            let carriers: Vec<&str> = carriers.map(|carrier| carrier.name.as_str()).collect();
            let message = format!(
                "the step `{}` could send `{class}` data to the connection `{connection}`, which may not receive it",
                self.step.name
            );
            Problem::new(self.span, message).with_help(format!(
                "it comes with {}; leave that out, correct its `class`, or have the operator add `{class}` to \
                 `classes` under [connections.{connection}]",
                carriers.join(" and ")
            ))
        })
    }
}
