//! Exact arithmetic, for a report that adds up many runs. Jinja's own would go through floating point.

use countersign_core::{Decimal, UnknownKind, Value, Wording};
use minijinja::{Environment, Error, Value as Shown};

use crate::filters::{invalid, number};
use crate::traced::Traced;

pub(crate) fn install(environment: &mut Environment<'static>) {
    environment.add_filter("total", |items: &Shown| {
        fold(Some(Decimal::ZERO), items.try_iter()?, Decimal::checked_add)
    });
    environment.add_filter("minus", |first: &Shown, rest: &[Shown]| {
        fold(number(first)?, rest.iter().cloned(), Decimal::checked_sub)
    });
    environment.add_filter("largest_first", largest_first);
    environment.add_test("below", |value: &Shown, bound: &Shown| -> Result<bool, Error> {
        Ok(number(value)?.zip(number(bound)?).is_some_and(|(value, bound)| value < bound))
    });
}

/// One unknown makes the result unknown.
fn fold(
    start: Option<Decimal>,
    mut items: impl Iterator<Item = Shown>,
    operate: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Result<Shown, Error> {
    let result = items.try_fold(start, |result, item| {
        result
            .zip(number(&item)?)
            .map(|(left, right)| operate(left, right).ok_or_else(|| invalid("the sum is too large")))
            .transpose()
    })?;
    let unknown = || {
        Value::unknown(UnknownKind::Unsettled, Wording::new("a part of it is unknown", "其中有未确定的值"))
    };
    Ok(Traced::show(result.map_or_else(unknown, Value::from)))
}

/// By the number at a dotted path. Equals keep their order, and unknowns come last.
fn largest_first(items: &Shown, path: &str) -> Result<Vec<Shown>, Error> {
    let sized = |item: Shown| {
        let size = number(&path.split('.').try_fold(item.clone(), |part, name| part.get_attr(name))?)?;
        Ok((size, item))
    };
    let mut items: Vec<_> = items.try_iter()?.map(sized).collect::<Result<_, Error>>()?;
    items.sort_by_key(|(size, _)| std::cmp::Reverse(*size));
    Ok(items.into_iter().map(|(_, item)| item).collect())
}
