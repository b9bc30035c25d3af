//! Reads a return's texts in order. Each adds to those before it.

use countersign_core::{Language, Value, Wording};
use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, File, Keys, Node};

use super::{Definitions, Facts, Filer, Question, Rounding, Text, Tier, Unit, When, explain};

const KEYS: [&str; 13] = [
    "title",
    "language",
    "unit",
    "editions",
    "questions",
    "forms",
    "facts",
    "relations",
    "ties",
    "movements",
    "cases",
    "filer",
    "catalogue",
];
pub(super) const WHEN: [&str; 4] = ["edition", "from", "until", "choice"];
const CATALOGUE: &str = "catalogue";
pub(super) const MAX_DECIMALS: u32 = 12;

pub(super) struct Reader<'a> {
    pub file: &'a File,
    /// The position of the text that is being read, and that text.
    pub index: usize,
    pub text: &'a Text,
    pub read: &'a mut Definitions,
}

impl Definitions {
    pub(in crate::returns) fn read(texts: Vec<Text>) -> Result<Self, String> {
        let mut read = Self { texts: texts.clone(), ..Self::default() };
        let file = read.file();
        let mut roots = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            roots.extend(file.parse_part(index).map(|root| (index, text, root)));
        }
        let mut sections = Vec::new();
        for (index, text, root) in &roots {
            let mut reader = Reader { file: &file, index: *index, text, read: &mut read };
            if text.is_catalogue() {
                reader.catalogue(root);
            } else if let Some(keys) = file.keys(root, &KEYS) {
                reader.heading(&keys);
                sections.push((*index, *text, keys));
            }
        }
        // Editions and questions can be named from any text, so all of them are read first.
        for pass in [Reader::questions, Reader::body] {
            for (index, text, keys) in &sections {
                pass(&mut Reader { file: &file, index: *index, text, read: &mut read }, keys);
            }
        }
        let lacking = ["unit", "editions", "forms"]
            .into_iter()
            .find(|key| sections.iter().all(|(.., keys)| keys.get(key).is_none()));
        drop(sections);
        match lacking {
            _ if file.has_faults() => Err(explain(file)),
            Some(key) => Err(format!("none of the return's files has `{key}`")),
            None => Ok(read),
        }
    }
}

impl Text {
    fn is_catalogue(&self) -> bool {
        self.stem().to_lowercase().starts_with(CATALOGUE)
    }

    pub(super) fn stem(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

impl Reader<'_> {
    fn heading(&mut self, keys: &Keys) {
        let file = self.file;
        if let Some(title) = self.wording(keys, "title") {
            self.read.title = title;
        }
        let languages = Language::ALL.map(|language| (language.code(), language));
        if let Some(language) = keys.get("language").and_then(|it| file.choice(it, "language", &languages)) {
            self.read.language = language;
        }
        if let Some(unit) = keys.get("unit").and_then(|unit| self.unit(unit)) {
            self.read.unit = unit;
        }
        for Entry { name, value, .. } in self.entries(keys, "editions") {
            let when = file.keys(value, &["from", "until", "source"]).map(|keys| self.when(&keys));
            self.read.editions.insert(name.clone(), when.unwrap_or_default());
        }
        if let Some(catalogue) = keys.get(CATALOGUE) {
            self.catalogue(catalogue);
        }
    }

    fn questions(reader: &mut Reader<'_>, keys: &Keys) {
        for Entry { name, value, .. } in reader.entries(keys, "questions") {
            let question = reader.question(value);
            reader.read.questions.extend(question.map(|question| (name.clone(), question)));
        }
    }

    fn body(reader: &mut Reader<'_>, keys: &Keys) {
        for form in reader.entries(keys, "forms") {
            reader.form(form);
        }
        for Entry { name, value, .. } in reader.entries(keys, "facts") {
            let facts = reader.facts(value);
            reader.read.facts.extend(facts.map(|facts| (name.clone(), facts)));
        }
        if let Some(filer) = keys.get("filer") {
            reader.read.filer = reader.filer(filer);
        }
        reader.controls(keys);
    }

    fn unit(&self, node: &Node) -> Option<Unit> {
        let file = self.file;
        let keys = file.keys(node, &["name", "size", "base", "decimals", "rounding"])?;
        let name = file.wording(keys.require("name")?)?;
        let size = keys.require("size")?;
        let power = (0..=9).find(|power| size.as_text() == Some(&10_u32.pow(*power).to_string()));
        Some(Unit {
            base: self.wording(&keys, "base").unwrap_or_else(|| name.clone()),
            name,
            power: file.accept(
                power.ok_or_else(|| Problem::new(&size.span, "`size` must be 1, 10, 100 or so on")),
            )?,
            decimals: file.whole_number(keys.require("decimals")?, 0..=MAX_DECIMALS)?,
            rounding: file.choice(keys.require("rounding")?, "rounding", &Rounding::ALL)?,
        })
    }

    fn question(&self, node: &Node) -> Option<Question> {
        let file = self.file;
        let keys = file.keys(node, &["edition", "from", "until", "ask", "source", "options", "proposed"])?;
        let options = file.mapping(keys.require("options")?)?;
        let names: Vec<_> = options.iter().map(|option| (option.name.as_str(), &option.name)).collect();
        let worded = |option: &Entry| Some((option.name.clone(), file.wording(&option.value)?));
        Some(Question {
            when: self.when(&keys),
            ask: file.wording(keys.require("ask")?)?,
            source: self.wording(&keys, "source").unwrap_or_default(),
            options: options.iter().filter_map(worded).collect(),
            proposed: keys.get("proposed").and_then(|it| file.choice(it, "option", &names)).cloned(),
        })
    }

    fn facts(&self, node: &Node) -> Option<Facts> {
        let keys = self.file.keys(node, &["ranges", "alternatives"])?;
        let range = |range: &Entry| Some((range.name.clone(), self.file.text(&range.value)?.into()));
        Some(Facts {
            ranges: self.entries(&keys, "ranges").iter().filter_map(range).collect(),
            alternatives: self.names(&keys, "alternatives").unwrap_or_default(),
        })
    }

    fn filer(&self, node: &Node) -> Option<Filer> {
        let keys = self.file.keys(node, &["table", "name", "covers"])?;
        let covered = |column: &Entry| (column.name.clone(), self.texts(&column.value));
        Some(Filer {
            table: self.file.text(keys.require("table")?)?.into(),
            name: self.file.text(keys.require("name")?)?.into(),
            covers: self.entries(&keys, "covers").iter().map(covered).collect(),
        })
    }

    /// Tables and layers share their names, so that a user's mapping can stand in for either.
    fn catalogue(&mut self, root: &Node) {
        for section in self.file.mapping(root).unwrap_or_default() {
            for Entry { name, value, .. } in self.file.mapping(&section.value).unwrap_or_default() {
                let rival = match section.name.as_str() {
                    "tables" => "layers",
                    "layers" => "tables",
                    _ => "",
                };
                if let Some(rivals) =
                    self.read.catalogue.get_mut(rival).filter(|_| self.text.tier != Tier::Pack)
                {
                    rivals.shift_remove(name);
                }
                let value: Value = self.file.value(value);
                self.read.catalogue.entry(section.name.clone()).or_default().insert(name.clone(), value);
            }
        }
    }

    pub(super) fn when(&self, keys: &Keys) -> When {
        let known = |node: &Node, what, names: Vec<&String>| {
            let names: Vec<_> = names.into_iter().map(|name| (name.as_str(), name)).collect();
            self.file.choice(node, what, &names).cloned()
        };
        let answer = |Entry { name, span, value }: &Entry| {
            let unknown = || Problem::unknown(span, "question", name, self.read.questions.keys());
            let question = self.file.accept(self.read.questions.get(name).ok_or_else(unknown))?;
            Some((name.clone(), known(value, "option", question.options.keys().collect())?))
        };
        let [from, until] = ["from", "until"].map(|key| self.file.date(keys.get(key)?));
        if let Some(node) = keys.get("until").filter(|_| until.is_some() && until < from) {
            self.file.report(Problem::new(&node.span, "`until` is before `from`"));
        }
        When {
            edition: keys
                .get("edition")
                .and_then(|it| known(it, "edition", self.read.editions.keys().collect())),
            from,
            until,
            choice: self.entries(keys, "choice").iter().filter_map(answer).collect(),
        }
    }

    pub(super) fn entries<'n>(&self, keys: &Keys<'n>, key: &str) -> &'n [Entry] {
        keys.get(key).and_then(|node| self.file.mapping(node)).unwrap_or_default()
    }

    pub(super) fn items<'n>(&self, keys: &Keys<'n>, key: &str) -> &'n [Node] {
        keys.get(key).and_then(|node| self.file.list(node)).unwrap_or_default()
    }

    pub(super) fn wording(&self, keys: &Keys, key: &str) -> Option<Wording> {
        self.file.wording(keys.get(key)?)
    }

    pub(super) fn word(&self, keys: &Keys, key: &str) -> Option<String> {
        self.file.text(keys.get(key)?).map(|text| text.trim().into())
    }

    pub(super) fn flag(&self, keys: &Keys, key: &str) -> bool {
        keys.get(key).and_then(|flag| self.file.boolean(flag)) == Some(true)
    }

    /// A list of texts, or just one.
    pub(super) fn names(&self, keys: &Keys, key: &str) -> Option<Vec<String>> {
        keys.get(key).map(|node| self.texts(node))
    }

    fn texts(&self, node: &Node) -> Vec<String> {
        let nodes = node.as_list().unwrap_or(std::slice::from_ref(node));
        nodes.iter().filter_map(|node| self.file.text(node)).map(String::from).collect()
    }
}
