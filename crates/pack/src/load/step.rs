//! Checks what all steps have in common.

use std::borrow::Cow;

use countersign_core::{Classes, Fields, Type};
use countersign_rules::types::{describe, is_nothing, nothing};
use countersign_rules::yaml::Written;
use countersign_rules::{Expr, Problem};

use super::draft::{Body, Draft, Repeat, Work};
use super::graph::Graph;
use super::work::Argument;
use super::{Context, Loader, class};
use crate::grammar::step::POLICIES;
use crate::{ForEach, Step, StepKind};

const DEFAULT_RETRIES: u32 = 3;
const DEFAULT_TIMEOUT_SECONDS: u32 = 300;

impl Loader<'_> {
    /// Checks each step in turn, and gives its name its type and classes.
    pub(super) fn steps(&self, graph: &Graph, context: &mut Context) -> Option<Vec<Step>> {
        // Until it has been checked a step has no type, which lets the members of a cycle be checked too.
        context.scope.extend(graph.steps.iter().map(|(draft, _)| (draft.name().into(), nothing())));
        let mut steps: Vec<Option<Step>> = Vec::new();
        for (draft, needs) in &graph.steps {
            let step = draft.body.as_ref().and_then(|body| {
                let (mut step, of_type) = self.step(draft, body, needs, context)?;
                step.approved_by = graph.positions_of(body.approved_by.as_slice()).pop();
                let approver = step.approved_by.and_then(|position| steps.get(position)?.as_ref());
                self.check_approval(&step, body, approver, context);
                step.carriers = class::carriers(&step, context);
                step.classes = step.carriers.iter().flat_map(|carrier| carrier.classes.clone()).collect();
                let classed =
                    self.classed(body.keys.get("class"), &of_type, class::inherited(&step, context));
                if !draft.is_reserved() {
                    context.scope.insert(draft.name().into(), of_type);
                    context.classes.fields.insert(draft.name().into(), classed);
                }
                Some(step)
            });
            steps.push(step);
        }
        steps.into_iter().collect()
    }

    /// The step, as yet without its approver and classes, and the type of its output.
    fn step(&self, draft: &Draft, body: &Body, needs: &[usize], context: &Context) -> Option<(Step, Type)> {
        let when = body.when.iter().filter(|when| self.is_without_item(when, body));
        let when = when.map(|when| when.check_as("when", &Type::Boolean, &context.scope)).collect();
        let mut scope = Cow::Borrowed(&context.scope);
        let for_each = body.for_each.as_ref().map(|repeat| self.for_each(repeat, body, scope.to_mut()));
        let with: Option<Vec<_>> = body.with.as_ref().map(|with| {
            with.iter().map(|(entry, written)| Argument { entry, value: written.check(&scope) }).collect()
        });

        let (file, keys) = (&self.file, &body.keys);
        let title = keys.get("title").and_then(|title| file.wording(title));
        let mandatory = keys.get("mandatory").and_then(|flag| file.boolean(flag));
        let on_error = keys.get("on_error").and_then(|word| file.choice(word, "error policy", &POLICIES));
        let retries = keys.get("retries").and_then(|count| file.whole_number(count, 0..=10));
        let timeout_seconds =
            keys.get("timeout_seconds").and_then(|count| file.whole_number(count, 1..=86_400));
        let (kind, returns) = match body.work.as_ref()? {
            Work::Tool(name) => self.tool(name, keys.get("with"), with.as_deref(), context),
            Work::Rules(path) => self.rules(path, with.as_deref(), context),
            Work::Agent(agent) => {
                // A `for_each` that is at fault has been reported.
                let is_ordered = for_each.as_ref().is_some_and(|it| it.as_ref().is_none_or(|it| it.ordered));
                self.agent(agent, with.as_deref(), is_ordered, context)
            }
            Work::Gate(gate) => self.gate(gate, &scope, context),
        }?;
        let of_type = if for_each.is_some() { Type::list(returns) } else { returns };
        let step = Step {
            name: draft.name().into(),
            title: title.unwrap_or_else(|| draft.name().into()),
            mandatory: mandatory.unwrap_or(!matches!(kind, StepKind::Agent(_))),
            correctable: keys.get("correctable").and_then(|flag| file.boolean(flag)).unwrap_or(true),
            kind,
            output: of_type.clone(),
            when,
            for_each: for_each.flatten(),
            with: with?.into_iter().map(|argument| (argument.entry.name.clone(), argument.value)).collect(),
            needs: needs.to_vec(),
            classes: Classes::new(),
            carriers: Vec::new(),
            approved_by: None,
            span: keys.get("tool").map_or(&draft.entry.span, |tool| &tool.span).clone(),
            on_error,
            retries: retries.unwrap_or(DEFAULT_RETRIES),
            timeout_ms: u64::from(timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS)) * 1_000,
        };
        Some((step, of_type))
    }

    /// Adds `item` to the scope.
    fn for_each(&self, repeat: &Repeat, body: &Body, scope: &mut Fields) -> Option<ForEach> {
        let written = repeat.items.as_ref().filter(|items| self.is_without_item(items, body));
        let items = written.and_then(|items| {
            self.require(items, scope, "`for_each` must be a list", |given| matches!(given, Type::List(_)))
        });
        let item = if let Some(Type::List(item)) = items.as_ref().map(Expr::of_type) {
            Type::clone(item)
        } else {
            nothing()
        };
        scope.insert("item".into(), item);
        let key = repeat.key.as_ref().and_then(|key| {
            let names =
                |given: &Type| matches!(given, Type::Text | Type::Label(_) | Type::Number | Type::Date);
            self.require(key, scope, "`key` must be a text, a number or a date", names)
        });
        Some(ForEach { items: items?, key, ordered: repeat.ordered })
    }

    fn require(
        &self,
        written: &Written,
        scope: &Fields,
        demand: &str,
        fits: fn(&Type) -> bool,
    ) -> Option<Expr> {
        let expr = written.check(scope);
        if is_nothing(expr.of_type()) || fits(expr.of_type()) {
            return Some(expr);
        }
        self.file.report(Problem::new(
            written.span(),
            format!("{demand}, but it is {}", describe(expr.of_type())),
        ));
        None
    }

    fn is_without_item(&self, written: &Written, body: &Body) -> bool {
        let item = written.mentions().into_iter().find(|mention| mention.name == "item");
        let Some(item) = item.filter(|_| body.for_each.is_some()) else { return true };
        let help =
            "`when` and `in` are for the whole step; `item` is for `key`, `with` and a gate's `reason`";
        self.file.report(Problem::new(&item.span, "there is no `item` here").with_help(help));
        false
    }
}
