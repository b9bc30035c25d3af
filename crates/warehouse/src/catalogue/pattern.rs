//! The names by which a table knows its files.

use countersign_core::Date;
use regex::Regex;

const DATES: [(&str, &str, &str); 3] = [
    ("{YYYYMMDD}", r"(\d{8})", "%Y%m%d"),
    ("{MMDDYYYY}", r"(\d{8})", "%m%d%Y"),
    ("{YYYY-MM-DD}", r"(\d{4}-\d{2}-\d{2})", "%Y-%m-%d"),
];

#[derive(Debug)]
pub(crate) struct Pattern {
    pub written: String,
    regex: Regex,
    date_format: Option<&'static str>,
    /// How many characters it spells out. The table that spells out more of a name gets the file.
    weight: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub weight: usize,
    /// The date in the name.
    pub date: Option<Date>,
}

impl Pattern {
    pub(super) fn new(written: &str) -> Result<Self, regex::Error> {
        Self::with_ending(written, "")
    }

    /// The name alone, or before anything but a letter.
    pub(super) fn of_table(name: &str) -> Result<Self, regex::Error> {
        Self::with_ending(name, r"(?:\P{L}.*)?")
    }

    fn with_ending(written: &str, ending: &str) -> Result<Self, regex::Error> {
        let date = DATES.iter().find(|(blank, ..)| written.contains(blank));
        // Copying and downloading turn spaces into underscores, and back.
        let spelt = |part: &str| part.split([' ', '_']).map(regex::escape).collect::<Vec<_>>().join("[ _-]");
        let mut source = written.split('*').map(spelt).collect::<Vec<_>>().join(".*");
        if let Some((blank, digits, _)) = date {
            source = source.replacen(&regex::escape(blank), digits, 1);
        }
        Ok(Self {
            written: written.into(),
            regex: Regex::new(&format!("(?i)^{source}{ending}$"))?,
            date_format: date.map(|(.., format)| *format),
            weight: written.chars().filter(|c| *c != '*').count(),
        })
    }

    pub(crate) fn is_dated(&self) -> bool {
        self.date_format.is_some()
    }

    pub(crate) fn fit(&self, name: &str) -> Option<Fit> {
        let found = self.regex.captures(name.trim())?;
        let date = match self.date_format {
            Some(format) => Some(Date::strptime(format, found.get(1)?.as_str()).ok()?),
            None => None,
        };
        Some(Fit { weight: self.weight, date })
    }
}
