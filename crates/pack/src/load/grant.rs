//! The tools that an agent may call, phase by phase.

use std::ops::Range;

use countersign_core::{Record, Signature, Type};
use countersign_rules::Problem;
use countersign_rules::types::{describe, is_nothing};
use countersign_rules::yaml::{Keys, Node};
use indexmap::IndexMap;

use super::{Context, Loader, knowledge};
use crate::grammar::step::{GRANT, PHASE};
use crate::{Grant, GrantedParameter, Phase, RegisterTool, Retrieval, Shape};

const MAX_PHASES: usize = 16;
/// The longest name that every provider accepts.
const MAX_NAME_LENGTH: usize = 64;
const ADVISED_TOOLS: usize = 20;
const ADVISED_PARAMETERS: usize = 5;

/// An item of `tools`: a name, or a name with options.
struct Listed<'a> {
    name: &'a str,
    span: &'a Range<usize>,
    options: Option<Keys<'a>>,
}

impl Loader<'_> {
    pub(super) fn phases(&self, agent: &Keys, context: &Context) -> Vec<Phase> {
        let phases = match agent.get("phases") {
            None => vec![Phase { prompt: String::new(), tools: self.grants(agent, context) }],
            Some(list) => {
                if let Some(tools) = agent.entry("tools") {
                    let problem = Problem::new(&tools.span, "an agent cannot have both `tools` and `phases`");
                    self.file.report(problem.with_help("list each tool in the phases that may call it"));
                }
                self.listed_phases(list, context).unwrap_or_default()
            }
        };
        self.check_offered_names(&phases);
        phases
    }

    fn listed_phases(&self, node: &Node, context: &Context) -> Option<Vec<Phase>> {
        let nodes = self.file.list(node)?;
        if !(1..=MAX_PHASES).contains(&nodes.len()) {
            self.file.report(Problem::new(&node.span, format!("an agent has from 1 to {MAX_PHASES} phases")));
            return None;
        }
        let phase = |keys: Keys| Phase {
            prompt: keys.get("prompt").and_then(|path| self.prompt(path)).unwrap_or_default(),
            tools: self.grants(&keys, context),
        };
        Some(nodes.iter().filter_map(|node| self.file.keys_of(node, PHASE)).map(phase).collect())
    }

    /// `owner` is the agent or phase that may have `tools`.
    fn grants(&self, owner: &Keys, context: &Context) -> IndexMap<String, Grant> {
        let mut grants = IndexMap::new();
        let Some(tools) = owner.entry("tools") else { return grants };
        for listed in
            self.file.list(&tools.value).unwrap_or_default().iter().filter_map(|node| self.listed(node))
        {
            let Some(grant) = self.grant(&listed, context) else { continue };
            if grants.insert(listed.name.into(), grant).is_some() {
                self.file
                    .report(Problem::new(listed.span, format!("the tool `{}` is listed twice", listed.name)));
            }
        }
        if grants.len() > ADVISED_TOOLS {
            let problem = Problem::new(&tools.span, format!("{} tools are offered at once", grants.len()));
            self.warnings.report(problem.with_help(format!(
                "models choose worse among more than {ADVISED_TOOLS}; share them out among `phases`"
            )));
        }
        grants
    }

    fn listed<'n>(&'n self, node: &'n Node) -> Option<Listed<'n>> {
        match node.as_mapping() {
            None => Some(Listed { name: self.file.text(node)?, span: &node.span, options: None }),
            Some([entry]) => {
                let options = self.file.keys_of(&entry.value, GRANT);
                Some(Listed { name: &entry.name, span: &entry.span, options })
            }
            Some(_) => {
                let help = "write a tool's name, or {NAME: {free: [...], description: ...}}";
                self.file.report(Problem::new(&node.span, "this is not one tool").with_help(help));
                None
            }
        }
    }

    fn grant(&self, listed: &Listed, context: &Context) -> Option<Grant> {
        if let Some((slice, retrieval)) = Retrieval::of(listed.name, &context.slices) {
            if listed.options.is_some() {
                let problem = Problem::new(listed.span, format!("`{}` takes no options", listed.name));
                self.file.report(problem.with_help("describe the slice with its `about`"));
            }
            return Some(knowledge::grant(listed.name, slice, retrieval, listed.span));
        }
        let declared = context.tools.get(listed.name);
        let signature =
            declared.map(|tool| tool.signature.clone()).or_else(|| self.grantable(listed, context))?;
        let option = |key| listed.options.as_ref()?.get(key);
        let free = option("free").map(|names| self.free(names, &signature)).unwrap_or_default();
        let description = option("description").and_then(|text| self.file.text(text)).map(str::trim);
        let description = description.or(declared.map(|tool| tool.description.as_str())).unwrap_or_default();
        if description.is_empty() && declared.is_none() {
            self.warn_undescribed(listed.name, listed.span);
        }
        let mut parameters = IndexMap::new();
        for (name, parameter) in &signature.parameters {
            let shape = if free.contains(name) { Some(Shape::Words) } else { shape_for(&parameter.of_type) };
            let about = declared.and_then(|tool| tool.about.get(name)).cloned().unwrap_or_default();
            if let Some(shape) = shape {
                parameters
                    .insert(name.clone(), GrantedParameter { shape, required: parameter.required, about });
            } else if parameter.required && declared.is_none() {
                self.refuse_grant(
                    listed,
                    &format!("a model cannot give `{name}`, which is {}", parameter.of_type),
                );
            }
        }
        if parameters.len() > ADVISED_PARAMETERS {
            let message = format!("the tool `{}` has {} parameters", listed.name, parameters.len());
            self.warnings.report(Problem::new(listed.span, message).with_help(format!(
                "models fill more than {ADVISED_PARAMETERS} less reliably; declare only those that it needs"
            )));
        }
        Some(Grant {
            offered_as: offered_name(listed.name),
            description: description.into(),
            returns: signature.returns,
            version: signature.version,
            parameters,
            span: listed.span.clone(),
        })
    }

    /// The signature of a built-in tool, which gets no constants from an agent.
    fn grantable(&self, listed: &Listed, context: &Context) -> Option<Signature> {
        if RegisterTool::named(listed.name).is_some() {
            self.refuse_grant(listed, "registers are kept by code alone");
            return None;
        }
        let signature = self.signature(listed.name, listed.span, &Record::new(), context)?;
        signature.map_err(|cause| self.refuse_grant(listed, &cause)).ok()
    }

    fn refuse_grant(&self, listed: &Listed, cause: &str) {
        let problem = Problem::new(listed.span, format!("an agent cannot call `{}`: {cause}", listed.name));
        self.file
            .report(problem.with_help("call it in a step of its own, and pass on the result under `with`"));
    }

    /// The parameters that the model may fill in its own words.
    fn free(&self, node: &Node, signature: &Signature) -> Vec<String> {
        let names = self.mentions(node);
        for name in &names {
            let problem = match signature.parameters.get(&name.name).map(|parameter| &parameter.of_type) {
                None => Problem::unknown(&name.span, "parameter", &name.name, signature.parameters.keys()),
                Some(of_type) if *of_type == Type::Text || is_nothing(of_type) => continue,
                Some(of_type) => {
                    let message = format!("`{}` cannot be free: it is {}", name.name, describe(of_type));
                    Problem::new(&name.span, message)
                        .with_help("only a text can be; a model must point at where a number or date stands")
                }
            };
            self.file.report(problem);
        }
        names.into_iter().map(|name| name.name).collect()
    }

    fn check_offered_names(&self, phases: &[Phase]) {
        let mut owners = IndexMap::new();
        for (name, Grant { offered_as, span, .. }) in phases.iter().flat_map(|phase| &phase.tools) {
            let owner = *owners.entry(offered_as).or_insert(name);
            let message = if owner != name {
                format!("a model would see both `{owner}` and `{name}` as `{offered_as}`")
            } else if offered_as.len() > MAX_NAME_LENGTH {
                format!("the name `{name}` is too long for a model")
            } else {
                continue;
            };
            self.file.report(Problem::new(span, message).with_help(format!(
                "rename it: providers take at most {MAX_NAME_LENGTH} ASCII letters, digits, `_` and `-`"
            )));
        }
    }
}

pub(super) fn offered_name(tool: &str) -> String {
    tool.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).collect()
}

/// How a model gives a value of this type, if it can.
fn shape_for(of_type: &Type) -> Option<Shape> {
    Some(match of_type {
        Type::Any | Type::File => return None,
        Type::Boolean => Shape::Boolean,
        Type::Label(labels) => Shape::Label(labels.to_vec()),
        Type::Number | Type::Date | Type::Text => Shape::Quoted(of_type.clone()),
        Type::List(item) => Shape::List(shape_for(item)?.into()),
        Type::Record(fields) => {
            let shapes = fields.iter().map(|(name, field)| Some((name.clone(), shape_for(field)?)));
            Shape::Record(shapes.collect::<Option<_>>()?)
        }
    })
}
