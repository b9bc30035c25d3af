//! Reads `tests`: what the pack's cases must score.

use countersign_core::{Decimal, Type};
use countersign_rules::Problem;
use countersign_rules::yaml::{Mention, Node};
use indexmap::IndexMap;

use super::Loader;
use crate::grammar::change::TESTS;
use crate::{Output, Tests};

impl Loader<'_> {
    pub(super) fn tests(&self, node: Option<&Node>, outputs: Option<&IndexMap<String, Output>>) -> Tests {
        let strict = Tests::default();
        let Some(keys) = node.and_then(|node| self.file.keys_of(node, TESTS)) else { return strict };
        let share = |key, default| keys.get(key).and_then(|node| self.share(node)).unwrap_or(default);
        let grades = keys.get("grades").map(|node| self.mentions(node)).unwrap_or_default();
        for (grade, outputs) in grades.iter().filter_map(|grade| Some((grade, outputs?))) {
            self.file.accept(find_grade(grade, outputs));
        }
        let max_omissions =
            keys.get("max_omissions").and_then(|it| self.file.whole_number(it, 0..=1_000_000));
        // Whoever gathers the cases reads this from each manifest, before they are merged.
        keys.get("inherit").and_then(|it| self.file.boolean(it));
        Tests {
            grades: grades.into_iter().map(|grade| grade.name).collect(),
            min_accuracy: share("min_accuracy", strict.min_accuracy),
            min_agreement: share("min_agreement", strict.min_agreement),
            min_stability: share("min_stability", strict.min_stability),
            max_omissions: max_omissions.unwrap_or(strict.max_omissions),
        }
    }

    fn share(&self, node: &Node) -> Option<Decimal> {
        let share = self.file.amount(node)?;
        let too_large = || Problem::new(&node.span, "a share is at most 1").with_help("write 95% as 0.95");
        self.file.accept((share <= Decimal::ONE).then_some(share).ok_or_else(too_large))
    }
}

/// A misspelt grade would be held to no threshold of its own.
fn find_grade(Mention { name, span }: &Mention, outputs: &IndexMap<String, Output>) -> Result<(), Problem> {
    let mut of_type = Type::record(outputs.iter().map(|(name, it)| (name, it.value.of_type().clone())));
    for part in name.split('.') {
        of_type = match &of_type {
            Type::Any => break,
            Type::Record(_) if part == "*" => break,
            Type::Record(fields) => fields
                .get(part)
                .cloned()
                .ok_or_else(|| Problem::unknown(span, "output", part, fields.keys()))?,
            Type::List(item) if part == "*" || part.parse::<usize>().is_ok() => (**item).clone(),
            _ => {
                let problem = Problem::new(span, format!("`{name}` is not a path among the outputs"));
                return Err(
                    problem.with_help("`*` stands for each item of a list, as in findings.*.severity")
                );
            }
        };
    }
    Ok(())
}
