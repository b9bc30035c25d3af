//! Checks steps that ask a model.

use countersign_core::model::Tier;
use countersign_core::{Fields, Type};
use countersign_rules::yaml::{Keys, Node};
use countersign_rules::{Problem, types};

use super::work::Argument;
use super::{Context, Loader};
use crate::grammar::step;
use crate::{Agent, Ask, Escalation, Invariant, Shape, StepKind};

const DEFAULT_MAX_TOKENS: u32 = 8_000;
const DEFAULT_CALLS_PER_TURN: u32 = 8;
const RESERVED: [&str; 4] = ["answer", "results", "supplied", "params"];

/// The type of the name `model`.
pub(super) fn model_type() -> Type {
    let window = Type::record(Tier::ALL.map(|(name, _)| (name, Type::Number)));
    Type::record([("window", window), ("deferred", Type::Boolean)])
}

impl Loader<'_> {
    pub(super) fn agent(
        &self,
        node: &Node,
        arguments: Option<&[Argument]>,
        is_ordered: bool,
        context: &Context,
    ) -> Option<(StepKind, Type)> {
        let keys = self.file.keys_of(node, step::AGENT)?;
        let count = |key, most| self.file.whole_number(keys.get(key)?, 1..=most);
        let tier = keys.get("tier").map_or(Some(Tier::default()), |word| self.tier(word));
        let answer = keys.require("answer").and_then(|answer| self.record_shape(answer));
        let returns = answer.as_ref().map_or_else(types::nothing, Shape::of_type);
        let scope = arguments.map(|arguments| {
            let mut scope = self.inner_scope(arguments, &RESERVED, &["params"], context);
            scope.insert("answer".into(), returns.clone());
            scope
        });
        let invariants = keys.get("invariants").zip(scope.as_ref());
        let escalation = keys.get("escalate").zip(scope.as_ref());
        let examples = keys.get("examples").zip(answer.as_ref());
        let approver = keys.get("approver").and_then(|role| self.role(role, context));
        let first_role = context.roles.iter().flatten().next().map(String::as_str);
        let agent = Agent {
            tier: tier.unwrap_or_default(),
            prompt: keys.require("prompt").and_then(|path| self.prompt(path)).unwrap_or_default(),
            max_tokens: count("max_tokens", 128_000).unwrap_or(DEFAULT_MAX_TOKENS),
            phases: self.phases(&keys, context),
            plan: self.plan(&keys),
            calls_per_turn: count("calls_per_turn", 64).unwrap_or(DEFAULT_CALLS_PER_TURN) as usize,
            limits: self.limits(keys.get("limits")),
            invariants: invariants.map(|(list, scope)| self.invariants(list, scope)).unwrap_or_default(),
            escalation: escalation.and_then(|(node, scope)| self.escalation(node, tier, scope)),
            examples: examples.and_then(|(path, shape)| self.examples(path, shape)).unwrap_or_default(),
            ask: keys.get("ask").and_then(|ask| self.ask(ask, context)),
            approver: approver.or(first_role).unwrap_or_default().into(),
            shared_arguments: keys.get("cache").and_then(|flag| self.shared(flag, arguments?, is_ordered)),
            answer: answer?,
        };
        if let Some((node, arguments)) = keys.get("answer").zip(arguments) {
            self.check_choices(node, &agent.answer, arguments);
        }
        Some((StepKind::Agent(agent), returns))
    }

    pub(super) fn prompt(&self, node: &Node) -> Option<String> {
        let (path, text) = self.open(node)?;
        if text.trim().is_empty() {
            self.file.report(Problem::new(&node.span, format!("the prompt `{path}` is empty")));
        }
        Some(text.into())
    }

    fn tier(&self, node: &Node) -> Option<Tier> {
        self.file.choice(node, "tier", &Tier::ALL)
    }

    /// How many of the arguments come before the first that reads `item`.
    fn shared(&self, flag: &Node, arguments: &[Argument], is_ordered: bool) -> Option<usize> {
        self.file.boolean(flag)?.then_some(())?;
        let reads_item =
            |it: &Argument| it.value.paths().any(|path| path.first().is_some_and(|it| it == "item"));
        let shared = arguments.iter().take_while(|argument| !reads_item(argument)).count();
        if !is_ordered {
            let problem = Problem::new(&flag.span, "items that start together would all miss the cache");
            self.file.report(problem.with_help("give the step a `for_each` with `ordered: true`"));
        } else if shared == 0 {
            let problem = Problem::new(&flag.span, "the items' requests do not begin alike");
            self.file
                .report(problem.with_help("under `with`, put the arguments that do not read `item` first"));
        }
        Some(shared)
    }

    fn check_choices(&self, node: &Node, shape: &Shape, arguments: &[Argument]) {
        let names = || arguments.iter().map(|argument| &argument.entry.name);
        match shape {
            Shape::FieldOf(name) if names().all(|known| known != name) => {
                self.file.report(Problem::unknown(&node.span, "argument", name, names()));
            }
            Shape::List(item) => self.check_choices(node, item, arguments),
            Shape::Record(fields) => fields.values().for_each(|it| self.check_choices(node, it, arguments)),
            _ => {}
        }
    }

    fn plan(&self, keys: &Keys) -> bool {
        let Some(flag) = keys.get("plan").filter(|flag| self.file.boolean(flag) == Some(true)) else {
            return false;
        };
        // As they are written, so that a tool at fault does not count as none.
        let phases = keys.get("phases").and_then(Node::as_list).unwrap_or_default();
        let mut lists = phases.iter().filter_map(|phase| phase.get("tools")).chain(keys.get("tools"));
        if lists.all(|tools| tools.as_list().is_some_and(<[_]>::is_empty)) {
            let problem = Problem::new(&flag.span, "an agent with no tools has nothing to plan");
            self.file.report(problem.with_help("give it `tools`, or remove `plan`"));
        }
        true
    }

    fn invariants(&self, node: &Node, scope: &Fields) -> Vec<Invariant> {
        let invariant = |node| {
            let keys = self.file.keys_of(node, step::INVARIANT)?;
            let require = keys.require("require").map(|test| self.file.expression(test));
            let require = require.map(|test| test.check_as("require", &Type::Boolean, scope));
            let reason = keys.require("reason").map(|reason| self.file.template(reason).check(scope));
            Some(Invariant { require: require?, reason: reason? })
        };
        self.file.list(node).unwrap_or_default().iter().filter_map(invariant).collect()
    }

    fn escalation(&self, node: &Node, from: Option<Tier>, scope: &Fields) -> Option<Escalation> {
        let keys = self.file.keys_of(node, step::ESCALATION)?;
        let when =
            keys.get("when").map(|when| self.file.expression(when).check_as("when", &Type::Boolean, scope));
        let word = keys.require("to")?;
        let to = self.tier(word)?;
        if from.is_some_and(|from| to <= from) {
            let message = format!("`{}` is not above the agent's own tier", word.as_text()?);
            let help =
                "the tiers are fast, standard and deep, and an agent's is standard unless it has `tier`";
            self.file.report(Problem::new(&word.span, message).with_help(help));
        }
        Some(Escalation { to, when })
    }

    fn ask(&self, node: &Node, context: &Context) -> Option<Ask> {
        let keys = self.file.keys_of(node, step::ASK)?;
        let role = keys.require("role").and_then(|role| self.role(role, context));
        let asks = self.asks(keys.require("asks")?)?;
        Some(Ask { role: role?.into(), asks })
    }
}
