//! The filters, tests and functions that templates may use. The crate's front page lists them.

use std::sync::Arc;

use countersign_core::{Data, Decimal, Language, Value, numeral};
use minijinja::{Environment, Error, ErrorKind, Value as Shown};

use crate::context::Viewer;
use crate::format::Format;
use crate::traced::{DASH, Traced};

pub(crate) fn install(environment: &mut Environment<'static>, format: Format, viewer: Viewer) {
    let language = viewer.language;
    let viewer = Arc::new(viewer);
    let mut add_view = |name: &'static str, view: fn(&Viewer, &Value) -> Option<Shown>| {
        let viewer = Arc::clone(&viewer);
        environment.add_filter(name, move |shown: &Shown| {
            Ok::<_, Error>(inside(shown)?.and_then(|value| view(&viewer, value)))
        });
    };
    add_view("link", |viewer, value| match value.as_file() {
        Some(file) => viewer.link(file.digest, None),
        None => value.source().and_then(|source| viewer.link(source.digest, source.page)),
    });
    add_view("origin", |viewer, value| Some(viewer.origin(value.origin.as_deref()?)));
    add_view("unknown", |viewer, value| Some(viewer.unknown(value.as_unknown()?)));

    environment.add_filter("amount", amount);
    environment.add_filter("percent", percent);
    environment.add_filter("traced", traced);
    environment.add_filter("say", move |wording: &Shown| say(wording, language));
    environment.add_filter("code_block", move |text: &str| Shown::from_safe_string(format.code_block(text)));
    environment.add_test("known", known);
    environment.add_function("t", move |en: Shown, zh: Shown| match language {
        Language::En => en,
        Language::Zh => zh,
    });
    environment.set_formatter(move |out, _, shown| Ok(out.write_str(&print(shown, format)?)?));
}

fn print(shown: &Shown, format: Format) -> Result<String, Error> {
    match Traced::inside(shown).map(|value| &value.data) {
        Some(Data::List(_) | Data::Record(_)) => Err(invalid("a list or a record cannot be printed whole")),
        _ if shown.is_none() => Ok(String::new()),
        _ if shown.is_safe() => Ok(shown.to_string()),
        _ => Ok(format.escape(&shown.to_string())),
    }
}

fn amount(shown: &Shown, decimals: Option<u32>, unit: &[Shown]) -> Result<String, Error> {
    in_units(shown, unit)?.map_or_else(|| Ok(DASH.into()), |number| written(number, decimals))
}

/// None if either is unknown. The unit is not an `Option`, which would take a misspelt name for no unit.
pub(crate) fn in_units(shown: &Shown, unit: &[Shown]) -> Result<Option<Decimal>, Error> {
    let Some(unit) = unit.first() else { return number(shown) };
    let divide = |(number, unit): (Decimal, Decimal)| {
        number.checked_div(unit).ok_or_else(|| invalid(format!("{unit} cannot be the unit of {number}")))
    };
    number(shown)?.zip(number(unit)?).map(divide).transpose()
}

fn percent(shown: &Shown, decimals: Option<u32>) -> Result<String, Error> {
    let Some(number) = number(shown)? else { return Ok(DASH.into()) };
    let hundredths = number
        .checked_mul(Decimal::ONE_HUNDRED)
        .ok_or_else(|| invalid(format!("{number} is too large for a percentage")))?;
    Ok(written(hundredths, decimals)? + "%")
}

fn written(number: Decimal, decimals: Option<u32>) -> Result<String, Error> {
    Ok(numeral::format(number, check_decimals(decimals)?))
}

pub(crate) fn check_decimals(decimals: Option<u32>) -> Result<Option<u32>, Error> {
    if decimals > Some(Decimal::MAX_SCALE) {
        return Err(invalid(format!("a number has at most {} decimals", Decimal::MAX_SCALE)));
    }
    Ok(decimals)
}

/// One of the run's numbers, or a whole number of the template's; none if it is unknown. Floats are refused.
pub(crate) fn number(shown: &Shown) -> Result<Option<Decimal>, Error> {
    match inside(shown)?.map(|value| &value.data) {
        Some(Data::Number(number)) => Ok(Some(*number)),
        Some(Data::Unknown(_)) => Ok(None),
        None if shown.is_integer() => Ok(Some(i64::try_from(shown.clone())?.into())),
        _ => Err(invalid(format!("`{shown}` is not an exact number"))),
    }
}

fn traced(shown: &Shown, key: &Shown) -> Result<Shown, Error> {
    let part = inside(shown)?.and_then(|value| Traced::part(value, key));
    part.map(|part| Shown::from_object(Traced(part)))
        .ok_or_else(|| invalid(format!("there is no `{key}` here")))
}

fn say(wording: &Shown, language: Language) -> Result<Shown, Error> {
    // A pack may give one text for every language.
    if wording.as_str().is_some() { Ok(wording.clone()) } else { wording.get_attr(language.code()) }
}

fn known(shown: &Shown) -> Result<bool, Error> {
    Ok(!shown.is_none() && inside(shown)?.and_then(Value::as_unknown).is_none())
}

/// Jinja lets an undefined name through to a filter. Here it stops, or a misspelling would pass for "no origin".
pub(crate) fn inside(shown: &Shown) -> Result<Option<&Value>, Error> {
    if shown.is_undefined() { Err(ErrorKind::UndefinedError.into()) } else { Ok(Traced::inside(shown)) }
}

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, message.into())
}
