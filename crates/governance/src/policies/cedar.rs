//! All that speaks to Cedar. Cedar skips a policy that fails, even a `forbid`, so here any diagnostic denies.

use std::fmt::Display;

use cedar_policy::{
    Authorizer, Context, Decision, Entities, EntityId, EntityUid, PolicySet, Request, Schema, ValidationMode,
    Validator,
};
use countersign_core::act::Act;
use miette::Diagnostic;
use regex::Regex;
use serde_json::{Value as Json, json};

use super::{Matter, Principal, SCHEMA, minor_units};
use crate::denied::Denied;
use crate::{Action, RunFacts};

const MAX_POLICY_BYTES: usize = 64 << 10;
/// Cedar's parser recurses with no limit of its own.
const MAX_DEPTH: usize = 16;
const MAX_OPERATORS: usize = 200;

#[derive(Debug)]
pub(super) struct Engine {
    schema: Schema,
    policies: PolicySet,
}

/// An action and a resource, as the schema describes them.
pub(super) struct Question<'a> {
    action: &'static str,
    kind: &'static str,
    id: &'a str,
    attributes: Json,
}

impl<'a> Question<'a> {
    pub(super) fn of_act(matter: &Matter<'a>, act: &Act) -> Self {
        let attributes = json!({
            "pack": act.pack,
            "team": act.team,
            "name": matter.name,
            "kind": matter.kind,
            "roles": matter.roles,
            "amount": matter.amount(),
            "judged_by": matter.judged_by,
            "overridden": act.overridden,
        });
        Self { action: matter.action, kind: "Matter", id: matter.name, attributes }
    }

    pub(super) fn of_access(action: Action, run: Option<&RunFacts<'a>>) -> Self {
        let action = action.name();
        let Some(RunFacts { pack, team, roles, involved }) = run else {
            return Self { action, kind: "Home", id: "home", attributes: json!({}) };
        };
        let attributes = json!({"pack": pack, "team": team, "roles": roles, "involved": involved});
        Self { action, kind: "Run", id: pack, attributes }
    }
}

impl Engine {
    pub(super) fn load(text: &str) -> Result<Self, Denied> {
        check_size(text)?;
        let (schema, _) = Schema::from_cedarschema_str(SCHEMA).map_err(unusable)?;
        let policies: PolicySet = text.parse().map_err(|fault| at_its_line(text, &fault))?;
        if policies.templates().next().is_some() {
            return Err(unusable("a template is never linked, so it would have no effect"));
        }
        let report = Validator::new(schema.clone()).validate(&policies, ValidationMode::Strict);
        let errors = report.validation_errors().map(|fault| at_its_line(text, fault));
        let fault = errors.chain(report.validation_warnings().map(|fault| at_its_line(text, fault))).next();
        fault.map_or(Ok(Self { schema, policies }), Err)
    }

    /// If it is denied, the name of the policy that forbids it, where one does.
    pub(super) fn ask(
        &self,
        principal: &Principal<'_>,
        question: Question<'_>,
    ) -> Result<Result<(), Option<String>>, Denied> {
        let kind = if principal.terms.is_some() { "User" } else { "Visitor" };
        let attributes = principal.terms.map_or(json!({}), |terms| {
            json!({
                "roles": terms.roles,
                "teams": terms.teams,
                "limit": terms.limit.map(minor_units),
                "credential": terms.credential,
                "administrator": terms.administrator,
            })
        });
        let entities = json!([
            entity(kind, principal.name, attributes),
            entity(question.kind, question.id, question.attributes),
        ]);
        let entities = Entities::from_json_value(entities, Some(&self.schema)).map_err(unusable)?;
        let context =
            Context::from_json_value(json!({"delegated": principal.delegated}), None).map_err(unusable)?;
        let (who, action) = (uid(kind, principal.name)?, uid("Action", question.action)?);
        let request =
            Request::new(who, action, uid(question.kind, question.id)?, context, Some(&self.schema))
                .map_err(unusable)?;

        let response = Authorizer::new().is_authorized(&request, &self.policies, &entities);
        if let Some(error) = response.diagnostics().errors().next() {
            return Err(unusable(error));
        }
        let name = |id| self.policies.annotation(id, "id").map_or_else(|| id.to_string(), String::from);
        Ok(match response.decision() {
            Decision::Allow => Ok(()),
            Decision::Deny => Err(response.diagnostics().reason().map(name).min()),
        })
    }
}

/// Cedar has no null: an optional attribute is left out.
fn entity(kind: &str, id: &str, mut attributes: Json) -> Json {
    if let Some(attributes) = attributes.as_object_mut() {
        attributes.retain(|_, value| !value.is_null());
    }
    json!({"uid": {"type": kind, "id": id}, "parents": [], "attrs": attributes})
}

/// Bounds how deep any one policy's expressions can be, before the parser sees them.
fn check_size(text: &str) -> Result<(), Denied> {
    if text.len() > MAX_POLICY_BYTES {
        return Err(unusable(format!("they are longer than {} KiB", MAX_POLICY_BYTES >> 10)));
    }
    let code =
        Regex::new(r#""(?s:\\.|[^"\\])*"|//[^\r\n]*|\bif\b|&&|\|\||[-+*.;(){}\[\]]"#).map_err(unusable)?;
    let (mut depth, mut operators) = (0, 0);
    for token in code.find_iter(text) {
        match token.as_str() {
            ";" => (depth, operators) = (0, 0),
            "(" | "[" | "{" | "if" => (depth, operators) = (depth + 1, operators + 1),
            ")" | "]" | "}" => depth = usize::saturating_sub(depth, 1),
            other => operators += usize::from(!other.starts_with(['"', '/'])),
        }
        if depth > MAX_DEPTH || operators > MAX_OPERATORS {
            let line = line_at(text, token.start());
            return Err(unusable(format!(
                "line {line}: a policy nests at most {MAX_DEPTH} deep and has at most {MAX_OPERATORS} operators"
            )));
        }
    }
    Ok(())
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

fn uid(kind: &str, id: &str) -> Result<EntityUid, Denied> {
    Ok(EntityUid::from_type_name_and_id(kind.parse().map_err(unusable)?, EntityId::new(id)))
}

fn at_its_line(text: &str, fault: &impl Diagnostic) -> Denied {
    let label = fault.labels().and_then(|mut labels| labels.next());
    let line = label.map(|label| format!("line {}: ", line_at(text, label.offset())));
    let help = fault.help().map(|help| format!(" ({help})"));
    unusable(format!("{}{fault}{}", line.unwrap_or_default(), help.unwrap_or_default()))
}

fn unusable(cause: impl Display) -> Denied {
    Denied::Policies(cause.to_string())
}
