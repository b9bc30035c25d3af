//! One reading of a table: every file, every row and every check of the contract, in a single pass.

use std::sync::{Arc, LazyLock, mpsc};
use std::{iter, thread};

use countersign_core::{Date, Record, Wording};
use countersign_documents::Rows;
use countersign_tools::Files;
use datafusion::arrow::array::RecordBatch;
use datafusion::arrow::datatypes::{Schema, SchemaRef};
use regex::Regex;

use super::keys::{Keys, Repeated};
use super::part::Part;
use super::records::Wide;
use super::shape::Shape;
use crate::catalogue::{Column, Control, Table};
use crate::error::{Result, say};
use crate::groups::{Group, Groups};
use crate::place::hidden_fields;
use crate::report::{Account, Defect, Findings, Kind};
use crate::source::{Blocks, Heading, Source};

/// A file that lacks more columns than this needs a mapping, and is told so once.
const MOST_MISSING: usize = 3;

/// How far the thread that splits rows may run ahead of the one that checks them.
const BLOCKS_AHEAD: usize = 4;

#[expect(clippy::expect_used, reason = "the pattern is fixed")]
static PART: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\((\d{1,3})[ _]of[ _](\d{1,3})\)").expect("valid"));

/// What every table of a run is held against.
pub(crate) struct Terms {
    pub sources: Vec<Source>,
    pub store: Arc<dyn Files>,
    pub as_of: Option<Date>,
    pub parameters: Record,
    pub lenient: bool,
}

/// What a reading found.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub files: Vec<String>,
    pub account: Account,
    pub findings: Findings,
    /// Why some of its rows could not be read at all.
    pub unusable: Option<Wording>,
    /// The sums for each of its controls, rejected rows included.
    pub controlled: Vec<Vec<Group>>,
    /// Keys found to repeat. The tally does not hold until the table has been read again with them.
    pub repeated: Repeated,
    pub wide: Vec<Wide>,
}

pub(crate) struct Scan<'a> {
    pub(super) table: &'a Table,
    pub(super) terms: &'a Terms,
    pub(super) repeated: &'a Repeated,
    pub(super) emit: &'a mut dyn FnMut(RecordBatch) -> Result<()>,
    pub(super) schema: SchemaRef,
    pub(super) keys: Keys,
    pub(super) controlled: Vec<Groups>,
    pub(super) tally: Tally,
}

impl<'a> Scan<'a> {
    /// Gives `emit` the sound rows: the table's columns, and then the hidden ones.
    pub(crate) fn run(
        table: &'a Table,
        controls: &[Control],
        terms: &'a Terms,
        repeated: &'a Repeated,
        emit: &'a mut dyn FnMut(RecordBatch) -> Result<()>,
    ) -> Result<Tally> {
        let fields =
            table.schema().fields().iter().cloned().chain(hidden_fields().map(Arc::new)).collect::<Vec<_>>();
        let schema = Arc::new(Schema::new(fields));
        let ours = |pairs: &[(usize, usize)]| pairs.iter().map(|(ours, _)| *ours).collect();
        let controlled =
            controls.iter().map(|control| Groups::new(&schema, ours(&control.by), ours(&control.sums), 0));
        let controlled = controlled.collect::<Result<_>>()?;
        let sources: Vec<_> =
            (0..).zip(&terms.sources).filter(|(_, source)| source.fills(&table.name)).collect();
        let tally =
            Tally { files: sources.iter().map(|(_, source)| source.name()).collect(), ..Tally::default() };
        let mut scan = Self { table, terms, repeated, emit, schema, keys: Keys::new(), controlled, tally };
        scan.read_all(&sources)?;
        let Self { keys, controlled, tally, .. } = scan;
        let controlled =
            controlled.into_iter().map(|groups| groups.finish(|_| None)).collect::<Result<_>>()?;
        Ok(Tally { controlled, repeated: keys.repeated(), ..tally })
    }

    fn read_all(&mut self, sources: &[(usize, &Source)]) -> Result<()> {
        let (table, name) = (self.table, &self.table.name);
        if sources.is_empty() && !table.optional {
            let names = table.files.iter().map(|pattern| &*pattern.written).collect::<Vec<_>>().join(", ");
            let cause = say!(
                "no file was given for {name} (named {names})",
                "未提供 {name} 的文件（文件名：{names}）"
            );
            self.give_up(Kind::MissingFile, None, None, cause);
        }
        let mut counts = Vec::new();
        for (index, (position, source)) in sources.iter().enumerate() {
            let is_same =
                |other: &&Source| (other.file.digest, &other.sheet) == (source.file.digest, &source.sheet);
            if let Some(twin) =
                sources.iter().take(index).map(|(_, other)| *other).find(is_same).map(Source::name)
            {
                let cause = say!("it is the same file as {twin}", "与 {twin} 是同一个文件");
                self.note(Kind::FileTwice, None, || Defect::in_file(source, cause));
                continue;
            }
            let before = self.tally.account.used + self.tally.account.rejected;
            self.check_name(source, sources);
            self.read(*position, source)?;
            counts.push((*source, self.tally.account.used + self.tally.account.rejected - before));
        }
        if self.tally.unusable.is_none() && !self.terms.lenient {
            self.check_counts(&counts);
        }
        Ok(())
    }

    fn check_name(&mut self, source: &Source, sources: &[(usize, &Source)]) {
        if let Some((date, as_of)) = source.date.zip(self.terms.as_of).filter(|(date, as_of)| date != as_of) {
            let cause = say!(
                "its name has the date {date}, not the reporting date, {as_of}",
                "文件名中的日期为 {date}，不是报告日 {as_of}"
            );
            self.note(Kind::AsOf, None, || Defect::in_file(source, cause));
        }
        let part = |source: &Source| {
            let (_, [part, parts]) = PART.captures(&source.file.name)?.extract();
            part.parse::<u32>().ok().zip(parts.parse::<u32>().ok())
        };
        let Some((_, parts)) = part(source) else { return };
        let is_absent = |wanted: &u32| sources.iter().all(|(_, other)| part(other) != Some((*wanted, parts)));
        if let Some(absent) = (1..=parts).find(is_absent) {
            let cause =
                say!("part {absent} of {parts} was not given", "缺少第 {absent} 部分（共 {parts} 部分）");
            self.give_up(Kind::MissingPart, Some(source), None, cause);
        }
    }

    fn check_counts(&mut self, counts: &[(&Source, u64)]) {
        let most = counts.iter().map(|(_, rows)| *rows).max().unwrap_or(0);
        let wanted =
            self.table.only.iter().filter_map(|(_, name)| self.terms.parameters.get(name)?.to_text());
        let wanted = wanted.collect::<Vec<_>>().join(", ");
        for (source, rows) in counts {
            let (kind, cause) = match *rows {
                0 if self.table.optional && most == 0 => continue,
                0 if most == 0 && !wanted.is_empty() => {
                    (Kind::NoRows, say!("it has no row for {wanted}", "没有 {wanted} 的数据行"))
                }
                0 if most == 0 || wanted.is_empty() => {
                    (Kind::NoRows, say!("it has no rows of data", "没有数据行"))
                }
                rows if rows < most && self.table.layout.side_by_side => (
                    Kind::MissingPart,
                    say!(
                        "it has {rows} rows where another part has {most}",
                        "该部分有 {rows} 行，而另一部分有 {most} 行"
                    ),
                ),
                _ => continue,
            };
            self.note(kind, None, || Defect::in_file(source, cause));
        }
    }

    fn read(&mut self, position: usize, source: &Source) -> Result<()> {
        let opened = source.content.open(&source.file, &*self.terms.store, self.table.layout.quotes);
        let stopped = match opened {
            Err(cause) => Some(cause),
            Ok(Blocks { separator, mut rows }) => thread::scope(|scope| {
                let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
                let splitter = scope.spawn(move || rows.try_for_each(|block| sender.send(block)).is_ok());
                let stopped = self.take(position, source, separator, receiver.into_iter());
                // A parser that panics closes the channel just as one that has finished does.
                let crash = splitter.join().err().map(|_| "its structure cannot be parsed".to_owned());
                stopped.map(|stopped| stopped.or(crash))
            })?,
        };
        if let Some(cause) = stopped {
            self.give_up(Kind::Unreadable, Some(source), None, say!("{cause}", "无法读取：{cause}"));
        }
        Ok(())
    }

    /// Says why, if the file could not be read to its end.
    fn take(
        &mut self,
        position: usize,
        source: &Source,
        separator: Option<u8>,
        mut blocks: impl Iterator<Item = Result<Rows, String>>,
    ) -> Result<Option<String>> {
        let start = match blocks.next() {
            Some(Err(cause)) => return Ok(Some(cause)),
            start => start.and_then(Result::ok).unwrap_or_default(),
        };
        let Some(mut heading) = Heading::find(self.table, &start) else {
            return Ok(Some("the file is empty".into()));
        };
        if !self.check_heading(&heading, source) {
            return Ok(None);
        }
        source.titles().for_each(|title| heading.found.add_title(title));
        let shape = match Shape::of(self.table, heading, &start, separator, &self.terms.parameters) {
            Ok(shape) => shape,
            Err(doubt) => {
                self.give_up(Kind::Headings, Some(source), None, doubt);
                return Ok(None);
            }
        };
        let mut part = Part::new(self, position, source, shape);
        for block in iter::once(Ok(start)).chain(blocks) {
            match block {
                Ok(block) => part.take(&block)?,
                Err(cause) => return Ok(Some(cause)),
            }
        }
        part.finish();
        Ok(None)
    }

    fn check_heading(&mut self, heading: &Heading, source: &Source) -> bool {
        let (row, lenient) = (heading.row, self.terms.lenient);
        let found = heading.found.listed();
        let missing: Vec<_> = heading.missing(self.table).filter(|_| !lenient).collect();
        if missing.len() > MOST_MISSING {
            let names = missing.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ");
            let cause = say!(
                "it has another shape: no column is headed {names}; row {row} has: {found}. Change the file, or give a catalogue with a mapping from it",
                "文件结构不符：缺少 {names} 列；第 {row} 行为：{found}。请调整文件，或提供含字段映射的 catalogue 文件"
            );
            self.give_up(Kind::Headings, Some(source), None, cause);
            return false;
        }
        let missing = missing.into_iter().map(|column| {
            let name = &column.name;
            (
                column,
                say!(
                    "no column is headed {name}; row {row} has: {found}",
                    "缺少 {name} 列；第 {row} 行为：{found}"
                ),
            )
        });
        let repeated = heading.repeated(self.table).map(|column| {
            let name = &column.name;
            (
                column,
                say!("several columns of row {row} are headed {name}", "第 {row} 行中有多列的表头为 {name}"),
            )
        });
        let flaws: Vec<_> = missing.chain(repeated).collect();
        let is_sound = flaws.is_empty();
        for (column, cause) in flaws {
            self.give_up(Kind::Headings, Some(source), Some(column), cause);
        }
        is_sound
    }

    fn give_up(&mut self, kind: Kind, source: Option<&Source>, column: Option<&Column>, cause: Wording) {
        let defect = source
            .map_or_else(|| Defect::general(cause.clone()), |source| Defect::in_file(source, cause.clone()));
        self.tally.unusable.get_or_insert_with(|| defect.wording(None));
        self.note(kind, column, || defect);
    }

    pub(super) fn note(&mut self, kind: Kind, column: Option<&Column>, defect: impl FnOnce() -> Defect) {
        self.tally.findings.of_table(self.table, kind, column, defect);
    }
}
