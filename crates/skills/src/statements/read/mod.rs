//! From documents to statements as printed.
//!
//! Titles are found, tables are cut into blocks, each block's columns are described from the headings over
//! them, blocks are joined into statements, and the primary ones are kept. No arithmetic is done here.

mod amounts;
mod blocks;
mod calendar;
mod columns;
mod dates;
mod drafts;
mod facts;
mod grid;
mod heading;
mod primary;
pub(super) mod scans;
mod supplement;
mod titles;
mod units;
mod whole;
mod witness;

use std::collections::BTreeSet;

use countersign_core::located::{Document, Page};
use countersign_core::numeral::{self, Notation};
use countersign_core::{Date, Decimal, FileRef, Language};
use countersign_documents::asides;

use self::calendar::Calendar;
use self::columns::{Said, Stated};
pub(super) use self::dates::months_between;
use self::drafts::Draft;
use self::facts::{Facts, only};
use self::titles::{Subject, Title};
use super::chart::{Chart, Kind, LARGEST_UNIT, Mark, Word, is_chinese};
use super::filing::{Column, Coverage, Scope, Statement};

/// No report has more; a file that does is a collection of them.
const MOST_STATEMENTS: usize = 200;

/// What a person said of statements that do not say it themselves.
#[derive(Debug, Default)]
pub(super) struct Supplied {
    unit: Option<Decimal>,
    currency: Option<String>,
    period_end: Option<Date>,
}

impl Supplied {
    /// A unit that cannot be understood is no unit, and is asked for again.
    pub(super) fn new(
        unit: Option<&str>,
        currency: Option<&str>,
        period_end: Option<Date>,
        chart: &Chart,
    ) -> Self {
        let facts = unit.map(|unit| Facts::of(unit, chart)).filter(Facts::is_understood).unwrap_or_default();
        let number = unit.and_then(|unit| numeral::parse(unit, Notation::Point));
        let number = number
            .filter(|number| number.is_integer() && (Decimal::ONE..=LARGEST_UNIT.into()).contains(number));
        let named = currency
            .map(|text| currency_of(&Facts::of(text, chart)).unwrap_or_else(|| text.trim().to_uppercase()));
        Self {
            unit: number.or(only(facts.units.clone())).or(facts.is_in_currency.then_some(Decimal::ONE)),
            currency: named.or_else(|| currency_of(&facts)),
            period_end,
        }
    }
}

fn currency_of(facts: &Facts) -> Option<String> {
    only(facts.currencies()).or_else(|| only(facts.likely_currencies()))
}

/// The primary statements of one file. The error says why there are none.
pub(super) fn statements(
    file: &FileRef,
    document: &Document,
    supplied: &Supplied,
    chart: &Chart,
) -> Result<Vec<Statement>, String> {
    let is_brief = document.pages.len() <= chart.brief_pages;
    let titles = titles::find(document, is_brief, chart);
    let blocks = blocks::cut(document, &titles, is_brief, chart);
    let drafts = drafts::assemble(&blocks, document, is_brief, chart);
    if drafts.len() > MOST_STATEMENTS {
        return Err(format!("it has more than {MOST_STATEMENTS} tables that look like statements"));
    }
    let drafts = primary::choose(drafts, &titles, is_brief, chart);
    if drafts.is_empty() {
        return Err(why_none(document, &blocks));
    }
    if let Some(cell) = document.tables.iter().find_map(asides::split_number) {
        return Err(format!(
            "the number at {} is split at its commas; put it in quotes, or take them out",
            cell.place
        ));
    }
    let cover = cover(document, &drafts, chart);
    let context = Context {
        has_one_unit: scans::have_one_unit(&drafts),
        is_unscaled: supplied.unit.is_none()
            && !drafts.iter().any(|draft| scans::is_scanned(&draft.lines))
            && drafts.iter().any(Draft::states_no_unit)
            && whole::is_unscaled(&drafts, &cover, document, chart),
        calendar: Calendar::of(&drafts, document, supplied.period_end, chart),
        cover,
        may_lack_group: may_lack_group(&drafts, &titles, document, chart),
        document,
        supplied,
        chart,
    };
    Ok(drafts.into_iter().map(|draft| context.complete(draft, file, is_brief)).collect())
}

/// The consolidated statements may be on pages that could not be read, or be listed here and bound elsewhere.
fn may_lack_group(drafts: &[Draft], titles: &[Title], document: &Document, chart: &Chart) -> bool {
    let of_group = titles.iter().filter(|title| Facts::of(&title.text, chart).has(Mark::Group));
    let is_listed = |kind: Kind| of_group.clone().any(|title| title.subject == Subject::Statement(kind));
    let is_found =
        drafts.iter().flat_map(|draft| &draft.columns).any(|column| column.scope == Said::One(Scope::Group));
    document.pages.iter().any(|page| page.unread.is_some()) && of_group.clone().next().is_some()
        || !is_found && Kind::ALL.into_iter().all(is_listed)
}

fn why_none(document: &Document, blocks: &[blocks::Block]) -> String {
    let unread = document.pages.iter().filter(|page| page.unread.is_some()).count();
    let mut cause = String::from("it holds no balance sheet, income statement or cash flow statement");
    if unread > 0 {
        cause += &format!(
            "; {unread} of its {} pages are scanned or garbled and were not read; OCR needs the models that `countersign ocr fetch` gets",
            document.pages.len()
        );
    }
    if let Some(cell) = document.tables.iter().find_map(amounts::with_own_units) {
        cause += &format!(
            "; amounts such as `{}` at {} are not read: state their unit once, above them",
            cell.text, cell.place
        );
    }
    if document.tables.iter().any(amounts::stand_before_labels) {
        cause += "; labels that stand to the right of their amounts are not read";
    }
    if blocks.iter().any(|block| block.body.len() > drafts::MOST_LINES) {
        cause += &format!("; a table of more than {} rows is not taken for one", drafts::MOST_LINES);
    }
    cause
}

/// What stands at the front of the file, before any statement.
fn cover(document: &Document, drafts: &[Draft], chart: &Chart) -> Vec<Facts> {
    let first = drafts.first().map_or(0, |draft| draft.at.0);
    let front = document.pages.iter().take(2).filter(|page| page.number < first);
    let lines = front.flat_map(|page| {
        page.lines.iter().take(40).filter(|line| page.sheet.is_some() || line.spans.len() == 1)
    });
    let spans = lines.flat_map(|line| line.spans.iter().take(4));
    spans.map(|span| Facts::of(&span.text, chart)).filter(|facts| facts.unknown_words() == 0).collect()
}

struct Context<'a> {
    calendar: Calendar,
    cover: Vec<Facts>,
    may_lack_group: bool,
    is_unscaled: bool,
    has_one_unit: bool,
    document: &'a Document,
    supplied: &'a Supplied,
    chart: &'a Chart,
}

impl Context<'_> {
    fn complete(&self, mut draft: Draft, file: &FileRef, is_brief: bool) -> Statement {
        let is_silent = draft.states_no_unit();
        let (unit, currency) =
            if is_silent { self.unstated_unit(&draft, is_brief).unzip() } else { (None, None) };
        let supplement = supplement::lines(&draft, self.document, self.chart);
        draft.lines.extend(supplement.unwrap_or_default());
        let signed = draft
            .lines
            .iter()
            .flat_map(|line| line.amounts.iter().flatten())
            .find(|amount| amount.text.contains(['$', '¥', '￥', '€', '£']));
        let by_sign = signed.and_then(|amount| currency_of(&Facts::of(&amount.text, self.chart)));
        let unit = unit.or((is_silent && self.is_unscaled && signed.is_some()).then_some(Decimal::ONE));
        let footnotes = self.footnotes(&draft);
        let presented =
            footnotes.iter().filter(|facts| facts.has(Mark::Presented)).flat_map(Facts::currencies);
        let named_elsewhere = only(presented).or_else(|| self.supplied.currency.clone());
        // "In US dollars" at the top does not outweigh "in thousands" at the foot.
        // Nor can it be taken at its word in a scan, where "thousands" may have been misread.
        let is_scanned = scans::is_scanned(&draft.lines);
        let is_outweighed = |stated: &Stated| {
            let has_scale =
                || page(self.document, draft.at.0).is_some_and(|it| whole::declares_scale(it, self.chart));
            is_scanned && !self.has_one_unit
                || stated.is_unit_assumed
                    && stated.unit == Said::One(Decimal::ONE)
                    && (is_scanned || has_scale())
        };
        let column = |stated: &Stated| {
            let end = self.calendar.end(&draft, stated);
            Column {
                end,
                months: self.calendar.months(&draft, stated, end),
                unit: stated.unit.one().filter(|_| !is_outweighed(stated)).or(unit).or(self.supplied.unit),
                currency: [
                    &named_elsewhere.clone().filter(|_| stated.is_currency_assumed),
                    &stated.currency,
                    &currency.clone().flatten(),
                    &by_sign,
                ]
                .into_iter()
                .find_map(Clone::clone),
                scope: match stated.scope {
                    Said::Nothing => (!self.may_lack_group).then_some(Scope::Entity),
                    said => said.one(),
                },
                is_superseded: stated.is_superseded,
            }
        };
        let mut columns: Vec<Column> = draft.columns.iter().map(column).collect();
        if is_scanned {
            scans::doubt_periods(&mut columns);
        }
        Statement {
            kind: draft.kind,
            file: file.clone(),
            columns,
            is_short: is_brief
                && draft.lines.iter().filter(|line| line.has_amounts()).count() <= self.chart.short_lines,
            title: draft.title,
            company: draft.company.or_else(|| self.cover.iter().find_map(|facts| facts.company.clone())),
            headings: draft.headings,
            lines: draft.lines,
        }
    }

    /// The sentences at the foot of the page on which a statement starts.
    fn footnotes(&self, draft: &Draft) -> Vec<Facts> {
        let lines =
            page(self.document, draft.at.0).into_iter().flat_map(|page| page.lines.iter().rev().take(4));
        lines.filter(|line| line.spans.len() == 1).map(|line| Facts::of(&line.text(), self.chart)).collect()
    }

    /// The unit of every line, of a footnote on its page, of a workbook's cover, or of the same amounts elsewhere.
    fn unstated_unit(&self, draft: &Draft, is_brief: bool) -> Option<(Decimal, Option<String>)> {
        let stated = |all: &[Facts]| {
            let stating = || all.iter().filter(|facts| facts.is_understood() && !facts.units.is_empty());
            Some((only(stating().flat_map(|facts| facts.units.clone()))?, stating().find_map(currency_of)))
        };
        let of_lines =
            only(draft.lines.iter().filter(|line| line.has_amounts()).map(|line| line.unit)).flatten();
        (of_lines.map(|unit| (unit, None)).or_else(|| stated(&self.footnotes(draft)).filter(|_| is_brief)))
            .or_else(|| stated(&self.cover).filter(|_| is_brief))
            .or_else(|| witness::unit(draft, self.document, self.chart))
    }
}

fn page(document: &Document, number: u32) -> Option<&Page> {
    document.pages.get(usize::try_from(number).ok()?.checked_sub(1)?)
}

/// Whether two names, both known, differ in more than their endings.
pub(super) fn are_different_companies(one: Option<&str>, other: Option<&str>, chart: &Chart) -> bool {
    let stem = |name: &str| {
        let tokens = chart.tokens(name);
        let end = tokens
            .iter()
            .rfind(|token| token.word == Word::Unknown)
            .map_or(name.len(), |token| token.place.end);
        chart.script.squeeze(name.get(..end).unwrap_or(name))
    };
    let in_one_script = |(a, b): &(&str, &str)| a.contains(is_chinese) == b.contains(is_chinese);
    one.zip(other)
        .filter(in_one_script)
        .map(|(a, b)| (stem(a), stem(b)))
        .is_some_and(|(a, b)| !a.ends_with(&b) && !b.ends_with(&a))
}

/// Chinese if most labels are.
pub(super) fn language(statements: &[Statement]) -> Language {
    let labels =
        || statements.iter().flat_map(|statement| &statement.lines).filter(|line| !line.label.is_empty());
    if labels().filter(|line| line.label.contains(is_chinese)).count() * 2 > labels().count() {
        Language::Zh
    } else {
        Language::En
    }
}

pub(super) fn coverage(file: &FileRef, document: &Document, statements: &[Statement]) -> Coverage {
    let pages: BTreeSet<u32> =
        statements.iter().flat_map(|statement| &statement.lines).map(|line| line.page).collect();
    let hidden = document
        .pages
        .iter()
        .flat_map(|page| page.hidden.iter().map(|span| (page.number, span.text.clone())));
    let scanned =
        |page: &Page| Some((page.number, page.ocr().filter(|_| page.unread.is_none())?.to_string()));
    Coverage {
        file: file.name.clone(),
        pages: document.pages.len(),
        statement_pages: pages.into_iter().collect(),
        unread: document.pages.iter().filter_map(|page| Some((page.number, page.unread?))).collect(),
        scanned: document.pages.iter().filter_map(scanned).collect(),
        hidden: hidden.collect(),
    }
}
