//! Rows below the headings that are not data: totals, remarks, and those whose cells have slipped.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use countersign_core::Wording;
use countersign_core::located::{Cell, Table};
use regex::Regex;

use crate::cells::letters;
use crate::text::pattern;

#[rustfmt::skip]
const TOTALS: [&str; 14] = [
    "total", "totals", "grandtotal", "subtotal", "pagetotal", "sum", "合计", "总计", "小计", "合計", "總計", "小計", "本页合计",
    "本页小计",
];
/// Enough for the longest, with a space between its letters.
const MOST_TOTAL_BYTES: usize = 24;

static REMARK: LazyLock<Regex> = pattern!(
    r"(?ix)^(?:\#\s | [-=_*]{{4,}}$ | [(（]?(?:金额|货币)?单位\s*[:：为]
    | (?:注[0-9]?|附注|备注|说明|[制填]表(?:人|日期|时间)?|[审复]核人?|(?:单位|财务)?负责人|(?:打印|导出|查询|生成)(?:人|时间|日期)|(?:数据|资料)来源|温馨提示)\s*[:：]
    | (?:notes?|sources?|remarks?|disclaimer)\s*[:：] | (?:prepared|generated|printed|exported|downloaded)\s*(?:[:：]|(?:by|on|at)(?-u:\b))
    | \(?(?:all\s)?(?:amounts|figures)\s(?:are\s)?in\s
    | page\s[0-9]+(?:\s?(?:of|/)\s?[0-9]+)?$ | 第\s*[0-9]+\s*页 | 共\s*[0-9]+\s*[条笔页行] | \(?[0-9]+\s(?:rows?|records?)(?-u:\b) | [-*\s]*end\sof\s(?:report|statement|file))"
);

/// Whether a cell is a word for a total. A supplier may be called Total too, so the rest of its row must agree.
#[inline]
pub fn is_total(cell: &str) -> bool {
    cell.len() <= MOST_TOTAL_BYTES
        && !cell.bytes().any(|byte| byte.is_ascii_digit())
        && TOTALS.iter().any(|total| letters(cell).eq(total.chars()))
}

/// Whether a word for a total is one that a company may be called.
pub(crate) fn may_be_name(total: &str) -> bool {
    ["total", "totals", "sum"].iter().any(|word| letters(total).eq(word.chars()))
}

/// Whether a row's filled cells are a note or a signature block, such as `制表人：张三` or `Source: ledger`.
pub fn is_remark<'c>(mut filled: impl Iterator<Item = &'c str>) -> bool {
    filled.next().is_some_and(|first| REMARK.is_match(first))
        && filled.all(|cell| !crate::cells::is_number(cell))
}

/// How many cells the rows of a text with separators have. Some programs end every row with a separator, but not the
/// headings. `named` is the number of columns up to the last heading, and `written` that of cells in their row.
pub fn usual_width(named: usize, written: usize, widths: impl ExactSizeIterator<Item = usize>) -> usize {
    let least = 2.max(widths.len() - widths.len() / 10);
    let mut counts = BTreeMap::<usize, usize>::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    let usual = counts.into_iter().find(|(width, count)| *width >= named && *count >= least);
    usual.map_or(written, |(width, _)| width)
}

/// One separator too many moves every later value into the wrong column.
pub fn too_many_cells(found: usize, expected: usize) -> Wording {
    Wording::new(
        format!("it has {found} cells under {expected} headings; a value may hold the separator"),
        format!("该行有 {found} 列，而表头只有 {expected} 列；某个值可能含有分隔符"),
    )
}

/// For a table with no one row of headings to count by: the start of the first number that its own commas have split,
/// as in `Sales,12,000.00`, in a row that is wider than any sound one above.
pub fn split_number(table: &Table) -> Option<&Cell> {
    static FIRST: LazyLock<Regex> = pattern!(r"^[-($¥￥£€]*[1-9][0-9]{{0,2}}$");
    static NEXT: LazyLock<Regex> = pattern!(r"^[0-9]{{3}}(?:\.[0-9]+)?\)?$");
    let (widths, mut widest) = (&table.separated.as_ref().filter(|it| it.separator == b',')?.widths, 0);
    for (row, width) in table.rows.iter().zip(widths) {
        let is_split = |[first, next]: &&[Cell; 2]| {
            first.columns.end == next.columns.start
                && FIRST.is_match(&first.text)
                && NEXT.is_match(&next.text)
        };
        match row.cells.array_windows().find(is_split) {
            Some([first, _]) if widest > 1 && *width > widest => return Some(first),
            _ => widest = widest.max(*width),
        }
    }
    None
}
