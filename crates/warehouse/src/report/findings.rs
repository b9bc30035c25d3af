//! Defects, counted by the rule that they break.

use countersign_core::{Language, Wording};
use serde::Serialize;

use crate::catalogue::{Column, Stewardship, Table};
use crate::source::Source;

/// So many defects of each finding are kept. All are counted.
const MOST_LISTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    MissingFile,
    Unreadable,
    Headings,
    FileTwice,
    MissingPart,
    NoRows,
    AsOf,
    RowShape,
    TotalRow,
    Required,
    BadValue,
    Range,
    CodeList,
    DamagedId,
    DuplicateKey,
    ControlTotal,
}

/// The checks of a table, and that of a layer's joins.
pub(crate) const FILES: &str = "files";
pub(crate) const AS_OF: &str = "as_of";
pub(crate) const ROWS: &str = "rows";
pub(crate) const KEY: &str = "key";
pub(crate) const CONTROLS: &str = "controls";
pub(crate) const JOINS: &str = "joins";

impl Kind {
    /// Its name, and the check that it fails.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::MissingFile => ("missing_file", FILES),
            Self::Unreadable => ("unreadable", FILES),
            Self::Headings => ("headings", FILES),
            Self::FileTwice => ("file_twice", FILES),
            Self::MissingPart => ("missing_part", FILES),
            Self::NoRows => ("no_rows", FILES),
            Self::AsOf => ("as_of", AS_OF),
            Self::RowShape => ("row_shape", ROWS),
            Self::TotalRow => ("total_row", ROWS),
            Self::Required => ("required", ROWS),
            Self::BadValue => ("bad_value", ROWS),
            Self::Range => ("range", ROWS),
            Self::CodeList => ("code_list", ROWS),
            Self::DamagedId => ("damaged_id", ROWS),
            Self::DuplicateKey => ("duplicate_key", KEY),
            Self::ControlTotal => ("control_total", CONTROLS),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Defect {
    pub file: Option<String>,
    /// As a spreadsheet shows it.
    pub row: Option<u32>,
    pub cell: Option<String>,
    pub cause: Wording,
}

impl Defect {
    pub(crate) fn general(cause: Wording) -> Self {
        Self { file: None, row: None, cell: None, cause }
    }

    pub(crate) fn in_file(source: &Source, cause: Wording) -> Self {
        Self { file: Some(source.name()), ..Self::general(cause) }
    }

    pub(crate) fn in_row(source: &Source, row: u32, cause: Wording) -> Self {
        Self { row: Some(row), ..Self::in_file(source, cause) }
    }

    /// The place and the cause, in one line.
    pub fn wording(&self, column: Option<&str>) -> Wording {
        Wording::each(|language| {
            let is_english = language == Language::En;
            let row =
                self.row.map(|row| if is_english { format!("row {row}") } else { format!("第 {row} 行") });
            let place: Vec<&str> =
                [self.file.as_deref(), row.as_deref(), column].into_iter().flatten().collect();
            let (comma, colon) = if is_english { (", ", ": ") } else { ("，", "：") };
            format!(
                "{}{}{}",
                place.join(comma),
                if place.is_empty() { "" } else { colon },
                self.cause.get(language)
            )
        })
    }
}

/// All the defects of one rule, in one column of one table or layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The table or layer whose rule it is.
    pub relation: String,
    /// The table whose rows they are.
    pub table: String,
    pub rule: String,
    pub column: Option<String>,
    pub system: String,
    pub owner: String,
    /// Whether it blocks signing.
    pub mandatory: bool,
    pub count: u64,
    /// The first thousand.
    pub defects: Vec<Defect>,
    #[serde(skip)]
    pub(crate) check: String,
    /// A flagged row is still counted as it stands.
    #[serde(skip)]
    pub(crate) is_flag: bool,
}

/// What a defect is counted under.
pub(crate) struct Heading<'a> {
    pub relation: &'a str,
    pub table: &'a str,
    pub rule: &'a str,
    pub check: &'a str,
    pub column: Option<&'a str>,
    pub stewardship: &'a Stewardship,
    /// For a flag, whether it is mandatory.
    pub flag: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings(pub Vec<Finding>);

impl Findings {
    pub(crate) fn of_table(
        &mut self,
        table: &Table,
        kind: Kind,
        column: Option<&Column>,
        defect: impl FnOnce() -> Defect,
    ) {
        let ((rule, check), name) = (kind.names(), table.name.as_str());
        let stewardship = column.map_or(&table.stewardship, |column| &column.stewardship);
        let column = column.map(|column| column.name.as_str());
        self.add(
            &Heading { relation: name, table: name, rule, check, column, stewardship, flag: None },
            defect,
        );
    }

    /// `defect` is called only if it will be listed, since a file may have millions.
    pub(crate) fn add(&mut self, under: &Heading<'_>, defect: impl FnOnce() -> Defect) {
        let is_same = |it: &Finding| {
            (&*it.rule, &*it.check, it.column.as_deref(), &*it.table)
                == (under.rule, under.check, under.column, under.table)
        };
        if let Some(finding) = self.0.iter_mut().find(|finding| is_same(finding)) {
            finding.count += 1;
            finding.defects.extend((finding.defects.len() < MOST_LISTED).then(defect));
            return;
        }
        self.0.push(Finding {
            relation: under.relation.into(),
            table: under.table.into(),
            rule: under.rule.into(),
            column: under.column.map(Into::into),
            system: under.stewardship.system.clone(),
            owner: under.stewardship.owner.clone(),
            mandatory: under.flag.unwrap_or(true),
            count: 1,
            defects: vec![defect()],
            check: under.check.into(),
            is_flag: under.flag.is_some(),
        });
    }

    /// In an order that owes nothing to that of the rows.
    pub(crate) fn sorted(mut self) -> Vec<Finding> {
        // Control totals come last, since any other defect may be why they are missed.
        self.0.sort_by_key(|it| {
            (it.check == CONTROLS, it.check.clone(), it.rule.clone(), it.column.clone(), it.table.clone())
        });
        for finding in &mut self.0 {
            finding.defects.sort_by(|a, b| (&a.file, a.row).cmp(&(&b.file, b.row)));
        }
        self.0
    }
}
