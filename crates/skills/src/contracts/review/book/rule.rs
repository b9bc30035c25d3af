//! One rule of a playbook, for one side or for all.

use countersign_core::{Severity, Type, Wording};
use countersign_rules::{Expr, Problem, Template};
use indexmap::IndexMap;

use super::explain;
use super::format::{self, Basis, Edit, Entry, Group, Provision, Survey};
use super::scope::{Query, Scope};
use crate::contracts::pattern::Patterns;

#[derive(Debug)]
pub(in super::super) struct Rule {
    pub id: String,
    pub side: Option<String>,
    pub title: Wording,
    pub basis: Basis,
    pub severity: Severity,
    pub law: Vec<Provision>,
    pub applies: Option<Expr>,
    pub source: Source,
    pub query: Query,
    /// Only hits in a later article than this term count.
    pub after: Option<String>,
    /// If the contract has these words and yet there is no hit, the rule is not checked.
    pub about: Patterns,
    pub group: Group,
    /// Whether it leaves alone a paragraph on which an earlier or a more exact rule has a finding.
    pub last_resort: bool,
    /// What makes a hit a fault. Without it, every hit is one.
    pub when: Option<Expr>,
    pub favours: Option<Expr>,
    pub also: Vec<String>,
    pub reason: Template,
    pub reason_if_pass: Option<Template>,
    pub preferred: Option<Template>,
    pub fallback: Option<Template>,
    pub refused: Option<Template>,
    pub note: Option<Template>,
    pub edit: Option<(Edit, Template)>,
}

/// Where a rule's hits come from.
#[derive(Debug)]
pub(in super::super) enum Source {
    Find,
    /// The clauses that were read as being of this category.
    Category(String),
    At(String),
    Each(Survey),
    /// One hit if the query finds nothing. It is at this term, if the contract has it, or else nowhere.
    Lacks(Option<String>),
    /// One hit, which is nowhere.
    Contract,
}

impl Rule {
    /// What stands under a side takes the place of the rule's own keys.
    pub(super) fn versions(mut entry: Entry, scope: &Scope) -> Result<Vec<Self>, String> {
        let Some(sides) = entry.remove("sides") else { return Ok(vec![Self::compile(entry, None, scope)?]) };
        let sides: IndexMap<String, Entry> =
            serde_json::from_value(sides).map_err(|cause| cause.to_string())?;
        let version = |(side, own): (String, Entry)| {
            if !scope.sides.contains(&side) {
                return Err(explain(Problem::unknown(&(0..0), "side", &side, &scope.sides)));
            }
            Self::compile(entry.clone().into_iter().chain(own).collect(), Some(side), scope)
        };
        sides.into_iter().map(version).collect()
    }

    fn compile(entry: Entry, side: Option<String>, scope: &Scope) -> Result<Self, String> {
        let rule: format::Rule = serde_json::from_value(entry.into()).map_err(|cause| cause.to_string())?;
        if rule.basis == Basis::Law && rule.law.is_empty() {
            return Err("its basis is `law`, so it must cite a provision under `law`".into());
        }
        let condition =
            |text: Option<String>| text.map(|it| scope.expression(&it, Some(&Type::Boolean))).transpose();
        let template = |wording: Option<Wording>| wording.map(|it| scope.template(&it)).transpose();
        let source = Source::of(&rule, scope)?;
        let proposal = template(rule.to.or_else(|| rule.preferred.clone()))?;
        let edit =
            rule.edit.map(|edit| Ok::<_, &str>((edit, proposal.ok_or("`edit` needs `to` or `preferred`")?)));
        Ok(Self {
            law: rule.law.iter().map(|id| scope.provision(id)).collect::<Result<_, _>>()?,
            applies: condition(rule.applies)?,
            query: Query {
                find: scope.lines(&rule.find.or(rule.lacks).unwrap_or_default())?,
                filter: scope.filter(rule.unless, rule.near, rule.unless_near)?,
            },
            after: rule.after.map(|name| scope.found_term(name)).transpose()?,
            about: scope.patterns(&rule.about.unwrap_or_default())?,
            when: condition(rule.when)?,
            favours: condition(rule.favours)?,
            also: rule.also.into_iter().map(|name| scope.found_term(name)).collect::<Result<_, _>>()?,
            reason: scope.template(&rule.reason)?,
            reason_if_pass: template(rule.reason_if_pass)?,
            preferred: template(rule.preferred)?,
            fallback: template(rule.fallback)?,
            refused: template(rule.refused)?,
            note: template(rule.note)?,
            edit: edit.transpose()?,
            id: rule.id,
            title: rule.title,
            basis: rule.basis,
            severity: rule.severity,
            group: rule.group,
            last_resort: rule.last_resort,
            side,
            source,
        })
    }
}

impl Source {
    fn of(rule: &format::Rule, scope: &Scope) -> Result<Self, String> {
        let at = rule.at.clone().map(|name| scope.found_term(name)).transpose()?;
        let sources = [
            rule.find.as_ref().map(|_| Self::Find),
            rule.category.clone().map(Self::Category),
            at.clone().filter(|_| rule.lacks.is_none()).map(Self::At),
            rule.each.map(Self::Each),
            rule.lacks.as_ref().map(|_| Self::Lacks(at)),
        ];
        let mut sources = sources.into_iter().flatten();
        match (sources.next(), sources.next()) {
            (Some(source), None) => Ok(source),
            (None, _) if rule.when.is_some() => Ok(Self::Contract),
            _ => {
                Err("it needs exactly one of `find`, `category`, `at`, `each` and `lacks`, or else `when`"
                    .into())
            }
        }
    }
}
