//! A user's own list: a table with headings, or a name on each line.

use countersign_core::located::{Cell, Document, Place};
use countersign_core::{FileRef, Wording};
use countersign_documents::{Body, BodyRow, Column, Content, Reader, TableError, cells};

use super::{Entry, Format, Kind, List, rows, unreadable};
use crate::screening::dictionary::{Headings, entries};
use crate::screening::{Dictionary, Party, identifier};

/// How far down a text file its headings may stand.
const MOST_TITLE_ROWS: usize = 50;

pub(super) fn read(
    file: &FileRef,
    bytes: &[u8],
    reader: &Reader,
    dictionary: &Dictionary,
) -> Result<List, Wording> {
    let headings = &dictionary.headings;
    let (entries, nameless) = match from_lines(file, bytes, headings) {
        Some(entries) => (entries, None),
        None => {
            let document = reader.read(&file.name, bytes).map_err(|error| unreadable(file, error.cause))?;
            from_table(file, &document, headings).map_err(|cause| unreadable(file, cause))?
        }
    };
    let rounded = entries.iter().find_map(|entry| {
        let (name, place) = (&file.name, &entry.place);
        let found = entry.identifiers.iter().find(|it| identifier::is_rounded(it))?;
        Some(Wording::new(
            format!("a spreadsheet has rounded an identifier of {name}, near {place}, to {found}"),
            format!("{name} 中 {place} 附近的证件号码已被电子表格舍入为 {found}"),
        ))
    });
    let nameless = nameless.map(|row| {
        let name = &file.name;
        Wording::new(
            format!(
                "row {row} of {name} has no name under a known heading; head its column of names `alias`"
            ),
            format!("{name} 第 {row} 行在可识别的列中没有名称，请将其名称列的表头改为“别名”"),
        )
    });
    Ok(List { gap: rounded.or(nameless), ..List::new(Format::Own, file, entries) })
}

/// None if it is a table. A comma in a name must not make it one.
fn from_lines(file: &FileRef, bytes: &[u8], headings: &Headings) -> Option<Vec<Entry>> {
    let name = file.name.to_lowercase();
    let is_csv = name.ends_with(".csv") || name.ends_with(".tsv");
    let (rows, separator) = rows(bytes, is_csv).ok().filter(|_| !bytes.starts_with(b"%PDF"))?;
    let known: Vec<String> = columns(headings).iter().map(|it| identifier::plain(&it.name)).collect();
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let headed =
        |cells: &[String]| cells.iter().filter(|cell| known.contains(&identifier::plain(cell))).count();
    let top = || rows.iter().take(MOST_TITLE_ROWS).map(|(_, cells)| cells.as_slice());
    let has_columns = is_csv || separator == "\t";
    let lone_heading = top().position(|cells| filled(cells) == 1 && headed(cells) == 1);
    let is_table = top()
        .any(|cells| headed(cells) > 1 || has_columns && headed(cells) == 1 && filled(cells) > 1)
        || is_csv && lone_heading.is_none() && top().any(|cells| filled(cells) > 1);
    if is_table {
        return None;
    }
    // Above the heading of a CSV file stand titles. In plain text they may be names.
    let skipped = lone_heading.filter(|at| is_csv || *at == 0).map_or(0, |at| at + 1);
    let entry = |(number, cells): &(u32, Vec<String>)| {
        let line = cells.join(&separator);
        written(*number, line.trim_end_matches(&separator), Place::Line(*number))
    };
    Some(rows.iter().skip(skipped).map(entry).collect())
}

fn written(number: u32, text: &str, place: Place) -> Entry {
    let party = Party::written(text);
    Entry {
        names: party.names(),
        identifiers: party.identifiers,
        quote: Some(text.trim().into()),
        ..Entry::new(number.to_string(), Kind::Unstated, place)
    }
}

/// One for each heading, since a table may have several columns of names.
fn columns(headings: &Headings) -> Vec<Column> {
    let Headings { id, names, name_parts, aliases, identifiers, remarks } = headings;
    let all = [names, name_parts, aliases, identifiers, id, remarks].into_iter().flat_map(|it| entries(it));
    all.map(|heading| Column::new(heading, Content::Text)).collect()
}

/// With the first row whose name may stand in a column that was not understood.
fn from_table(
    file: &FileRef,
    document: &Document,
    headings: &Headings,
) -> Result<(Vec<Entry>, Option<u32>), String> {
    let no_names = |found: &str| {
        let wanted = entries(&headings.names).next().unwrap_or_default();
        format!("no column is headed `{wanted}`, or by another of the dictionary's headings; it has: {found}")
    };
    let columns = columns(headings);
    match Body::find(&file.name, document, &columns) {
        Ok(body) => {
            let has = |headings: &str| entries(headings).any(|it| body.found.iter().any(|found| found == it));
            // A column that is not understood may be that of the names.
            let is_understood = document.tables.iter().all(|table| table.columns <= body.found.len());
            if !(has(&headings.names)
                || has(&headings.name_parts)
                || has(&headings.identifiers) && is_understood)
            {
                return Err(no_names(&body.found.join(", ")));
            }
            let entry = |row| from_row(row, &columns, headings);
            let nameless =
                body.rows.iter().find(|row| !is_understood && !row.is_total && entry(row).is_none());
            // A company may be called Total, so the rows of totals are entries too.
            Ok((body.rows.iter().filter_map(entry).collect(), nameless.map(|row| row.number)))
        }
        Err(TableError::NoColumn { found, .. }) => {
            let rows = document.tables.iter().flat_map(|table| &table.rows);
            let lone = rows.zip(1..).map(|(row, number)| match row.cells.as_slice() {
                [cell] => Some(written(number, &cell.text, cell.place.clone())),
                _ => None,
            });
            lone.collect::<Option<Vec<_>>>().map(|all| (all, None)).ok_or_else(|| no_names(&found))
        }
        Err(cause) => Err(cause.to_string()),
    }
}

/// Each cell is screened as it is written, even where a spreadsheet has damaged it.
fn from_row(row: &BodyRow<'_>, columns: &[Column], headings: &Headings) -> Option<Entry> {
    let filled = |headings: &str| -> Vec<&Cell> {
        let cell = |heading| *row.cells.get(columns.iter().position(|column| column.name == heading)?)?;
        let says_something =
            |cell: &&Cell| !cells::bare(&cell.text).is_empty() && !cells::is_dash(&cell.text);
        entries(headings).filter_map(cell).filter(says_something).collect()
    };
    let texts = |headings: &str| -> Vec<String> {
        filled(headings).into_iter().map(|cell| cells::bare(&cell.text).to_owned()).collect()
    };
    // A line break may part two names or wrap one, so the cell counts whole as well.
    let lined = |headings: &str| -> Vec<String> {
        let broken = filled(headings).into_iter().filter(|cell| !cell.breaks.is_empty());
        texts(headings).into_iter().chain(broken.flat_map(cells::lines).map(str::to_owned)).collect()
    };
    let in_parts = Some(texts(&headings.name_parts).join(" ")).filter(|name| !name.is_empty());
    let id = texts(&headings.id).into_iter().next().unwrap_or_else(|| row.number.to_string());
    let naming = [&headings.names, &headings.name_parts, &headings.aliases, &headings.identifiers];
    let first = naming.into_iter().find_map(|headings| filled(headings).first().copied())?;
    let aliases = several(&lined(&headings.aliases), |part| part.contains(' ') || !part.is_ascii());
    let entry = Entry {
        names: lined(&headings.names).into_iter().chain(in_parts).chain(aliases).collect(),
        identifiers: several(&lined(&headings.identifiers), identifier::is_number),
        details: texts(&headings.remarks),
        quote: Some(first.text.clone()),
        ..Entry::new(id, Kind::Unstated, first.place.clone())
    };
    (!entry.name().is_empty()).then_some(entry)
}

/// Commas stand inside names too, as in `Roe, Jane`. So they part a text only into pieces that can each stand alone.
fn several(texts: &[String], stands_alone: fn(&str) -> bool) -> Vec<String> {
    let mut all = Vec::new();
    let parts = texts.iter().flat_map(|text| text.split([';', '；', '|', '、'])).map(str::trim);
    for part in parts.filter(|part| !part.is_empty()) {
        all.push(part.to_owned());
        let pieces = || part.split([',', '，']).map(str::trim);
        if pieces().count() > 1 && pieces().all(stands_alone) {
            all.extend(pieces().map(str::to_owned));
        }
    }
    all
}
