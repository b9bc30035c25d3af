//! Gives each file, or each sheet of a workbook, to its table.

mod blocks;
mod heading;
mod parquet;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use countersign_core::{Date, FileRef};
use countersign_documents::Reader;
use countersign_tools::Files;

pub(crate) use self::blocks::{Blocks, Content};
pub(crate) use self::heading::Heading;
pub use self::parquet::PARQUET;
use crate::catalogue::{Declared, Fit, Table};
use crate::place::RowPlace;

/// A file, or one sheet of it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: FileRef,
    pub sheet: Option<Arc<str>>,
    pub content: Content,
    pub table: Option<Arc<Table>>,
    /// The date in its name.
    pub date: Option<Date>,
}

impl Source {
    pub(crate) fn name(&self) -> String {
        self.sheet
            .as_ref()
            .map_or_else(|| self.file.name.clone(), |sheet| format!("{}!{sheet}", self.file.name))
    }

    pub(crate) fn place(&self, row: u32) -> RowPlace {
        RowPlace { file: self.file.clone(), sheet: self.sheet.clone(), row }
    }

    /// Its names, in which a unit may be stated.
    pub(crate) fn titles(&self) -> impl Iterator<Item = &str> {
        [stem(&self.file)].into_iter().chain(self.sheet.as_deref())
    }

    pub(crate) fn fills(&self, table: &str) -> bool {
        self.table.as_ref().is_some_and(|own| own.name == table)
    }

    fn give(&mut self, (table, fit): (&Arc<Table>, Fit)) {
        (self.table, self.date) = (Some(table.clone()), fit.date);
    }
}

pub(crate) struct Sorter<'a> {
    pub declared: &'a Declared,
    pub store: &'a dyn Files,
    pub reader: &'a Reader,
}

impl Sorter<'_> {
    /// A table that has a replacement loses all its other files.
    pub(crate) fn sort(&self, files: &[FileRef], replacements: &[FileRef]) -> Vec<Source> {
        let (mut sources, later) = (self.assign(files), self.assign(replacements));
        for source in &mut sources {
            source.table.take_if(|table| later.iter().any(|other| other.fills(&table.name)));
        }
        sources.extend(later);
        sources
    }

    fn assign(&self, files: &[FileRef]) -> Vec<Source> {
        let mut files = files.to_vec();
        files.sort_by(|a, b| (&a.name, a.digest).cmp(&(&b.name, b.digest)));
        let mut sources: Vec<Source> = files.iter().flat_map(|file| self.by_name(file)).collect();
        // A table that lists only its key would fit too many files.
        let tables: Vec<_> =
            self.declared.tables.values().filter(|table| table.other_columns.is_none()).collect();
        let unfilled: Vec<_> =
            tables.iter().filter(|table| !sources.iter().any(|source| source.fills(&table.name))).collect();
        for source in sources.iter_mut().filter(|source| source.table.is_none() && !unfilled.is_empty()) {
            if let [table] = self.fitting(source, &tables).as_slice()
                && unfilled.iter().any(|other| other.name == table.name)
            {
                source.table = Some(Arc::clone(table));
            }
        }
        sources
    }

    fn by_name(&self, file: &FileRef) -> Vec<Source> {
        let contents = blocks::contents(file, self.store, self.reader);
        let contents = contents.unwrap_or_else(|cause| vec![(None, Content::Unreadable(cause))]);
        let source =
            |(sheet, content)| Source { file: file.clone(), sheet, content, table: None, date: None };
        let mut sources: Vec<Source> = contents.into_iter().map(source).collect();
        let (named, is_alone) = (self.named(stem(file)), sources.len() == 1);
        for source in &mut sources {
            let by_sheet = source.sheet.as_deref().and_then(|sheet| self.named(sheet));
            let by_file = named.filter(|(table, _)| is_alone || !self.fitting(source, &[table]).is_empty());
            // The only sheet of a workbook may keep its name from some other use.
            let chosen = if is_alone { by_file.or(by_sheet) } else { by_sheet.or(by_file) };
            chosen.into_iter().for_each(|chosen| source.give(chosen));
        }
        // The contract will then say which headings it lacks.
        if let (Some(named), true) = (named, sources.iter().all(|source| source.table.is_none())) {
            sources.iter_mut().take(1).for_each(|source| source.give(named));
        }
        sources
    }

    fn named(&self, name: &str) -> Option<(&Arc<Table>, Fit)> {
        let fits = self.declared.tables.values().filter_map(|table| Some((table, table.fit(name)?)));
        fits.min_by_key(|(_, fit)| Reverse(fit.weight))
    }

    /// Of the tables whose headings it has, those that leave the fewest of its columns unread.
    fn fitting<'t>(&self, source: &Source, tables: &[&'t Arc<Table>]) -> Vec<&'t Arc<Table>> {
        let blocks = source.content.open(&source.file, self.store, true).ok();
        let Some(Ok(start)) = blocks.and_then(|mut blocks| blocks.rows.next()) else { return Vec::new() };
        let read = |table: &'t Arc<Table>| {
            let heading =
                Heading::find(table, &start).filter(|heading| heading.missing(table).count() == 0)?;
            Some((table, (0..table.columns.len()).filter_map(|column| heading.position(column)).count()))
        };
        let fits: Vec<_> = tables.iter().copied().filter_map(read).collect();
        let most = fits.iter().map(|(_, columns)| *columns).max().filter(|most| *most > 0);
        fits.into_iter().filter(|(_, columns)| Some(*columns) == most).map(|(table, _)| table).collect()
    }
}

fn stem(file: &FileRef) -> &str {
    Path::new(&file.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&file.name)
}
