//! The rows behind a cell. A run keeps only the largest, so its skill is asked again, on the same files.

use countersign_core::{Instance, Record, Slot, Value};
use countersign_insight::review::{SourceRows, Stretch};
use countersign_pack::StepKind;

use crate::{Case, Countersign, Error};

/// About what one listed row holds in memory.
const ROW_BYTES: usize = 800;

#[derive(Debug)]
pub struct ListedRows {
    listing: Value,
    arguments: Record,
}

impl ListedRows {
    pub fn bytes(&self) -> usize {
        self.listing.field("rows").as_list().map_or(0, <[_]>::len) * ROW_BYTES
    }

    pub fn page(&self, stretch: Stretch) -> SourceRows {
        SourceRows::of(&self.listing, &self.arguments, stretch)
    }
}

impl Case {
    /// The instance whose skill lists a cell's rows. While it stands, so do they.
    pub fn lister(&self) -> Option<Instance> {
        let step = &self.run.pack().review.grids.as_ref()?.rows.as_ref()?.step;
        self.run.steps().into_iter().map(|it| it.instance).find(|instance| *instance.slot.step == **step)
    }
}

impl Countersign {
    /// None if the pack lists no rows, or has not come that far. Nothing is recorded.
    pub async fn list_rows(&self, case: &Case, key: &str) -> Result<Option<ListedRows>, Error> {
        let call = || {
            let pack = case.run.pack();
            let rows = pack.review.grids.as_ref()?.rows.as_ref()?;
            let step = pack.steps.iter().find(|step| *step.name == *rows.step)?;
            let StepKind::Tool { name, .. } = &step.kind else { return None };
            let slot = Slot::of(step.name.clone());
            let mut arguments = case.run.arguments_of(&slot)?.clone();
            arguments.insert(rows.argument.clone(), key.into());
            let call = self.runtime.skill_call(case.id, &case.run, slot, arguments);
            Some((self.runtime.resources().skills.get(name)?, call, &rows.field))
        };
        let Some((skill, call, field)) = call() else { return Ok(None) };
        let arguments = call.arguments.clone();
        let outcome = skill.call(call).await.map_err(|fault| Error::Usage(fault.message))?;
        Ok(Some(ListedRows { listing: outcome.output.field(field), arguments }))
    }
}
