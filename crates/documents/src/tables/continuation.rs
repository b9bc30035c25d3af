//! Joins the parts of a table that runs over several pages.

use std::ops::Range;

use countersign_core::located::Table;

use super::ruled::room;
use super::{Cell, Fragment, Frame, Row, Survey, wrap};
use crate::geometry::{Extent, pairs};
use crate::layout::Panel;
use crate::text::{is_amount, is_figure};

/// The first rows of a table are enough to tell its headings and its columns of amounts.
const SAMPLE_ROWS: usize = 200;

/// A table as far as it has been read.
struct Draft<'a> {
    columns: Vec<Extent>,
    rows: Vec<(&'a Panel, Row)>,
    /// That of its latest part.
    frame: Option<Frame>,
}

pub(super) fn join<'a>(panels: impl Iterator<Item = Survey<'a>>) -> Vec<Table> {
    let mut drafts = Vec::<Draft<'a>>::new();
    // The panel before, if it had a table, and its lines after that table.
    let mut foot: Option<(&Panel, Vec<usize>)> = None;
    for Survey { panel, fragments, body } in panels {
        let body = |lines: Range<usize>| {
            body.iter().copied().filter(|line| lines.contains(line)).collect::<Vec<_>>()
        };
        let mut before = foot.take();
        for fragment in fragments {
            foot = Some((panel, body(fragment.lines.end..panel.lines.len())));
            let joint = before.take().zip(drafts.last_mut()).and_then(|((earlier, lines), draft)| {
                let mut between = draft.bare_rows(earlier, &lines, &fragment)?;
                between.extend(draft.bare_rows(panel, &body(0..fragment.lines.start), &fragment)?);
                Some((draft.columns_for(&fragment)?, between, draft))
            });
            match joint {
                Some((columns, between, draft)) => {
                    draft.rows.extend(between);
                    draft.extend(panel, fragment, &columns);
                }
                None => drafts.push(Draft {
                    columns: fragment.columns,
                    rows: fragment.rows.into_iter().map(|row| (panel, row)).collect(),
                    frame: fragment.frame,
                }),
            }
        }
    }
    let table = |draft: Draft<'_>| Table {
        columns: draft.columns.len(),
        rows: draft.rows.into_iter().map(|(panel, row)| row.locate(panel)).collect(),
        separated: None,
    };
    drafts.into_iter().map(table).collect()
}

impl<'a> Draft<'a> {
    /// The lines at a page break as rows with no figures, unless one of them could be a title. A new table has
    /// headings, or a grid that would hold such rows.
    fn bare_rows(&self, panel: &'a Panel, lines: &[usize], next: &Fragment) -> Option<Vec<(&'a Panel, Row)>> {
        let row = |&index: &usize| {
            let first = next.rows.first()?;
            let is_headless = first.has_amount() || first.cells.iter().all(|cell| cell.columns.start == 0);
            let line = panel.lines.get(index)?;
            let [span] = line.spans.as_slice() else { return None };
            let is_like_a_row = line.size < 1.1 * first.cells.first()?.tail.height()
                && (span.area.x0 - self.columns.first()?.start).abs() < 4.0 * line.size
                && span.area.x1 < self.columns.get(1)?.start;
            (next.frame.is_none() && is_headless && is_like_a_row)
                .then(|| (panel, Row { line: index, cells: vec![Cell::new(0..1, span)] }))
        };
        lines.iter().map(row).collect()
    }

    /// Which of this table's columns each of the fragment's is, if the fragment continues it.
    fn columns_for(&self, next: &Fragment) -> Option<Vec<Range<usize>>> {
        if self.frame.is_some() != next.frame.is_some() {
            return None;
        }
        // Facing pages have different margins.
        let shift = self.columns.last()?.end - next.columns.last()?.end;
        let matching = |column: &Extent| {
            let column = Extent::new(column.start + shift, column.end + shift);
            let is_same = |own: &Extent| own.overlap(column) > 0.5 * own.length().min(column.length());
            let first = self.columns.iter().position(is_same)?;
            Some(
                first..if next.frame.is_some() { self.columns.iter().rposition(is_same)? } else { first } + 1,
            )
        };
        let columns: Vec<Range<usize>> = next.columns.iter().map(matching).collect::<Option<_>>()?;
        let is_in_order = pairs(&columns).all(|(left, right)| left.end <= right.start);
        let splits_amount = next.rows.iter().flat_map(|row| &row.cells).any(|cell| {
            is_amount(&cell.text) && columns.get(cell.columns.start).is_some_and(|range| range.len() > 1)
        });
        (is_in_order && !splits_amount && !self.has_other_headings(next, &columns)).then_some(columns)
    }

    /// Whether the fragment starts with words over this table's amounts that are not this table's own headings.
    fn has_other_headings(&self, next: &Fragment, columns: &[Range<usize>]) -> bool {
        let own = || self.rows.iter().take(SAMPLE_ROWS).map(|(_, row)| row);
        let holds_amounts = |cell: &&Cell| {
            let Some(column) =
                columns.get(cell.columns.end.saturating_sub(1)).filter(|_| cell.columns.start > 0)
            else {
                return false;
            };
            let under = || own().flat_map(|row| &row.cells).filter(|cell| cell.columns.start == column.start);
            under().filter(|cell| is_amount(&cell.text)).count() * 2 >= under().count().max(1)
        };
        let is_own = |cell: &Cell| {
            let start = columns.get(cell.columns.start).map(|range| range.start);
            let headings = own().take_while(|row| !row.has_amount()).flat_map(|row| &row.cells);
            headings
                .into_iter()
                .any(|own| own.text == cell.text && start.is_some_and(|start| own.columns.contains(&start)))
        };
        let headings = next.rows.iter().take_while(|row| !row.has_amount()).flat_map(|row| &row.cells);
        headings.filter(|cell| cell.text.chars().count() > 1).filter(holds_amounts).any(|cell| !is_own(cell))
    }

    fn extend(&mut self, panel: &'a Panel, mut next: Fragment, columns: &[Range<usize>]) {
        let is_open = self.frame.zip(next.frame).map(|(own, next)| own.is_open_below && next.is_open_above);
        let rooms: Vec<Extent> = next
            .rows
            .first()
            .into_iter()
            .flat_map(|row| &row.cells)
            .map(|cell| room(&next.columns, cell))
            .collect();
        for cell in next.rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Some([first, .., last] | [first @ last]) = columns.get(cell.columns.clone()) {
                cell.columns = first.start..last.end;
            }
        }
        let mut rows = next.rows.into_iter().peekable();
        if let (Some(is_open), Some((_, last))) = (is_open, self.rows.last_mut())
            && let Some(rest) = rows.next_if(|first| is_split(last, &self.columns, first, &rooms, is_open))
        {
            mend(last, rest, &self.columns);
        }
        self.rows.extend(rows.map(|row| (panel, row)));
        self.frame = next.frame;
    }
}

/// Whether the first row of a page is the rest of the last row of the page before. `rooms` are those of its cells.
fn is_split(last: &Row, columns: &[Extent], first: &Row, rooms: &[Extent], is_open: bool) -> bool {
    let mut is_shown = is_open && !(last.has_amount() && first.has_amount());
    for (tail, tail_room) in first.cells.iter().zip(rooms) {
        // A figure's place is a box on the page where its row starts, so it must have started there.
        let Some(head) = last.cells.iter().find(|head| head.columns == tail.columns) else { return false };
        let head_room = room(columns, head);
        if wrap::continues_number(head, tail, head_room) {
            is_shown = true;
        } else if is_figure(&head.text) || is_amount(&tail.text) {
            return false;
        } else {
            is_shown |= wrap::continues_words(head, head_room, tail, *tail_room);
        }
    }
    is_shown
}

/// The cells keep the boxes that they have on the earlier page.
fn mend(last: &mut Row, rest: Row, columns: &[Extent]) {
    for tail in rest.cells {
        if let Some(head) = last.cells.iter_mut().find(|head| head.columns == tail.columns) {
            let area = head.area;
            wrap::extend(head, &tail, room(columns, &tail));
            head.area = area;
        }
    }
}
