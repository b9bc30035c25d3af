//! Checks `workbook` against the types of the pack's outputs.

use countersign_core::numeral::Rounding;
use countersign_core::{Fields, Type};
use countersign_rules::yaml::Node;
use countersign_rules::{Problem, types};
use indexmap::IndexMap;

use super::Loader;
use crate::grammar::change::WORKBOOK;
use crate::{Decimals, Output, Workbook};

const MOST_DECIMALS: u32 = 12;

impl Loader<'_> {
    pub(super) fn workbook(&self, node: &Node, outputs: &IndexMap<String, Output>) -> Option<Workbook> {
        let keys = self.file.keys_of(node, WORKBOOK)?;
        let scope: Fields =
            outputs.iter().map(|(name, output)| (name.clone(), output.value.of_type().clone())).collect();
        let expression = |node: &Node| self.file.expression(node).check(&scope);
        let roundings = Type::label(Rounding::ALL.map(|(code, _)| code));
        let written = keys.require("cells")?;
        let cells = expression(written);
        let of_cells = cells.of_type();
        if !matches!(of_cells, Type::Record(_) | Type::Any) && !types::is_nothing(of_cells) {
            let problem = Problem::new(&written.span, format!("`cells` must be a record, not {of_cells}"));
            self.file.report(problem.with_help("give each cell a key, as in `cells: {total: total}`"));
        }
        Some(Workbook {
            names: self.cell_names(keys.get("names"), of_cells),
            cells,
            forms: keys.get("forms").map(expression),
            unit: keys.get("unit").map(expression),
            decimals: keys.get("decimals").map_or(Some(Decimals::All), |node| self.decimals(node))?,
            rounding: keys.get("rounding").map(|node| match node.as_text().and_then(Rounding::from_code) {
                Some(rounding) => countersign_rules::Expr::constant(rounding.code().into()),
                None => self.file.expression(node).check_as("rounding", &roundings, &scope),
            }),
            blank_is_zero: keys.get("blank_is_zero").and_then(|it| self.file.boolean(it)).unwrap_or(false),
        })
    }

    fn decimals(&self, node: &Node) -> Option<Decimals> {
        match node.as_text() {
            Some("own") => Some(Decimals::Own),
            _ => self.file.whole_number(node, 0..=MOST_DECIMALS).map(Decimals::Fixed),
        }
    }

    fn cell_names(&self, node: Option<&Node>, of_cells: &Type) -> IndexMap<String, Vec<String>> {
        let entries = node.and_then(|node| self.file.mapping(node)).unwrap_or_default();
        if let (Type::Record(cells), false) = (of_cells, types::is_nothing(of_cells)) {
            let is_known = |key: &str| cells.contains_key(key.split(['.', '[']).next().unwrap_or(key));
            for unknown in entries.iter().filter(|it| !cells.contains_key(&it.name) && !is_known(&it.name)) {
                self.file.report(Problem::unknown(&unknown.span, "cell", &unknown.name, cells.keys()));
            }
        }
        entries.iter().filter_map(|it| Some((it.name.clone(), self.names(&it.value, "name")?))).collect()
    }
}
