//! A workbook's values as text.

use calamine::{Data, ExcelDateTime};

pub(super) fn text(value: Data) -> String {
    match value {
        Data::Empty => String::new(),
        Data::String(text) | Data::DurationIso(text) => text,
        Data::DateTimeIso(text) => text.trim_end_matches("T00:00:00").to_owned(),
        Data::Int(number) => number.to_string(),
        Data::Float(number) => decimal(number),
        Data::Bool(truth) => if truth { "TRUE" } else { "FALSE" }.to_owned(),
        Data::DateTime(moment) => date(moment),
        Data::Error(error) => error.to_string(),
    }
}

/// A spreadsheet shows fifteen significant digits; what lies beyond is the noise of binary arithmetic.
fn decimal(number: f64) -> String {
    match format!("{number:.14e}").parse::<f64>() {
        // Written in full, the digits that were lost would read as zeros.
        Ok(shown) if shown.is_finite() && shown.abs() >= 1e15 => format!("{shown:E}").replace('E', "E+"),
        // Adding zero turns a negative zero into a plain one.
        Ok(shown) if shown.is_finite() => (shown + 0.0).to_string(),
        _ => "#NUM!".to_owned(),
    }
}

fn date(moment: ExcelDateTime) -> String {
    /// The day after 31 December 9999, the last that a spreadsheet shows as a date.
    const END: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..END).contains(&days) {
        return decimal(days);
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
    }
}
