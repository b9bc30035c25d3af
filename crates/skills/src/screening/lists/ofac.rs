//! OFAC's CSV files, of the SDN list and of the consolidated one. They have no headings, `-0-` stands for an empty
//! field, and all join on their first column.

use std::collections::HashMap;

use countersign_core::located::Place;
use countersign_core::{FileRef, Wording};
use countersign_documents::{Cause, Delimited, decode};

use super::{Entry, Format, Kind, List, date_in, rows, unreadable};
use crate::screening::{Dictionary, identifier};

const EMPTY: &str = "-0-";
const ALIAS_MARKS: [&str; 3] = ["a.k.a.", "f.k.a.", "n.k.a."];
/// Aliases come in the order of their entries, and about half of all entries have some. So a file of them was cut short
/// if it has none for this many at the end.
const MOST_LAST_WITHOUT_ALIASES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Entries,
    Aliases,
    Addresses,
    /// The rest of the remarks that did not fit.
    Comments,
}

impl Part {
    const ALL: [Self; 4] = [Self::Entries, Self::Aliases, Self::Addresses, Self::Comments];

    fn width(self) -> usize {
        match self {
            Self::Entries => 12,
            Self::Aliases => 5,
            Self::Addresses => 6,
            Self::Comments => 2,
        }
    }

    /// Goes by the start of the file, so that one with a damaged end is still known for what it is.
    pub(super) fn of(file: &FileRef, bytes: &[u8]) -> Option<Self> {
        let text = with_separator(bytes).ok()?;
        let start: String = text.split_inclusive('\n').take(2).collect();
        let block = [&text, &start]
            .into_iter()
            .find_map(|it| Delimited::new(it.as_bytes(), true).ok()?.block().ok()?)?;
        let row = block.iter().find(|row| row.cell(0).trim().parse::<u32>().is_ok())?;
        let width = (0..row.width()).rfind(|column| !row.cell(*column).trim().is_empty())? + 1;
        let part = Self::ALL.into_iter().find(|part| part.width() >= width && part.width() <= row.width())?;
        let is_theirs = match part {
            Self::Comments => file.name.to_lowercase().contains("comments"),
            _ => block.iter().any(|row| row.cells().any(|cell| cell.trim() == EMPTY)),
        };
        is_theirs.then_some(part)
    }
}

/// The text, under a line that names what follows the first entry's number. Remarks hold too many semicolons for the
/// separator to be guessed.
fn with_separator(bytes: &[u8]) -> Result<String, Cause> {
    let text = decode(bytes)?;
    let numbered =
        text.lines().map(|line| line.trim_start_matches('"')).find(|line| line.starts_with(char::is_numeric));
    let separator = numbered.and_then(|line| line.chars().find(|c| ",;\t|".contains(*c))).unwrap_or(',');
    Ok(format!(
        "sep={separator}\n{}",
        text.strip_prefix("sep=").and_then(|it| it.split_once('\n')).map_or(&*text, |it| it.1)
    ))
}

/// A row's number, and its fields with the empty ones blank.
type Rows = Vec<(u32, Vec<String>)>;

/// A list for each file of entries. Each other file joins the list that has the most of its entries.
pub(super) fn read(parts: &[(Part, &FileRef, &[u8])], dictionary: &Dictionary) -> Vec<Result<List, Wording>> {
    let (mut drafts, mut faults, mut parts) = (Vec::<Draft>::new(), Vec::new(), parts.to_vec());
    parts.sort_by_key(|(part, ..)| *part);
    for (part, file, bytes) in parts {
        let joined = fields(part, file, bytes).and_then(|rows| {
            if part == Part::Entries {
                drafts.push(Draft::new(file, rows));
                return Ok(());
            }
            // Of two equal lists, such as two copies, the one that still lacks this part.
            let best =
                drafts.iter_mut().max_by_key(|draft| (draft.holds(&rows), !draft.parts.contains(&part)));
            best.ok_or_else(|| without_entries(file))?.join(part, file, rows)
        });
        faults.extend(joined.err());
    }
    drafts.into_iter().map(|draft| Ok(draft.finish(dictionary))).chain(faults.into_iter().map(Err)).collect()
}

fn fields(part: Part, file: &FileRef, bytes: &[u8]) -> Result<Rows, Wording> {
    let (mut rows, _) = with_separator(bytes)
        .and_then(|text| rows(text.as_bytes(), true))
        .map_err(|cause| unreadable(file, cause))?;
    let is_entry = |fields: &[String]| fields.first().is_some_and(|id| id.trim().parse::<u32>().is_ok());
    // Someone may have put headings above them.
    let is_heading = |fields: &[String]| !is_entry(fields) && fields.iter().all(|it| it.trim() != EMPTY);
    rows.drain(..rows.iter().take_while(|(_, fields)| is_heading(fields)).count());
    for (number, fields) in &mut rows {
        while fields.len() > part.width() && fields.pop_if(|last| last.trim().is_empty()).is_some() {}
        if fields.len() != part.width() || !is_entry(fields) {
            let (name, width) = (&file.name, part.width());
            return Err(Wording::new(
                format!(
                    "{name} is truncated or damaged: row {number} is not {width} fields that start with an entry's number"
                ),
                format!("{name} 不完整或已损坏：第 {number} 行不是以条目编号开头的 {width} 个字段"),
            ));
        }
        for field in fields {
            *field = Some(field.trim_matches([' ', '\u{1A}']))
                .filter(|it| *it != EMPTY)
                .unwrap_or_default()
                .into();
        }
    }
    Ok(rows)
}

struct Draft {
    list: List,
    parts: Vec<Part>,
    /// For each entry's number, its position and its remarks.
    known: HashMap<String, (usize, String)>,
}

impl Draft {
    fn new(file: &FileRef, rows: Rows) -> Self {
        let (mut entries, mut known) = (Vec::new(), HashMap::new());
        for (number, fields) in rows {
            let [id, name, kind, programme, .., remarks] = fields.as_slice() else { continue };
            let kind = match kind.to_lowercase().as_str() {
                "individual" => Kind::Person,
                "vessel" | "aircraft" => Kind::Craft,
                _ => Kind::Organisation,
            };
            let mut entry = Entry::new(id, kind, Place::Cell { sheet: None, row: number - 1, column: 1 });
            entry.names.push(name.clone());
            entry.details.push(programme.replace("] [", ", "));
            known.insert(id.clone(), (entries.len(), remarks.clone()));
            entries.push(entry);
        }
        Self { list: List::new(Format::Ofac, file, entries), parts: Vec::new(), known }
    }

    fn holds(&self, rows: &Rows) -> usize {
        rows.iter().filter_map(|(_, fields)| self.known.get(fields.first()?)).count()
    }

    fn join(&mut self, part: Part, file: &FileRef, rows: Rows) -> Result<(), Wording> {
        let (strangers, mut last) = (rows.len() - self.holds(&rows), 0);
        for (_, fields) in rows {
            let Some((at, remarks)) = fields.first().and_then(|id| self.known.get_mut(id)) else { continue };
            let Some(entry) = self.list.entries.get_mut(*at) else { continue };
            last = last.max(*at);
            match (part, fields.as_slice()) {
                (Part::Aliases, [_, _, _, alias, _]) => entry.names.push(alias.clone()),
                (Part::Addresses, [.., country, _]) if !entry.details.contains(country) => {
                    entry.details.push(country.clone());
                }
                (Part::Comments, [_, rest]) => remarks.push_str(rest),
                _ => {}
            }
        }
        self.parts.push(part);
        self.list.companions.push(file.clone());
        self.list.date = self.list.date.or_else(|| date_in(&file.name));
        let (own, other) = (&self.list.file.name, &file.name);
        if part != Part::Comments && strangers > 0 {
            Err(Wording::new(
                format!(
                    "{own} is truncated, or of another day than {other}, {strangers} of whose rows have no entry"
                ),
                format!("{own} 不完整，或与 {other} 不是同一版本：后者有 {strangers} 行找不到对应条目"),
            ))
        } else if part == Part::Aliases && self.list.entries.len() - last > MOST_LAST_WITHOUT_ALIASES {
            Err(Wording::new(
                format!("{other} is truncated, or older than {own}: it has no aliases for the later entries"),
                format!("{other} 不完整，或早于 {own}：靠后的条目均无别名"),
            ))
        } else {
            Ok(())
        }
    }

    fn finish(mut self, dictionary: &Dictionary) -> List {
        for entry in &mut self.list.entries {
            let remarks = self.known.get(&entry.id).map_or("", |(_, remarks)| remarks);
            for remark in remarks.split(';').map(|remark| remark.trim().trim_end_matches('.')) {
                // The weak aliases stand here, and not in the file of aliases.
                if let Some(quoted) = ALIAS_MARKS.iter().find_map(|mark| remark.strip_prefix(mark)) {
                    entry.names.push(quoted.trim().trim_matches('\'').into());
                } else {
                    entry.identifiers.extend(identifier::in_remark(remark, dictionary));
                    entry.details.push(remark.into());
                }
            }
            entry.details.retain(|detail| !detail.is_empty());
        }
        if !self.parts.contains(&Part::Aliases) {
            let name = &self.list.file.name;
            self.list.gap = Some(Wording::new(
                format!("{name} came without its aliases (alt.csv or cons_alt.csv)"),
                format!("{name} 缺少别名文件（alt.csv 或 cons_alt.csv）"),
            ));
        }
        self.list
    }
}

fn without_entries(file: &FileRef) -> Wording {
    let name = &file.name;
    Wording::new(
        format!("{name} came without the entries that it belongs to (sdn.csv or cons_prim.csv)"),
        format!("{name} 缺少对应的主文件（sdn.csv 或 cons_prim.csv）"),
    )
}
