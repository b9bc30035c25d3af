//! All that an agent is shown: its step's arguments and what it has learned, as named values and numbered sources.

use countersign_core::model::Picture;
use countersign_core::{Data, Decimal, Language, Source, UnknownKind, Value, numeral};
use indexmap::IndexMap;

use crate::passage::Passage;
use crate::progress::Progress;

/// Enough to judge a ratio by, and far fewer tokens than its 28 digits.
const DIGITS_SHOWN: u32 = 4;
/// How much of one tool's result is shown.
const MAX_RESULT_BYTES: usize = 40_000;

/// The arguments, then a section for each thing learned.
pub(super) struct Brief {
    /// The arguments that a cached agent's items have in common. They come first.
    shared: Section,
    arguments: Section,
    learned: Vec<Section>,
}

#[derive(Default)]
struct Section {
    name: String,
    /// Every single value that is not a source, by its path.
    values: IndexMap<String, Value>,
    /// Texts that were read from a file, by their number.
    sources: IndexMap<usize, Source>,
    /// What stands before some of the sources, such as a paragraph's number. It cannot be quoted.
    labels: IndexMap<usize, String>,
    /// How many sources the sections before it have.
    sources_before: usize,
    /// Passages of knowledge bases, by their number.
    passages: IndexMap<usize, Passage>,
    passages_before: usize,
    pictures: Vec<Picture>,
}

impl Brief {
    pub(super) fn of(progress: &Progress) -> Self {
        Self::sharing(progress, 0)
    }

    pub(super) fn sharing(progress: &Progress, shared_arguments: usize) -> Self {
        let (mut given, mut shared) = (progress.arguments.iter(), Section::default());
        given.by_ref().take(shared_arguments).for_each(|(name, value)| shared.add(name.clone(), value));
        let mut arguments = shared.next("");
        given.for_each(|(name, value)| arguments.add(name.clone(), value));
        let mut brief = Self { shared, arguments, learned: Vec::new() };
        for (name, value) in progress.talk.iter().flat_map(|talk| &talk.learned) {
            let mut section = brief.learned.last().unwrap_or(&brief.arguments).next(name);
            section.add(name.clone(), value);
            brief.learned.push(section);
        }
        brief
    }

    fn newest_first(&self) -> impl Iterator<Item = &Section> {
        self.learned.iter().rev().chain([&self.arguments, &self.shared])
    }

    pub(super) fn value(&self, path: &str) -> Option<&Value> {
        self.newest_first().find_map(|section| section.values.get(path))
    }

    pub(super) fn source(&self, id: &str) -> Option<&Source> {
        let number = number_after('S', id)?;
        self.newest_first().find_map(|section| section.sources.get(&number))
    }

    /// None if the id is not of the form `P3`; an error if it is, but nothing may rest on it.
    pub(super) fn passage(&self, id: &str) -> Option<Result<&Value, String>> {
        let number = number_after('P', id)?;
        let found = self.newest_first().find_map(|section| section.passages.get(&number));
        Some(found.ok_or_else(|| format!("no passage {id} was retrieved")).and_then(Passage::as_support))
    }

    /// One thing that was learned, as text.
    pub(super) fn learned(&self, index: usize) -> String {
        self.learned.get(index).map(|section| section.write(MAX_RESULT_BYTES)).unwrap_or_default()
    }

    /// Only the step's own arguments can be pictures: no tool can put one before the model.
    pub(super) fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.shared.pictures.iter().chain(&self.arguments.pictures)
    }

    pub(super) fn shared(&self) -> String {
        self.shared.write(usize::MAX)
    }

    /// The other arguments in full, and as much of what was learned as fits, favouring the newest.
    pub(super) fn within(&self, mut room_bytes: usize) -> String {
        let mut texts = Vec::new();
        for section in self.learned.iter().rev() {
            texts.push(section.write(room_bytes.min(MAX_RESULT_BYTES)));
            room_bytes = room_bytes.saturating_sub(texts.last().map_or(0, String::len));
        }
        texts.push(self.arguments.write(usize::MAX));
        texts.into_iter().rev().collect()
    }
}

impl Section {
    /// An empty section whose numbers go on from this one's.
    fn next(&self, name: &str) -> Self {
        Self {
            name: name.into(),
            sources_before: self.sources_before + self.sources.len(),
            passages_before: self.passages_before + self.passages.len(),
            ..Self::default()
        }
    }

    fn add(&mut self, path: String, value: &Value) {
        if let Some(passage) = Passage::of(value) {
            self.passages.insert(self.passages_before + self.passages.len() + 1, passage);
            return;
        }
        self.pictures.extend(picture(value));
        if let Some((label, line)) = labelled(value) {
            self.labels.insert(self.sources_before + self.sources.len() + 1, format!("({label}) "));
            return self.add(path, &line);
        }
        match (&value.data, as_source(value)) {
            (Data::Record(fields), _) => {
                fields.keys().for_each(|name| self.add(format!("{path}.{name}"), &value.field(name)));
            }
            (Data::List(items), _) if !items.is_empty() => {
                (1..)
                    .zip(value.items())
                    .for_each(|(position, item)| self.add(format!("{path}.{position}"), &item));
            }
            (_, Some(source)) => {
                self.sources.insert(self.sources_before + self.sources.len() + 1, source.clone());
            }
            _ => drop(self.values.insert(path, value.clone())),
        }
    }

    fn write(&self, room_bytes: usize) -> String {
        let values = self.values.iter().map(|(path, value)| format!("{path} = {}", shown(value)));
        let mut last_heading = String::new();
        let sources = self.sources.iter().flat_map(|(number, source)| {
            let heading = heading(source);
            let is_new = std::mem::replace(&mut last_heading, heading.clone()) != heading;
            let label = self.labels.get(number).map_or("", String::as_str);
            is_new.then_some(heading).into_iter().chain([format!("[S{number}] {label}{}", source.quote)])
        });
        let passages =
            self.passages.iter().map(|(number, passage)| format!("[P{number}] {}", passage.line()));
        let mut text = String::new();
        for line in values.chain(passages).chain(sources) {
            // On one line, a document's or a tool's text cannot pass for a value or a source of its own.
            let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
            let room = room_bytes.saturating_sub(text.len());
            if line.len() >= room {
                text.extend(line.get(..line.floor_char_boundary(room)));
                return format!(
                    "{text} …\n(The rest of {} is left out for room. Its values still stand.)\n",
                    self.name
                );
            }
            text.extend([&line, "\n"]);
        }
        text
    }
}

/// A text beside a quoted figure shares its origin, but is not what the file says.
fn as_source(value: &Value) -> Option<&Source> {
    value.source().filter(|source| value.as_text() == Some(&source.quote))
}

/// The parts of a record that holds just a `label` and a `line` that is a source.
fn labelled(value: &Value) -> Option<(String, Value)> {
    let fields = value.as_record().filter(|fields| fields.len() == 2)?;
    let (label, line) = (fields.get("label")?.to_text()?, value.field("line"));
    as_source(&line).is_some().then_some((label, line))
}

/// A record that holds just a `picture`, which is a file, and a `page` of it.
fn picture(value: &Value) -> Option<Picture> {
    let fields = value.as_record().filter(|fields| fields.len() == 2)?;
    let (file, page) = (fields.get("picture")?.as_file()?, fields.get("page")?.as_number()?);
    Some(Picture { file: file.clone(), page: page.try_into().ok()?, jpeg: Vec::new() })
}

fn number_after(letter: char, id: &str) -> Option<usize> {
    id.trim_matches(['[', ']', ' ']).strip_prefix([letter, letter.to_ascii_lowercase()])?.parse().ok()
}

fn shown(value: &Value) -> String {
    match &value.data {
        Data::Unknown(unknown) if unknown.kind == UnknownKind::Undefined => {
            format!("undefined ({})", unknown.cause.get(Language::En))
        }
        Data::Unknown(_) => "unknown".into(),
        Data::List(_) => "an empty list".into(),
        Data::Number(number) if number.abs() < Decimal::ONE => {
            number.round_sf(DIGITS_SHOWN).unwrap_or(*number).normalize().to_string()
        }
        Data::Number(number) => numeral::round(*number, DIGITS_SHOWN).normalize().to_string(),
        _ => value.to_text().unwrap_or_default(),
    }
}

fn heading(source: &Source) -> String {
    let sheet = source.cell.as_ref().and_then(|cell| cell.rsplit_once('!'));
    match (source.page, sheet) {
        (Some(page), _) => format!("# {}, page {page}", source.file),
        (None, Some((sheet, _))) => format!("# {}, sheet {sheet}", source.file),
        (None, None) => format!("# {}", source.file),
    }
}
