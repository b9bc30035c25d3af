//! A pack's steps, drawn for Mermaid and Graphviz.

use std::collections::BTreeSet;

use countersign_core::event::GateKind;
use countersign_pack::{Pack, Step, StepKind};

/// An arrow that a longer way already implies is left out, or a sign gate would have one from every step.
#[derive(Debug)]
pub struct Graph<'p> {
    steps: &'p [Step],
    arrows: Vec<Arrow>,
}

#[derive(Debug)]
struct Arrow {
    from: usize,
    to: usize,
    /// From a gate to the write that it approves.
    approves: bool,
}

impl<'p> Graph<'p> {
    pub fn of(pack: &'p Pack) -> Self {
        let (mut ancestors, mut arrows) = (Vec::<BTreeSet<usize>>::new(), Vec::new());
        for (to, step) in pack.steps.iter().enumerate() {
            let mut reached = BTreeSet::new();
            // Latest first, since only a later step can lead back to an earlier one.
            for &from in step.needs.iter().rev() {
                let (is_new, approves) = (reached.insert(from), step.approved_by == Some(from));
                if is_new {
                    reached.extend(ancestors.get(from).into_iter().flatten());
                }
                if is_new || approves {
                    arrows.push(Arrow { from, to, approves });
                }
            }
            ancestors.push(reached);
        }
        arrows.sort_by_key(|arrow| (arrow.to, arrow.from));
        Self { steps: &pack.steps, arrows }
    }

    pub fn mermaid(&self) -> String {
        let node = |(index, step): (usize, &Step)| {
            let (open, close) = match step.kind {
                StepKind::Tool { .. } | StepKind::Register(_) => ("[", "]"),
                StepKind::Rules(_) => ("[[", "]]"),
                StepKind::Agent(_) => ("([", "])"),
                StepKind::Gate(_) => ("{{", "}}"),
            };
            let label = caption(step).map(|line| mermaid_text(&line)).join("<br/>");
            let class = if step.when.is_empty() { "" } else { ":::conditional" };
            format!("  s{index}{open}\"{label}\"{close}{class}\n")
        };
        let arrow = |Arrow { from, to, approves }: &Arrow| {
            format!("  s{from} {} s{to}\n", if *approves { "==>|approves|" } else { "-->" })
        };
        let lines: String =
            self.steps.iter().enumerate().map(node).chain(self.arrows.iter().map(arrow)).collect();
        format!("flowchart TD\n{lines}  classDef conditional stroke-dasharray: 5 3\n")
    }

    pub fn dot(&self) -> String {
        let node = |(index, step): (usize, &Step)| {
            let shape = match step.kind {
                StepKind::Tool { .. } | StepKind::Register(_) => "box",
                StepKind::Rules(_) => "note",
                StepKind::Agent(_) => "ellipse",
                StepKind::Gate(_) => "hexagon",
            };
            let label = caption(step).map(|line| dot_text(&line)).join("\\n");
            let style = if step.when.is_empty() { "" } else { ", style=dashed" };
            format!("  s{index} [label=\"{label}\", shape={shape}{style}];\n")
        };
        let arrow = |Arrow { from, to, approves }: &Arrow| {
            format!("  s{from} -> s{to}{};\n", if *approves { " [label=approves, style=bold]" } else { "" })
        };
        let lines: String =
            self.steps.iter().enumerate().map(node).chain(self.arrows.iter().map(arrow)).collect();
        format!("digraph {{\n{lines}}}\n")
    }
}

/// Its name, and what does its work.
fn caption(step: &Step) -> [String; 2] {
    let work = match &step.kind {
        StepKind::Tool { name, .. } => name.clone(),
        StepKind::Register(tool) => tool.name().into(),
        StepKind::Rules(rules) => rules.file().into(),
        StepKind::Agent(_) => "agent".into(),
        StepKind::Gate(gate) => {
            let verb = match gate.kind {
                GateKind::Confirm => "confirms",
                GateKind::Supply => "supplies",
                GateKind::Decide => "decides",
                GateKind::Sign => "signs",
            };
            format!("{} {verb}", if gate.role_from.is_some() { "a chosen role" } else { &gate.role })
        }
    };
    let repeat = if step.for_each.is_some() { ", for each" } else { "" };
    [step.name.to_string(), work + repeat]
}

/// Mermaid reads both HTML and Markdown in a label, so all but the plainest signs go by their numbers.
fn mermaid_text(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '.' | ',' | '/' | '-' | '_');
    text.chars().map(|c| if is_plain(c) { c.into() } else { format!("#{};", u32::from(c)) }).collect()
}

fn dot_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', " ")
}
