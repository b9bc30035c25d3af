//! The figures and their review, as the values that the pack's steps and reports read.

use countersign_core::{Computation, Decimal, Language, Operand, Origin, Record, Value, Wording};
use countersign_warehouse::{Row, RowPlace};

use super::adjustments::Entry;
use super::definitions::{Line, Otherwise};
use super::figures::{Basis, Figure, Figures, Listing};
use super::plan::{Sheet, key};
use super::review::{Anomaly, Movement, Review};

/// A model is asked to draft explanations for no more anomalies than this.
const MOST_DRAFTS: usize = 20;

pub(super) struct Output<'a> {
    pub basis: Basis<'a>,
    pub figures: &'a Figures,
    pub review: &'a Review,
}

impl Output<'_> {
    pub(super) fn record(&self) -> Record {
        let Self { basis: Basis { plan, adjustments, .. }, figures, review } = self;
        let shown = || {
            figures
                .cells
                .iter()
                .filter(|(key, _)| plan.cells.get(*key).is_some_and(|it| plan.sheets.contains_key(it.form)))
        };
        let unsettled =
            shown().filter_map(|(key, figure)| Some((key, figure.value.as_unknown()?.cause.clone().into())));
        let anomalies = |kinds: &'static [Otherwise]| {
            review.anomalies.iter().filter(move |it| kinds.contains(&it.otherwise))
        };
        let fields = [
            ("exact", Value::record(figures.cells.iter().map(|(key, figure)| (key, figure.value.clone())))),
            ("cells", Value::record(shown().map(|(key, figure)| (key, self.filed(key, figure))))),
            ("unsettled", Value::record(unsettled)),
            ("grounds", figures.grounds.clone().into()),
            ("forms", Value::list(plan.sheets.values().filter_map(|sheet| self.form(sheet)))),
            ("name", figures.filer.as_deref().map_or_else(|| Value::missing("name"), Value::from)),
            (
                "adjustments",
                Value::list(adjustments.entries.iter().map(|(id, entry)| self.adjustment(id, entry))),
            ),
            ("anomalies", Value::list(anomalies(&[Otherwise::Block, Otherwise::Explain]).map(anomaly))),
            ("alerts", Value::list(anomalies(&[Otherwise::Alert]).map(anomaly))),
            (
                "to_explain",
                Value::list(anomalies(&[Otherwise::Explain]).take(MOST_DRAFTS).map(|it| self.facts(it))),
            ),
            ("movements", Value::list(review.movements.iter().map(movement))),
            (
                "listing",
                figures.listing.as_ref().map_or_else(|| Value::missing("rows"), |it| self.listing(it)),
            ),
            ("quality", figures.report.to_value()),
        ];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// The one place where a figure is rounded for filing.
    fn filed(&self, key: &str, Figure { value, .. }: &Figure) -> Value {
        let rounded =
            value.as_number().map_or_else(|| value.clone(), |exact| self.basis.rounded(key, exact).into());
        let unit = &self.basis.plan.definitions.unit;
        let (decimals, rounding) = (self.basis.decimals(key), unit.rounding.name());
        rounded.with_origin(Origin::Computed(Computation {
            slot: self.basis.slot.clone(),
            by: "rounding".into(),
            version: self.basis.plan.setting.edition.clone().unwrap_or_default(),
            formula: format!("{decimals} decimals, {}", rounding.get(Language::En)),
            inputs: vec![Operand { source: None, ..value.to_operand(key) }],
        }))
    }

    fn form(&self, Sheet { name, columns, rows }: &Sheet) -> Option<Value> {
        let plan = self.basis.plan;
        let form = plan.definitions.forms.get(*name)?;
        let title = |line: Option<&Line>, otherwise: &str| {
            line.and_then(|it| it.title.clone()).unwrap_or_else(|| otherwise.into())
        };
        let column = |code: &&str| {
            Value::record([("code", (*code).into()), ("title", title(form.columns.get(*code), "").into())])
        };
        let row = |code: &&str| {
            let across = columns.iter().copied().map(Some).chain(columns.is_empty().then_some(None));
            let keys = across.map(|column| key(name, code, column));
            let keys =
                keys.map(|key| if plan.cells.contains_key(&key) { key.into() } else { Value::from("") });
            let caption = self.figures.captions.get(&key(name, code, None)).map_or("", String::as_str);
            Value::record([
                ("code", (*code).into()),
                ("title", title(form.rows.get(*code), caption).into()),
                ("cells", Value::list(keys)),
            ])
        };
        Some(Value::record([
            ("name", (*name).into()),
            ("title", form.title.clone().into()),
            ("columns", Value::list(columns.iter().map(column))),
            ("rows", Value::list(rows.iter().map(row))),
        ]))
    }

    fn listing(&self, Listing { rows, more_rows, more_amount }: &Listing) -> Value {
        let listed = |(it, is_certain): &(Row, bool)| {
            Value::record(row(it).chain([("is_certain", (*is_certain).into())]))
        };
        Value::record([
            ("cell", self.basis.listed.unwrap_or_default().into()),
            ("rows", Value::list(rows.iter().map(listed))),
            ("more_rows", (*more_rows).into()),
            ("more_amount", (*more_amount).into()),
        ])
    }

    fn adjustment(&self, id: &str, Entry { reason, evidence, lines }: &Entry) -> Value {
        let line = |(key, amount): (&String, &Value)| {
            let before =
                self.figures.cells.get(key).map_or_else(|| Value::missing(key), |it| it.unadjusted.bare());
            let after = self.figures.value(key).bare();
            Value::record([
                ("cell", key.as_str().into()),
                ("amount", amount.clone()),
                ("before", before),
                ("after", after),
            ])
        };
        Value::record([
            ("id", id.into()),
            ("reason", reason.clone()),
            ("evidence", evidence.clone()),
            ("lines", Value::list(lines.iter().map(line))),
        ])
    }

    /// All that a model is shown of an anomaly: figures in the return's unit, and nothing from a row but its amount.
    fn facts(
        &self,
        Anomaly { check, title, figures: [first, second], is_movement, largest, .. }: &Anomaly,
    ) -> Value {
        let known = |figure: Option<Decimal>| figure.map_or_else(|| Value::missing("figure"), Value::from);
        let difference = first.checked_sub(*second);
        let [first_name, second_name] = if *is_movement { ["now", "before"] } else { ["left", "right"] };
        Value::record([
            ("check", check.as_str().into()),
            ("title", title.get(self.basis.plan.definitions.language).into()),
            (first_name, (*first).into()),
            (second_name, (*second).into()),
            ("difference", known(difference)),
            ("share", known(difference.and_then(|difference| difference.checked_div(second.abs())))),
            (
                "largest_row",
                known(largest.first().and_then(|row| self.basis.plan.definitions.unit.of(row.amount))),
            ),
        ])
    }
}

fn anomaly(Anomaly { check, otherwise, title, detail, largest, fix, .. }: &Anomaly) -> Value {
    let words = |wording: &Wording| Value::from(wording.clone());
    Value::record([
        ("check", check.as_str().into()),
        ("can_be_explained", (*otherwise == Otherwise::Explain).into()),
        ("title", words(title)),
        ("detail", words(detail)),
        ("fix", words(fix)),
        ("rows", Value::list(largest.iter().map(row).map(Value::record))),
    ])
}

fn row(Row { place, amount, key }: &Row) -> impl Iterator<Item = (&'static str, Value)> {
    let file = place.as_ref().map(|RowPlace { file, sheet, .. }| {
        sheet.as_ref().map_or_else(|| file.name.clone(), |sheet| format!("{}!{sheet}", file.name))
    });
    let file = file.map_or_else(|| Value::missing("file"), Value::from);
    let number = place.as_ref().map_or_else(|| Value::missing("row"), |place| place.row.into());
    [("key", key.as_str().into()), ("amount", amount.normalize().into()), ("file", file), ("row", number)]
        .into_iter()
}

fn movement(movement @ Movement { key, before, now, change, check }: &Movement) -> Value {
    Value::record([
        ("cell", key.as_str().into()),
        ("before", (*before).into()),
        ("now", (*now).into()),
        ("change", (*change).into()),
        ("share", movement.share().map_or_else(|| Value::missing("share"), |share| share.round_dp(6).into())),
        ("check", check.as_deref().unwrap_or_default().into()),
    ])
}
