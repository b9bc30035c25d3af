//! The facts that a table adds up to: debts, guarantees and owners.

use countersign_core::located::Document;
use countersign_core::{Decimal, UnknownKind, Value, Wording};
use countersign_documents::cells::Unit;
use countersign_documents::{Column, Content, Conventions, RecordRow, Records};

use super::dictionary::{Kind, Shape, Total, is_among};
use super::form::{Context, Finding};
use super::paper::Mentions;
use super::say::{amount, said};

/// The columns that the code itself goes by.
const CURRENCY: &str = Column::CURRENCY;
const IDENTIFIER: &str = "identifier";

/// The error says why its table cannot be read.
pub(super) fn read(document: &Document, kind: &Kind, context: Context) -> Result<Vec<Finding>, Wording> {
    let read = Records::read(context.file, document, &kind.columns(), Conventions::default());
    let mut records = read.map_err(|error| error.wording())?;
    let is_nothing = |text: &str| context.dictionary.is_nothing(text);
    let mut spans = document.pages.iter().flat_map(|page| &page.lines).flat_map(|line| &line.spans);
    records.rows.retain(|row| !row.values.values().all(|value| says(value).is_some_and(is_nothing)));
    // A row of totals that is counted as a debt doubles the sum, so whatever may be one is taken for one.
    let columns = kind.columns();
    let naming: Vec<_> = columns.iter().filter(|it| it.required && it.content == Content::Text).collect();
    let has_amounts = columns.iter().any(|it| it.content == Content::Amount);
    let (totals, legal) = (&context.dictionary.totals, &context.dictionary.legal_forms);
    let words = Mentions::try_from(totals.clone()).unwrap_or_default();
    // 短期借款小计 and "Total outstanding", but not "Total Leasing LLC".
    let speaks_of_total = |text: &str| {
        let is_last = words.all_in(text).any(|it| it.end() == text.trim_end().len());
        is_among(text, totals) || has_amounts && (is_last || words.any_in(text) && !legal.is_company(text))
    };
    let is_total = |row: &RecordRow| match naming.first().and_then(|column| row.values.get(&column.name)) {
        Some(name) => says(name).is_some_and(speaks_of_total),
        // A lender's cell may be merged over several loans, each of which says what it is.
        None => {
            let others =
                columns.iter().filter(|it| has_amounts && it.content == Content::Text && it.name != CURRENCY);
            others.filter_map(|column| says(row.values.get(&column.name)?)).all(speaks_of_total)
        }
    };
    records.totals.extend(records.rows.extract_if(.., |row| is_total(row)));
    let is_blank = records.rows.is_empty() && !spans.any(|span| is_nothing(&span.text));
    let schedule = Schedule { records, context };
    let finding = |(fact, total): (&String, &Total)| {
        let value = match context.dictionary.facts.get(fact)?.shape {
            _ if is_blank => schedule.unsettled(&context.dictionary.wording.empty_schedule, []),
            Shape::Names => schedule.names(total),
            _ => schedule.sum(total)?,
        };
        Some(Finding { fact: fact.clone(), value, currency: schedule.currency(total) })
    };
    Ok(kind.totals.iter().filter_map(finding).collect())
}

fn says(value: &Value) -> Option<&str> {
    value.source().map(|source| source.quote.as_str())
}

struct Schedule<'a> {
    records: Records,
    context: Context<'a>,
}

impl Schedule<'_> {
    /// Each with any identifier after it, in brackets, as a person would type it.
    fn names(&self, total: &Total) -> Value {
        let name = |row: &RecordRow| {
            let name = row.values.get(&total.of)?;
            let Some((text, identifier)) =
                name.as_text().zip(row.values.get(IDENTIFIER).and_then(Value::as_text))
            else {
                return Some(name.clone());
            };
            Some(Value { origin: name.origin.clone(), ..format!("{text} ({identifier})").into() })
        };
        Value::list(self.records.rows.iter().filter_map(name))
    }

    /// None if the column that chooses the rows is absent or has gaps.
    fn sum(&self, total: &Total) -> Option<Value> {
        let Context { dictionary, .. } = self.context;
        let say = &dictionary.wording;
        let term = |row: &RecordRow| match row.values.get(&total.of) {
            Some(value) => value
                .source()
                .filter(|it| it.ocr.is_some())
                .map_or(value.clone(), |it| self.context.doubted(&say.scanned, it)),
            None => self.unsettled(&say.blank_amount, [("row", row.number.to_string().into())]),
        };
        let formula = format!("SUM({})", total.of);
        let terms: Vec<Value> = self.records.rows.iter().map(term).collect();
        let whole = self.context.sum(formula.clone(), &terms);
        if let Some(doubt) = self.doubt(total, &whole, &terms) {
            return Some(doubt);
        }
        let Some(among) = &total.among else { return Some(whole) };
        let is_chosen = |row: &RecordRow| Some(total.mentions.any_in(row.values.get(among)?.as_text()?));
        let chosen: Vec<bool> = self.records.rows.iter().map(is_chosen).collect::<Option<_>>()?;
        let terms: Vec<Value> =
            terms.into_iter().zip(chosen).filter_map(|(term, is_chosen)| is_chosen.then_some(term)).collect();
        // None of the known words may mean only that the table uses others.
        (!terms.is_empty() || self.records.rows.is_empty()).then(|| self.context.sum(formula, &terms))
    }

    fn doubt(&self, total: &Total, whole: &Value, terms: &[Value]) -> Option<Value> {
        let Context { dictionary, .. } = self.context;
        let (say, sum) = (&dictionary.wording, whole.as_number()?);
        let first = terms.first()?.source()?;
        let has_unit = |term: &Value| {
            says(term).is_some_and(|it| it.contains(|c: char| c.is_alphabetic() || "$¥￥€£".contains(c)))
        };
        let is_stated = self.records.power(&total.of).is_some() || terms.iter().all(has_unit);
        if !is_stated && !sum.is_zero() && sum.abs() < dictionary.whole_from {
            return Some(self.context.doubted(&say.no_unit, first));
        }
        let mut currencies = self.currencies();
        if currencies.next().is_some_and(|first| currencies.any(|other| other != first)) {
            return Some(
                self.context
                    .doubted(&say.not_understood, self.records.rows.first()?.values.get(CURRENCY)?.source()?),
            );
        }
        // The grand total is the largest. Without one, the subtotals add up to the whole.
        let stated: Vec<Decimal> =
            self.records.totals.iter().filter_map(|row| row.values.get(&total.of)?.as_number()).collect();
        let slack = self
            .records
            .scale(&total.of)
            .saturating_mul(Decimal::new(5, 3))
            .saturating_mul((terms.len() + 1).into());
        let all = stated.iter().copied().fold(Decimal::ZERO, Decimal::saturating_add);
        let largest = *stated.iter().max()?;
        let is_sum = |amount: Decimal| amount.saturating_sub(sum).abs() <= slack;
        let agrees = is_sum(all) || is_sum(largest);
        (!agrees)
            .then(|| self.unsettled(&say.schedule_total, [("sum", amount(sum)), ("total", amount(largest))]))
    }

    fn currencies(&self) -> impl Iterator<Item = String> {
        let named = self.records.rows.iter().filter_map(|row| row.values.get(CURRENCY)?.as_text());
        named.map(|text| Unit::of(text).currency.unwrap_or_else(|| text.into()))
    }

    fn currency(&self, total: &Total) -> Option<String> {
        self.currencies().next().or_else(|| self.records.currency(&total.of).map(Into::into))
    }

    fn unsettled<const N: usize>(&self, sentence: &Wording, values: [(&str, Wording); N]) -> Value {
        let cause = said(&said(sentence, values), [("file", self.context.file.name.as_str().into())]);
        Value::unknown(UnknownKind::Unsettled, cause)
    }
}
