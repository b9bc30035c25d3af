//! A part of the catalogue that knows its path, so that every fault can name it.

use countersign_core::{Decimal, Language, Value, Wording};

use crate::error::{Error, Result};

#[derive(Clone)]
pub(super) struct Entry {
    pub path: String,
    pub value: Value,
}

impl Entry {
    pub(super) fn fault(&self, cause: impl AsRef<str>) -> Error {
        let colon = if self.path.is_empty() { "" } else { ": " };
        Error::Catalogue(format!("{}{colon}{}", self.path, cause.as_ref()))
    }

    fn child(&self, name: &str, value: Value) -> Self {
        Self { path: if self.path.is_empty() { name.into() } else { format!("{}.{name}", self.path) }, value }
    }

    /// Refuses any other key, since a misspelt one would switch a check off.
    pub(super) fn keys(&self, known: &[&str]) -> Result<()> {
        match self.entries()?.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, _)) => Err(self.fault(format!("`{name}` is not one of {}", known.join(", ")))),
            None => Ok(()),
        }
    }

    /// Missing if it is not there, which reads as an empty list or mapping.
    pub(super) fn at(&self, name: &str) -> Self {
        self.child(name, self.value.field(name))
    }

    pub(super) fn given(&self, name: &str) -> Option<Self> {
        Some(self.at(name)).filter(|entry| !entry.value.is_missing())
    }

    pub(super) fn entries(&self) -> Result<Vec<(String, Self)>> {
        match self.value.as_record() {
            Some(fields) => Ok(fields.keys().map(|name| (name.clone(), self.at(name))).collect()),
            None if self.value.is_missing() => Ok(Vec::new()),
            None => Err(self.fault("expected a mapping")),
        }
    }

    /// A single value stands for a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        match self.value.as_list() {
            Some(_) => {
                self.value.items().zip(1..).map(|(item, n)| self.child(&n.to_string(), item)).collect()
            }
            None if self.value.is_missing() => Vec::new(),
            None => vec![self.clone()],
        }
    }

    pub(super) fn text(&self) -> Result<String> {
        self.value
            .to_text()
            .ok_or_else(|| self.fault("expected a text; put quotes round one such as \"NULL\""))
    }

    pub(super) fn texts(&self) -> Result<Vec<String>> {
        self.items().iter().map(Self::text).collect()
    }

    pub(super) fn optional_text(&self, name: &str) -> Result<Option<String>> {
        self.given(name).map(|entry| entry.text()).transpose()
    }

    pub(super) fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let read =
            |entry: Self| entry.value.as_boolean().ok_or_else(|| entry.fault("expected true or false"));
        self.given(name).map_or(Ok(default), read)
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<Decimal>> {
        let read = |entry: Self| entry.value.as_number().ok_or_else(|| entry.fault("expected a number"));
        self.given(name).map(read).transpose()
    }

    pub(super) fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        options.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
            self.fault(format!("`{word}` is not one of {}", names.join(", ")))
        })
    }

    pub(super) fn wording(&self, name: &str, default: &str) -> Result<Wording> {
        let Some(entry) = self.given(name) else { return Ok(default.into()) };
        if entry.value.as_record().is_none() {
            return entry.text().map(Wording::from);
        }
        entry.keys(&Language::ALL.map(Language::code))?;
        Ok(Wording::new(entry.at("en").text()?, entry.at("zh").text()?))
    }
}
