//! What a screening established, as values and in words.

use countersign_core::{Date, Decimal, Language, Origin, Source, Type, Value, Wording};

use super::shelf::Loaded;
use super::{Basis, Format, List, Match};

/// A reason names this many matches, and an output holds ten times as many.
const MOST_NAMED: usize = 5;
const MOST_DETAILS: usize = 8;

/// What is asked of a list's date.
#[derive(Clone, Copy)]
pub(crate) struct Currency {
    pub today: Date,
    /// For the lists that state none.
    pub given: Option<Date>,
    pub max_age_days: Decimal,
}

impl Currency {
    fn age(self, list: &List) -> Option<(Date, Decimal)> {
        let date = list.date.or(self.given)?;
        Some((date, (self.today - date).get_days().into()))
    }

    /// Why it cannot be relied on, if it cannot.
    fn doubt(self, list: &List) -> Option<Wording> {
        let (name, most) = (&list.file.name, self.max_age_days);
        let (en, zh) = match self.age(list) {
            _ if list.entries.is_empty() => (format!("{name} is empty"), format!("{name} 没有条目")),
            None => (
                format!("{name} states no date: put one in its file's name, or give `lists_date`"),
                format!("{name} 未注明日期：请在文件名中写明，或填写 `lists_date`"),
            ),
            Some((date, age)) if age > most => (
                format!("{name} is stale: it is of {date}, and more than {most} days old"),
                format!("{name} 已过期：其日期为 {date}，已超过 {most} 天"),
            ),
            // A list that is read again may be newer than the screening that it renews.
            Some((date, age)) if -age > most => {
                (format!("{name} is dated {date}, in the future"), format!("{name} 的日期 {date} 晚于今天"))
            }
            Some(_) => return None,
        };
        Some(Wording::new(en, zh))
    }

    /// All the reasons why finding nothing would prove nothing.
    pub(crate) fn doubts(self, loaded: &Loaded) -> Vec<Wording> {
        let of_lists = loaded.watchlist.lists().iter().filter_map(|list| self.doubt(list));
        loaded.flaws().into_iter().chain(of_lists).collect()
    }

    pub(crate) fn describe(self, list: &List) -> Value {
        let (date, age) = self.age(list).unzip();
        let files = [&list.file].into_iter().chain(&list.companions).map(|file| file.name.as_str().into());
        Value::record([
            ("name", list.file.name.as_str().into()),
            ("format", list.format.name().into()),
            ("files", Value::list(files)),
            ("version", list.version().into()),
            ("digest", list.digest().to_string().into()),
            ("date", date.map_or_else(|| Value::missing("date"), Value::from)),
            ("is_date_given", (list.date.is_none() && date.is_some()).into()),
            ("age_days", age.map_or_else(|| Value::missing("date"), |age| age.max(Decimal::ZERO).into())),
            ("entries", list.entries.len().into()),
        ])
    }
}

pub(crate) fn list_type() -> Type {
    Type::record([
        ("name", Type::Text),
        ("format", Type::label(Format::ALL.map(Format::name))),
        ("files", Type::list(Type::Text)),
        ("version", Type::Text),
        ("digest", Type::Text),
        ("date", Type::Date),
        ("is_date_given", Type::Boolean),
        ("age_days", Type::Number),
        ("entries", Type::Number),
    ])
}

pub(super) fn match_type() -> Type {
    let texts = ["list", "id", "name", "matched", "details"].map(|name| (name, Type::Text));
    let others = [("basis", Type::label(Basis::ALL.map(Basis::name))), ("score", Type::Number)];
    Type::record(texts.into_iter().chain(others))
}

pub(super) fn describe(matches: &[Match]) -> Value {
    Value::list(matches.iter().take(MOST_NAMED * 10).map(|Match { list, entry, matched, basis, score }| {
        let details: Vec<&str> = entry.details.iter().take(MOST_DETAILS).map(String::as_str).collect();
        let source = Source::new(&list.file, &entry.place, entry.quote.as_deref().unwrap_or(entry.name()));
        Value::record([
            ("list", list.file.name.as_str().into()),
            ("id", entry.id.as_str().into()),
            ("name", Value::from(entry.name()).with_origin(Origin::Read(source))),
            ("matched", (*matched).into()),
            ("details", details.join("; ").into()),
            ("basis", basis.name().into()),
            ("score", score.number().into()),
        ])
    }))
}

/// The best matches, for a person who must tell them from namesakes.
pub(crate) fn in_words(matches: &[Match]) -> Wording {
    let one = |Match { list, entry, matched, basis, score }: &Match| {
        let (list, id, name) = (&list.file.name, &entry.id, entry.name());
        let (en, zh) = match basis {
            Basis::Identifier => (format!("identifier {matched}"), format!("证件号码 {matched} 相同")),
            _ if *matched == name => (format!("score {score}"), format!("相似度 {score}")),
            _ => (format!("alias {matched}, score {score}"), format!("别名 {matched}，相似度 {score}")),
        };
        Wording::new(
            format!("{name} ({list}, entry {id}, {en})"),
            format!("{name}（{list} 第 {id} 条，{zh}）"),
        )
    };
    let more = matches.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
    let more = more.map(|more| Wording::new(format!("and {more} more"), format!("另有 {more} 条")));
    joined(&matches.iter().take(MOST_NAMED).map(one).chain(more).collect::<Vec<_>>())
}

pub(crate) fn joined(parts: &[Wording]) -> Wording {
    Wording::each(|language| {
        let parts: Vec<&str> = parts.iter().map(|part| part.get(language)).collect();
        parts.join(if language == Language::Zh { "；" } else { "; " })
    })
}
