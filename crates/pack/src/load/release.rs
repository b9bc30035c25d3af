//! Checks what a pack says of its releases.

use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, Keys, Node};
use indexmap::IndexMap;

use super::{Context, Loader};
use crate::grammar::change::{RED_LINES, REGRESSION, RELEASE};
use crate::{Keep, Output, RedLine, Regression, ReleaseTerms, Watched};

const MAX_COUNT: u32 = 1_000_000;
const MAX_DAYS: u32 = 36_600;

type Outputs = IndexMap<String, Output>;

impl Loader<'_> {
    pub(super) fn release_terms(
        &self,
        node: &Node,
        context: &Context,
        outputs: Option<&Outputs>,
    ) -> Option<ReleaseTerms> {
        let keys = self.file.keys_of(node, RELEASE)?;
        let roles = keys.get("signed_by").and_then(|roles| self.file.list(roles)).unwrap_or_default();
        Some(ReleaseTerms {
            signed_by: roles.iter().filter_map(|role| self.role(role, context)).map(String::from).collect(),
            red_lines: keys.get("red_lines").and_then(|it| self.red_lines(it, outputs)).unwrap_or_default(),
            regression: keys.get("regression").and_then(|it| self.regression(it)).unwrap_or_default(),
            shadow_rounds: self.release_count(&keys, "shadow_rounds").unwrap_or(0),
            workbook_rounds: self.release_count(&keys, "workbook_rounds").unwrap_or(0),
        })
    }

    fn regression(&self, node: &Node) -> Option<Regression> {
        let keys = self.file.keys_of(node, REGRESSION)?;
        let blocks = |node| self.file.choice(node, "choice", &[("waivable", false), ("block", true)]);
        Some(Regression {
            days: keys.get("days").and_then(|days| self.file.whole_number(days, 1..=MAX_DAYS)),
            min_runs: self.release_count(&keys, "min_runs").unwrap_or(0),
            max_changed: self.release_count(&keys, "max_changed"),
            unjudged_blocks: keys.get("unjudged").and_then(blocks).unwrap_or(false),
        })
    }

    fn release_count(&self, keys: &Keys, key: &str) -> Option<u32> {
        self.file.whole_number(keys.get(key)?, 0..=MAX_COUNT)
    }

    fn red_lines(&self, node: &Node, outputs: Option<&Outputs>) -> Option<Vec<RedLine>> {
        let keys = self.file.keys_of(node, RED_LINES)?;
        let entries = |key| keys.get(key).and_then(|node| self.file.mapping(node)).unwrap_or_default();
        let on_checks = entries("checks").iter().filter_map(|entry| self.line_on_check(entry));
        let on_outputs = entries("outputs").iter().filter_map(|entry| self.line_on_output(entry, outputs));
        Some(on_checks.chain(on_outputs).collect())
    }

    /// Skills name their checks as they run, so an id is held against past runs when a candidate is assessed.
    fn line_on_check(&self, Entry { name, value, .. }: &Entry) -> Option<RedLine> {
        let options = [("same", Keep::Same), ("still_passes", Keep::Passing), ("still_fails", Keep::Failing)];
        let keep = self.file.choice(value, "red line", &options)?;
        Some(RedLine { watches: Watched::Check, path: name.clone(), keep })
    }

    fn line_on_output(
        &self,
        Entry { name, span, value, .. }: &Entry,
        outputs: Option<&Outputs>,
    ) -> Option<RedLine> {
        let options = [("same", Keep::Same), ("no_lower", Keep::NoLower), ("no_higher", Keep::NoHigher)];
        let keep = match value.as_list() {
            Some(_) => Keep::Ranked(self.names(value, "label")?),
            None => self.file.choice(value, "red line", &options)?,
        };
        let first = name.split(['.', '[']).next().unwrap_or_default();
        let line = |path: &str| RedLine { watches: Watched::Output, path: path.into(), keep: keep.clone() };
        let (outputs, root) = (outputs?, line(first));
        if !outputs.keys().any(|output| root.covers(output)) {
            self.file.report(Problem::unknown(span, "output", first, outputs.keys()));
        }
        Some(line(name))
    }
}
