//! The sentences of reasons, notes and questions.

use countersign_core::located::Place;
use countersign_core::{Decimal, FileRef, Source, Wording, numeral};
use serde::Deserialize;

use crate::statements::fill;

macro_rules! sentences {
    ($($name:ident),* $(,)?) => {
        /// The dictionary's `wording`.
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Sentences { $(pub(crate) $name: Wording),* }
    };
}

sentences! {
    list_separator, sentence_separator, on_page, in_cell, in_paragraph,

    unreadable, duplicate, unrecognised, sheets_unrecognised, nothing_read, too_long, other_party,
    read_title, all_read, hidden_title, hidden_found, identity_title, one_company, several_companies, other_company,

    bank_title, bank_basis, reconciled, more_faults, no_rows, too_many, no_dates, date_order, unreadable_date, unreadable_amount,
    balance_breaks, total_differs, count_differs, pages_absent, pages_unread, days_absent, months_empty, untested,

    not_understood, no_unit, scanned, other_currency, empty_schedule, blank_amount, schedule_total, stated, disagree,
    ask_fact, ask_borrower, ask_date_order, overridden, facts_title, facts_agree, not_in_file,

    complete_title, complete, lacking, few_years, no_interim, few_bank_months, no_full_year, no_bank, not_reconciled,
    no_like_period, no_revenue,
}

impl Sentences {
    pub(crate) fn place(&self, file: &FileRef, place: &Place) -> Wording {
        self.source(&Source::new(file, place, ""))
    }

    pub(crate) fn source(&self, source: &Source) -> Wording {
        let (sentence, at) = match (source.page, &source.cell, source.paragraph.or(source.line)) {
            (Some(page), ..) => (&self.on_page, page.to_string()),
            (_, Some(cell), _) => (&self.in_cell, cell.clone()),
            (.., paragraph) => (&self.in_paragraph, paragraph.unwrap_or(1).to_string()),
        };
        said(sentence, [("file", source.file.as_str().into()), ("at", at.into())])
    }
}

pub(crate) fn said<const N: usize>(sentence: &Wording, values: [(&str, Wording); N]) -> Wording {
    fill(sentence, &values.each_ref().map(|(name, value)| (*name, value)))
}

pub(crate) fn amount(value: Decimal) -> Wording {
    numeral::format(value, (value.normalize().scale() == 1).then_some(2)).into()
}
