//! The facts that stand by their labels in an application, a bureau's report or a tax return.

use countersign_core::numeral::Notation;
use countersign_core::{Computation, Decimal, FileRef, Origin, Slot, Source, UnknownKind, Value, Wording};
use countersign_documents::cells::{self, Unit, currency_in};

use super::answer::{BOXES, period, ticked, value};
use super::dictionary::{Dictionary, Field, Kind, Shape};
use super::paper::{Labelled, Names, Offer, Part, Row, labelled, split_brackets};
use super::parties;
use super::say::said;
use super::signature::{READ, VERSION};

/// A heading reaches no further down.
const MOST_ROWS_UNDER: usize = 60;
/// A VAT return has the year to date twice: for general items, and for those refunded at once.
const MOST_COLUMNS_ADDED: usize = 2;
/// Of one document.
const MOST_FINDINGS: usize = 200;

/// One statement of one fact.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) fact: String,
    /// With its origin. It is unsettled if something stands there that cannot be relied on.
    pub(super) value: Value,
    pub(super) currency: Option<String>,
}

/// What reading any document takes.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) file: &'a FileRef,
    pub(super) dictionary: &'a Dictionary,
    pub(super) slot: &'a Slot,
}

impl Context<'_> {
    /// Unsettled if any term is.
    pub(super) fn sum(&self, formula: String, terms: &[Value]) -> Value {
        let only = terms.first().filter(|_| terms.len() == 1);
        if let Some(term) = terms.iter().find(|term| term.as_unknown().is_some()).or(only) {
            return term.clone();
        }
        let operand =
            |term: &Value| term.to_operand(term.source().and_then(|it| it.cell.clone()).unwrap_or_default());
        let inputs = terms.iter().take(MOST_FINDINGS).map(operand).collect();
        let origin = Computation {
            slot: self.slot.clone(),
            by: READ.into(),
            version: VERSION.into(),
            formula,
            inputs,
        };
        let total = terms.iter().filter_map(Value::as_number).fold(Decimal::ZERO, Decimal::saturating_add);
        Value::from(total).with_origin(Origin::Computed(origin))
    }

    /// The value with its origin kept, and a cause that names its place.
    pub(super) fn doubted(&self, sentence: &Wording, source: &Source) -> Value {
        let values = [
            ("place", self.dictionary.wording.source(source)),
            ("text", cells::excerpt(&source.quote).into()),
        ];
        Value::unknown(UnknownKind::Unsettled, said(sentence, values))
            .with_origin(Origin::Read(source.clone()))
    }
}

pub(super) fn read(rows: &[Row], kind: &Kind, context: Context) -> Vec<Finding> {
    let (names, form) = (kind.labels(), Form { rows, unit: unit_of(rows, context.dictionary), context });
    let mut found: Vec<(usize, &Field, Finding)> = Vec::new();
    for (index, row) in rows.iter().enumerate().take_while(|_| !kind.fields.is_empty()) {
        for label in labelled(row, rows.get(index + 1), &names).into_iter().filter(|label| !label.is_loose) {
            let Some(field) = kind.fields.get(label.meaning) else { continue };
            let is_once = field.adds || !field.under.is_empty();
            if found.len() < MOST_FINDINGS && !(is_once && found.iter().any(|(at, ..)| *at == label.meaning))
            {
                let offers = match context.dictionary.facts.get(&field.fact).map(|fact| fact.shape) {
                    Some(Shape::Names) => {
                        let near = rows.get(index..rows.len().min(index + MOST_ROWS_UNDER));
                        parties::named(&label, near.unwrap_or_default(), &names, context.dictionary)
                    }
                    _ if !field.under.is_empty() => form.under(field, &label, index),
                    shape => Vec::from_iter(first_offer(&label.offers, shape).cloned()),
                };
                let findings = offers.iter().filter_map(|offer| form.finding(field, &label, index, offer));
                found.extend(findings.map(|finding| (label.meaning, field, finding)));
            }
        }
    }
    let prevailing = found.iter().filter(|(_, field, _)| field.prevails);
    let decided: Vec<String> = prevailing.map(|(_, field, _)| field.fact.clone()).collect();
    found.retain(|(_, field, _)| field.prevails || !decided.contains(&field.fact));
    let (terms, mut findings): (Vec<_>, Vec<_>) = found.into_iter().partition(|(_, field, _)| field.adds);
    for same in terms.chunk_by(|(_, one, _), (_, other, _)| one.fact == other.fact) {
        let labels: Vec<&str> =
            same.iter().filter_map(|(_, field, _)| Some(field.labels.first()?.as_str())).collect();
        let values: Vec<Value> = same.iter().map(|(.., finding)| finding.value.clone()).collect();
        let value = context.sum(labels.join(" + "), &values);
        findings
            .extend(same.first().map(|(at, field, first)| (*at, *field, Finding { value, ..first.clone() })));
    }
    findings.into_iter().map(|(.., finding)| finding).collect()
}

/// The facts that a heading gives by standing alone on its line.
pub(super) fn headings(part: Part, kind: &Kind, context: Context) -> Vec<Finding> {
    let finding = |(fact, headings): (&String, &Vec<String>)| {
        let names = Names::new([((), headings)]);
        let longest = headings.iter().map(String::len).max()? + 12;
        let lines = part.pages.iter().flat_map(|page| &page.lines).filter(|line| line.spans.len() == 1);
        let span = lines
            .flat_map(|line| &line.spans)
            .find(|it| it.text.len() <= longest && names.get(&it.text).is_some())?;
        let origin = Origin::Read(Source::new(context.file, &span.place, &span.text));
        Some(Finding {
            fact: fact.clone(),
            value: Value::from(span.text.as_str()).with_origin(origin),
            currency: None,
        })
    };
    kind.lines.iter().filter_map(finding).collect()
}

/// What the lines without figures say of every amount. There may be several powers, and then none holds.
fn unit_of(rows: &[Row], dictionary: &Dictionary) -> Unit {
    let texts = rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell.text)));
    let mut all = Unit::default();
    for (row, text) in texts.filter(|(_, text)| !text.contains(|c: char| c.is_numeric() && c != '0')) {
        let unit = Unit::of(text);
        // A unit beside one amount is that amount's alone.
        let is_general =
            if row.cells.len() == 1 { unit.is_alone() } else { unit.is_alone() && unit.powers.is_empty() };
        if is_general || dictionary.unit_notes.any_in(text) && !unit.powers.is_empty() {
            all.powers.extend(unit.powers);
            all.currency = all.currency.or(unit.currency);
        }
    }
    all.powers.sort_unstable();
    all.powers.dedup();
    all
}

struct Form<'r, 'd> {
    rows: &'r [Row<'d>],
    unit: Unit,
    context: Context<'r>,
}

impl Form<'_, '_> {
    /// None if the field is blank, or the label is a column's heading.
    fn finding(
        &self,
        field: &Field,
        label: &Labelled<usize>,
        index: usize,
        offer: &Offer,
    ) -> Option<Finding> {
        let Context { file, dictionary, .. } = self.context;
        let (fact, row, say) =
            (dictionary.facts.get(&field.fact)?, self.rows.get(index)?, &dictionary.wording);
        let source = Source::new(file, offer.cell.place, offer.cell.text);
        let text = cells::bare(&offer.text).trim_matches(['_', ' ', '；', ';', '。']);
        if text.is_empty() || cells::is_dash(text) {
            return None;
        }
        let is_heading = row.cells.len() > 2
            && offer.cell.place != label.cell.place
            && !row.cells.iter().any(|it| it.has_digit());
        let whole = || label.offers.iter().map(|it| it.text.as_ref()).collect::<Vec<_>>().join(" ");
        let read = match fact.shape {
            Shape::Amount => self.amount(text, label),
            Shape::Period => period(&whole()).ok_or(&say.not_understood),
            Shape::Choice | Shape::Flag if text.contains(BOXES) => {
                value(&ticked(&whole())?, label.label, fact, dictionary).ok_or(&say.not_understood)
            }
            Shape::Names => {
                value(&with_lines(text, offer), label.label, fact, dictionary).ok_or(&say.not_understood)
            }
            _ => value(text, label.label, fact, dictionary).ok_or(&say.not_understood),
        };
        let is_scanned = source.ocr.is_some() && !matches!(fact.shape, Shape::Names | Shape::Period);
        let value = match read {
            Err(sentence) if is_heading && sentence == &say.not_understood => return None,
            Ok(_) if is_scanned && fact.shape == Shape::Text => return None,
            Ok(_) if is_scanned => self.context.doubted(&say.scanned, &source),
            Ok(value) => value.with_origin(Origin::Read(source)),
            Err(sentence) => self.context.doubted(sentence, &source),
        };
        let currency =
            [text, label.label].into_iter().find_map(currency_in).or_else(|| self.unit.currency.clone());
        Some(Finding { fact: field.fact.clone(), value, currency })
    }

    fn under<'r, 'd>(
        &self,
        field: &Field,
        label: &Labelled<'r, 'd, usize>,
        index: usize,
    ) -> Vec<Offer<'r, 'd>> {
        let above = self.rows.get(index.saturating_sub(MOST_ROWS_UNDER)..index).unwrap_or_default();
        let names = Names::new([((), &field.under)]);
        let cells = above.iter().flat_map(|row| &row.cells);
        let headings: Vec<_> = cells.filter(|cell| names.get(cell.text).is_some()).collect();
        let is_under =
            |offer: &&Offer| headings.iter().any(|it| offer.cell.is_under(it) || label.cell.is_under(it));
        let columns = if field.adds { MOST_COLUMNS_ADDED } else { 1 };
        label.offers.iter().filter(is_under).take(columns).cloned().collect()
    }

    fn amount(&self, text: &str, label: &Labelled<usize>) -> Result<Value, &Wording> {
        let dictionary = self.context.dictionary;
        let say = &dictionary.wording;
        if dictionary.is_nothing(text) {
            return Ok(Decimal::ZERO.into());
        }
        // The unit may have a cell of its own, and the amount may be repeated in words.
        let beside =
            label.offers.get(1).map(|it| Unit::of(&it.text)).filter(Unit::is_alone).unwrap_or_default();
        let stated = [Unit::of(label.label).powers, beside.powers, self.unit.powers.clone()]
            .into_iter()
            .find(|it| !it.is_empty());
        let read = |text: &str| {
            let figure = dictionary.before_amounts.strike(text);
            let figure = figure.trim_matches([' ', ':', '：']);
            let grouped = Some(Notation::Point).filter(|_| text.contains(','));
            let amount = cells::amount(figure, None).or_else(|_| cells::amount(figure, grouped));
            let amount = amount.map_err(|_| &say.not_understood)?;
            let is_whole = amount.number.is_zero()
                || amount.number.abs() >= dictionary.whole_from
                || currency_in(text).is_some();
            let power = match (amount.power, stated.as_deref()) {
                (Some(_), _) => 0,
                (None, Some([power])) => *power,
                (None, None) if is_whole => 0,
                _ => return Err(&say.no_unit),
            };
            amount.in_units(power).map_err(|_| &say.not_understood)
        };
        let (outside, inside) = split_brackets(text);
        let repeated = || match (read(&outside), read(&inside)) {
            (Ok(one), Ok(other)) if one != other => Err(&say.not_understood),
            (one, other) => one.or(other),
        };
        read(text).or_else(|cause| if inside.is_empty() { Err(cause) } else { repeated() }).map(Value::from)
    }
}

/// A new line may start another name or go on with the last, so both readings are kept and screened.
fn with_lines(text: &str, offer: &Offer) -> String {
    let mut readings = offer.cell.lines_of(text);
    readings.retain(|line| *line != text && (line.contains(' ') || !line.is_ascii()));
    readings.insert(0, text);
    readings.join("; ")
}

fn first_offer<'l, 'r, 'd>(offers: &'l [Offer<'r, 'd>], shape: Option<Shape>) -> Option<&'l Offer<'r, 'd>> {
    match (shape, offers) {
        // Tax forms repeat the line's number beside its amount, and may give a note's.
        (Some(Shape::Amount), [number, next, ..])
            if is_line_number(&number.text) && cells::is_number(&next.text) =>
        {
            Some(next)
        }
        (Some(Shape::Amount), [first, ..]) if cells::is_number(&first.text) => Some(first),
        _ => offers.first().filter(|first| !first.is_apart),
    }
}

fn is_line_number(text: &str) -> bool {
    text.len() <= 3
        && text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().filter(u8::is_ascii_digit).count() <= 2
}
