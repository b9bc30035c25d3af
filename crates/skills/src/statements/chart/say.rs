//! The sentences of reasons, titles and questions.

use countersign_core::Wording;
use serde::Deserialize;

macro_rules! sentences {
    ($($name:ident),* $(,)?) => {
        /// The chart's `wording`.
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Sentences { $(pub(crate) $name: Wording),* }
    };
}

sentences! {
    balance_sheet, income, cash_flow, current, prior, list_separator, sentence_separator,

    confirmed, confirmed_untested, confirmed_computed, confirmed_pick, confirmed_scan, entered,
    not_printed, no_statement, no_column, unread_pages, not_found, unreadable,
    no_unit, no_period, not_to_date, no_scope, parent_only, other_currency, other_company,
    rivals, unsupported, unproved_scan, unfound_scan, transcribed, unclear_line, unclear_sign, unclear_parts, failed_tie,

    tie_basis, figure_title, sum_title, balance_title, sides_title, part_title, opening_title, comparative_title,
    dated_title,
    agrees, differs, as_printed, not_summed, not_testable, overridden,

    ask_unit, ask_period_end, ask_figures, ask_tie,
}

/// Puts values in the place of `{name}`, once, so that a value with braces in it stays text.
pub(crate) fn fill(sentence: &Wording, values: &[(&str, &Wording)]) -> Wording {
    Wording::each(|language| {
        let mut pieces = sentence.get(language).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('}').and_then(|(name, rest)| {
                values.iter().find(|(known, _)| *known == name).map(|(_, value)| [value.get(language), rest])
            });
            text.extend(named.unwrap_or(["{", piece]));
        }
        text
    })
}

pub(crate) fn join(items: &[Wording], separator: &Wording) -> Wording {
    Wording::each(|language| {
        items.iter().map(|item| item.get(language)).collect::<Vec<_>>().join(separator.get(language))
    })
}
