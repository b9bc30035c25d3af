//! The prior period's figures: those of an earlier run, or of a copy of what was filed.

use countersign_core::{Date, Fault, Value, Wording};
use indexmap::IndexMap;

use super::figures::unsettled;
use super::plan::Plan;
use super::refused;
use super::request::Request;
use super::sheets::Book;

#[derive(Default)]
pub(super) enum Prior {
    #[default]
    None,
    /// The outputs of the run.
    Run(Value),
    /// Its figures are rounded, and it may not say which period they are of.
    Filed(IndexMap<String, Value>, Option<Date>),
}

impl Prior {
    pub(super) fn of_run(run: Value, request: &Request) -> Result<Self, Fault> {
        let period = earlier_run("prior", &run, request)?;
        require_earlier("`prior` is a run", period, request)?;
        Ok(Self::Run(run))
    }

    pub(super) fn of_copy(copy: &Book, request: &Request, plan: &Plan) -> Result<Self, Fault> {
        let period = copy.period();
        period.map(|period| require_earlier("`prior_file` is", period, request)).transpose()?;
        Ok(Self::Filed(copy.figures(plan)?, period))
    }

    pub(super) fn is_given(&self) -> bool {
        !matches!(self, Self::None)
    }

    pub(super) fn is_rounded(&self) -> bool {
        matches!(self, Self::Filed(..))
    }

    pub(super) fn period(&self) -> Value {
        match self {
            Self::Run(run) => run.field("period"),
            Self::Filed(_, Some(period)) => (*period).into(),
            Self::Filed(_, None) => {
                unsettled(say!("the filed copy does not give its period", "报送副本未注明报告期"))
            }
            Self::None => unsettled(self.lack().unwrap_or_default()),
        }
    }

    /// A cell that the prior period lacks is not zero.
    pub(super) fn figure(&self, key: &str) -> Value {
        let figure = match self {
            Self::None => None,
            Self::Run(run) => Some(run.field("exact").field(key)),
            Self::Filed(figures, _) => figures.get(key).cloned(),
        };
        let absent =
            || self.lack().unwrap_or_else(|| say!("the prior period has no {key}", "上期没有 {key}"));
        figure.filter(|figure| !figure.is_missing()).unwrap_or_else(|| unsettled(absent()))
    }

    /// How an operand names that figure.
    pub(super) fn path(&self, key: &str) -> String {
        if matches!(self, Self::Run(_)) { format!("prior.exact.{key}") } else { format!("prior {key}") }
    }

    pub(super) fn lack(&self) -> Option<Wording> {
        (!self.is_given()).then(|| say!("no prior period was given", "未提供上期数据"))
    }
}

fn require_earlier(what: &str, period: Date, Request { period: own, .. }: &Request) -> Result<(), Fault> {
    if period < *own {
        Ok(())
    } else {
        Err(refused(format!("{what} for {period}, which is not before {own}")))
    }
}

/// The period of a run that is given as the input `name`, provided that it is of the same return and entity.
pub(super) fn earlier_run(name: &str, run: &Value, request: &Request) -> Result<Date, Fault> {
    let [theirs, entity] = ["return", "entity"].map(|field| run.field(field).to_text());
    if theirs.as_ref() != Some(&request.name) || entity != request.entity {
        let whose = |name: &str, entity: &Option<String>| {
            entity.as_ref().map_or(name.into(), |it| format!("{name} for {it}"))
        };
        let (theirs, ours) =
            (whose(theirs.as_deref().unwrap_or("no return"), &entity), whose(&request.name, &request.entity));
        return Err(refused(format!("`{name}` is a run of {theirs}, and this one is of {ours}")));
    }
    let period = run.field("period").as_date().filter(|_| run.field("exact").as_record().is_some());
    period.ok_or_else(|| refused(format!("`{name}` is a run that has computed nothing yet")))
}
