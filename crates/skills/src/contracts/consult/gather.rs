//! `contract.gather`: what a model's answers add to the review.

use countersign_core::{Fault, Parameter, Signature, Type, Value};
use countersign_tools::Outcome;

use super::coverage::Coverage;
use super::{Case, answers, clauses, coverage, findings};
use crate::contracts::{read, review};
use crate::skill::control;

pub(super) fn signature() -> Signature {
    let (required, optional) = (Parameter::required(Type::Any), Parameter::optional(Type::Any));
    let parameters = [
        ("lexicon", required.clone()),
        ("clauses", required.clone()),
        ("scope", required.clone()),
        ("sifted", required.clone()),
        ("answers", required.clone()),
        ("law", required),
        ("examined", optional.clone()),
        ("compared", optional),
    ];
    let returns = [
        ("findings", Type::list(review::finding_type())),
        ("clauses", Type::list(read::clause_type(Type::Text))),
        ("coverage", coverage::of_type()),
    ];
    crate::skill::signature("1", parameters, Type::record(returns))
}

pub(super) fn gather(case: &Case) -> Result<Outcome, Fault> {
    let answers = answers::flatten(&case.call.argument("answers"));
    let names = read::category_names(&case.call.arguments).map_err(|cause| control("bad_lexicon", cause))?;
    let coverage = Coverage::of(case, &answers);
    let output = Value::record([
        ("findings", findings::gather(case, &answers)),
        ("clauses", clauses::combine(case, &names, &answers::picks(&case.contract, &answers))),
        ("coverage", coverage.to_value()),
    ]);
    Ok(Outcome { output, checks: vec![coverage.check()] })
}
