//! The words that a template gives to things, for whatever else shows a run and must use the same ones.

use std::collections::BTreeMap;

use countersign_core::{Language, Value};
use minijinja::value::ValueKind;
use minijinja::{UndefinedBehavior, Value as Shown};

use crate::context::Viewer;
use crate::format::Format;
use crate::traced::Traced;
use crate::{Error, Templates, filters};

/// The template that every pack shares.
pub const BUILT_IN_TERMS: &str = "builtin/terms.jinja";

/// By a map's name and then by key: the words, and the tone or format that may follow them. A term that stands
/// alone is a map with its own name as the only key.
pub type Terms = BTreeMap<String, BTreeMap<String, (String, String)>>;

impl Templates {
    /// What the template sets, when every output is unknown.
    pub fn terms(&self, path: &str, language: Language) -> Result<Terms, Error> {
        let mut environment = self.environment.clone();
        environment.set_undefined_behavior(UndefinedBehavior::Chainable);
        environment.add_global("language", language.code());
        environment.add_global("outputs", Traced::show(Value::missing("outputs")));
        filters::install(&mut environment, Format::Html, Viewer::without_links(language));
        let rendered = environment.get_template(path).and_then(|template| template.render_captured(()));
        let rendered = rendered.map_err(|error| Error::at(path, &error))?;
        let state = rendered.state();
        let maps = state.exports().into_iter().filter_map(|name| {
            let set = state.lookup(name)?;
            let terms: BTreeMap<_, _> = if set.kind() == ValueKind::Map {
                let keyed = |key: Shown| Some((key.to_string(), term(&set.get_item(&key).ok()?)?));
                set.try_iter().ok()?.filter_map(keyed).collect()
            } else {
                [(name.to_owned(), term(&set)?)].into()
            };
            Some((name.to_owned(), terms))
        });
        Ok(maps.collect())
    }
}

fn term(shown: &Shown) -> Option<(String, String)> {
    let part = |index| Some(shown.get_item_by_index(index).ok()?.as_str()?.to_owned());
    match shown.as_str() {
        Some(words) => Some((words.into(), String::new())),
        None => Some((part(0)?, part(1).unwrap_or_default())),
    }
}
