//! The formulas that stay in a sheet once values have been put into it.

use std::collections::HashMap;

use calamine::expand_shared_formula;

use super::address::{Address, Area};
use crate::ooxml::{Element, escape};

#[derive(Debug, Default)]
pub(super) struct Formulas {
    /// By their number, the shared formulas that were written out only in a cell that now has a value.
    orphaned: HashMap<u32, (Address, String)>,
    /// The ranges that one formula fills. Only the first cell of each says so.
    arrays: Vec<Area>,
}

impl Formulas {
    pub(super) fn survey<'e>(
        cells: impl Iterator<Item = (Address, &'e Element<'e>)>,
        is_replaced: impl Fn(Address) -> bool,
    ) -> Self {
        let mut formulas = Self::default();
        for (address, formula) in cells.filter_map(|(address, cell)| Some((address, cell.child("f")?))) {
            let Some(area) = formula.attribute("ref").as_deref().and_then(Area::parse) else { continue };
            match (formula.attribute("t").as_deref(), formula.number("si")) {
                (Some("shared"), Some(group)) if is_replaced(address) => {
                    formulas.orphaned.insert(group, (address, formula.text().into()));
                }
                (Some("array" | "dataTable"), _) if area.first != area.last => formulas.arrays.push(area),
                _ => {}
            }
        }
        formulas
    }

    pub(super) fn is_in_array(&self, address: Address) -> bool {
        self.arrays.iter().any(|area| area.holds(address))
    }

    /// The cell without the result that it stored, if a formula gave that result.
    pub(super) fn cleared(&self, address: Address, cell: &Element) -> Result<Option<String>, String> {
        let formula = match cell.child("f") {
            Some(formula) => self.standing_alone(address, formula)?,
            None if self.is_in_array(address) => String::new(),
            None => return Ok(None),
        };
        Ok(Some(cell.rewritten(&[("r", Some(&address.to_string())), ("t", None), ("vm", None)], &formula)))
    }

    fn standing_alone(&self, address: Address, formula: &Element) -> Result<String, String> {
        let Some((first, text)) = formula.number("si").and_then(|group| self.orphaned.get(&group)) else {
            return Ok(formula.whole().into());
        };
        let text = expand_shared_formula(text, (first.row, first.column), (address.row, address.column))
            .map_err(|error| format!("the formula in {address}: {error}"))?;
        Ok(formula.rewritten(&[("t", None), ("si", None)], &escape(&text)))
    }
}
