//! Advice on a path that is spelt rightly, but starts in the wrong place.

use countersign_core::{Fields, Type};

use crate::Problem;

/// For a path whose first name is not in the scope. None if a slip of spelling is as likely.
pub(super) fn advice(names: &[String], is_quoted: bool, scope: &Fields) -> Option<String> {
    let (first, rest) = names.split_first()?;
    let is_slip = Problem::nearest(first, scope.keys().map(String::as_str)).is_some();
    let holds_it = |of_type: &Type| matches!(of_type, Type::Record(fields) if fields.contains_key(first));
    let owner = scope.iter().find(|(_, of_type)| holds_it(of_type));
    match (rest.first(), owner) {
        (Some(_), _) if is_slip => None,
        (None, _) if is_quoted && !is_slip => {
            Some(format!("double quotes make a name; for a text, write '{first}'"))
        }
        (Some(second), _) if scope.contains_key(second) => {
            Some(format!("write `{}` here, without `{first}.`", rest.join(".")))
        }
        (_, Some((owner, _))) => Some(format!("did you mean `{owner}.{}`?", names.join("."))),
        (Some(_), None) if first == "inputs" => {
            Some("only the step's arguments are seen here: pass it under `with`, and use that name".into())
        }
        (None, None) if !is_slip && scope.contains_key("params") && !scope.contains_key("inputs") => {
            let seen = Problem::unknown(&(0..0), "name", first, scope.keys()).help?;
            Some(format!("{seen}; for more, pass it under the step's `with`"))
        }
        _ => None,
    }
}
