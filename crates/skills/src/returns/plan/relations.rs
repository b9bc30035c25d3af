//! The relations and ties in force. A relation becomes one test for each row or column that it is applied to.

use countersign_rules::Problem;
use indexmap::IndexMap;

use super::binding::Position;
use super::{Bound, Plan};
use crate::returns::definitions::{Relation, Response};

const ALL: &str = "all";

#[derive(Debug)]
pub(in crate::returns) struct Test<'d> {
    pub id: String,
    pub relation: &'d Relation,
    pub applies: Option<Bound>,
    pub left: Bound,
    pub right: Bound,
}

impl Test<'_> {
    /// The cells of this period that it reads.
    pub(in crate::returns) fn operands(&self) -> impl Iterator<Item = &String> {
        [&self.left, &self.right].into_iter().chain(&self.applies).flat_map(Bound::operands)
    }
}

impl<'d> Plan<'d> {
    pub(super) fn add_controls(&mut self, faults: &mut Vec<Problem>) {
        let definitions = self.definitions;
        self.ties = self.in_force(&definitions.ties, |tie| &tie.response, faults);
        for relation in self.in_force(&definitions.relations, |relation| &relation.response, faults) {
            match self.tests_of(relation) {
                Ok(tests) => self.tests.extend(tests),
                Err(fault) => faults.push(fault),
            }
        }
    }

    /// One that waits for an answer is left out: the open question blocks release by itself.
    fn in_force<T>(
        &self,
        all: &'d [T],
        response: fn(&T) -> &Response,
        faults: &mut Vec<Problem>,
    ) -> Vec<&'d T> {
        let mut by_id = IndexMap::new();
        for control in all.iter().filter(|control| self.setting.holds(&response(control).when) == Ok(true)) {
            let Response { id, span, supersedes, .. } = response(control);
            if by_id.insert(id, control).is_some() && !supersedes {
                let problem =
                    Problem::new(span, format!("another `{id}` is in force on {}", self.setting.period));
                faults.push(problem.with_help("give it another id, or `supersedes: true`"));
            }
        }
        by_id.into_values().collect()
    }

    fn tests_of(&self, relation: &'d Relation) -> Result<Vec<Test<'d>>, Problem> {
        let Response { id, span, .. } = &relation.response;
        let positions = self.positions(relation).map_err(|cause| Problem::new(span, cause))?;
        let test = |at: Option<Position<'_>>| {
            let suffixes = at.into_iter().flat_map(|at| [at.row, at.column]).flatten();
            Ok(Test {
                id: std::iter::once(id.as_str()).chain(suffixes).collect::<Vec<_>>().join("."),
                relation,
                applies: relation.applies.as_ref().map(|applies| self.bind(applies, at)).transpose()?,
                left: self.bind(&relation.left, at)?,
                right: self.bind(&relation.right, at)?,
            })
        };
        let is_all = |codes: &Option<Vec<String>>| codes.as_deref().is_some_and(|codes| codes == [ALL]);
        let (tests, faults): (Vec<_>, Vec<_>) = positions.into_iter().map(test).partition(Result::is_ok);
        // `all` means wherever the relation's cells are, so long as they are somewhere.
        let is_lenient = !tests.is_empty() && (is_all(&relation.rows) || is_all(&relation.columns));
        tests.into_iter().chain(faults.into_iter().filter(|_| !is_lenient)).collect()
    }

    fn positions(&self, relation: &'d Relation) -> Result<Vec<Option<Position<'d>>>, String> {
        let Some(form) = &relation.form else {
            let is_spread = relation.rows.is_some() || relation.columns.is_some();
            return if is_spread { Err("`rows` and `columns` need a `form`".into()) } else { Ok(vec![None]) };
        };
        let sheet = self.sheets.get(form.as_str()).ok_or_else(|| format!("there is no form `{form}`"))?;
        let rows = match relation.rows.as_deref() {
            None => vec![None],
            Some([all]) if all == ALL => sheet.rows.iter().copied().map(Some).collect(),
            Some(ranges) => {
                let rows: Result<Vec<_>, _> = ranges.iter().map(|range| sheet.rows_in(range)).collect();
                rows?.into_iter().flatten().map(Some).collect()
            }
        };
        let columns: Vec<_> = match relation.columns.as_deref() {
            None => vec![None],
            Some([all]) if all == ALL => sheet.columns.iter().copied().map(Some).collect(),
            Some(columns) => columns.iter().map(|column| Some(column.as_str())).collect(),
        };
        let across = |row| columns.iter().map(move |column| Some(Position { form, row, column: *column }));
        Ok(rows.into_iter().flat_map(across).collect())
    }
}
