//! Whole dates whose order of day and month is beyond doubt. `03/04/2027` is not read.

use std::sync::LazyLock;

use countersign_core::{Date, numeral};
use regex::{Captures, Regex};

use super::{Measure, Quantity, regex};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Every form has three groups. These are the places of its year, month and day among them.
const ORDERS: [[usize; 3]; 4] = [[0, 1, 2], [0, 1, 2], [2, 0, 1], [2, 1, 0]];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (edge, part, year) =
        (r"(?-u:\b)", "([0-9]{1,2}|[一二三四五六七八九十]{1,3})", "((?:19|20|21)[0-9]{2})");
    let month = "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?\
                 |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?";
    let (day, pad) = ("([0-9]{1,2})(?:st|nd|rd|th)?", r"[ _\[\]【】]{0,6}");
    let forms = [
        format!("([0-9]{{4}}|[〇○零一二三四五六七八九]{{4}}){pad}年{pad}{part}{pad}月{pad}{part}{pad}[日号]"),
        format!("{edge}{year}[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){edge}"),
        format!("{edge}{month} +{day}(?:, *| +){year}{edge}"),
        format!("{edge}{day} +(?:day +)?(?:of +)?{month},? +{year}{edge}"),
    ];
    regex(&forms.join("|"))
});

/// `text` is in lower case and half width.
pub(super) fn read(text: &str) -> impl Iterator<Item = Quantity> {
    DATE.captures_iter(text).filter_map(|found| {
        let measure = date(&found).map_or(Measure::NoSuchDate, Measure::Date);
        Some(Quantity { range: found.get(0)?.range(), measure, in_words: None, is_spelled: false })
    })
}

fn date(found: &Captures) -> Option<Date> {
    let (first, order) = (1..).step_by(3).zip(ORDERS).find(|(first, _)| found.get(*first).is_some())?;
    let [year, month, day] = order.map(|place| {
        let part = found.get(first + place)?.as_str();
        let named = || (1..).zip(MONTHS).find(|(_, name)| part.starts_with(name)).map(|(month, _)| month);
        part.parse::<u64>().ok().or_else(|| numeral::parse_chinese(part)).or_else(named)
    });
    Date::new(year?.try_into().ok()?, month?.try_into().ok()?, day?.try_into().ok()?).ok()
}
