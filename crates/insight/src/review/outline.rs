//! The items of a pack that says nothing of its review: every input and output, value by value.

use countersign_core::{Data, Value};

use super::draft::{Draft, is_figure};
use super::{Group, Screen};

const MOST_IN_HEADLINE: usize = 6;
/// Of one output. `why` reaches the rest.
const MOST_VALUES: usize = 2_000;

impl<'a> Screen<'a> {
    /// The first outputs that are single values make the headline.
    pub(super) fn outline(&self) -> (Vec<Draft<'a>>, Vec<(Group, Vec<Draft<'a>>)>) {
        let (mut headline, mut singles, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        let scope = &self.words.scope;
        for (name, value) in scope.iter().filter(|(name, _)| self.run.pack().outputs.contains_key(*name)) {
            if self.is_single(value) {
                let is_first = headline.len() < MOST_IN_HEADLINE && value.as_unknown().is_none();
                headline.extend(is_first.then(|| self.draft(name, value, None, &[])));
                singles.push(self.draft(name, value, None, &[]));
            } else {
                let (drafts, _) = self.values_in([(name.clone(), value.clone())], MOST_VALUES);
                groups.push((plain_group(&format!("outputs.{name}"), self.words.title(name)), drafts));
            }
        }
        let given = ("inputs".to_owned(), self.run.value_at(&["inputs".into()]));
        let (mut inputs, _) = self.values_in([given], MOST_VALUES);
        inputs.retain(|draft| draft.value.as_file().is_none());
        groups.insert(0, (self.own_group("outputs"), singles));
        groups.push((self.own_group("inputs"), inputs));
        (headline, groups)
    }

    pub(super) fn own_group(&self, name: &str) -> Group {
        plain_group(name, self.words.built_in("screen", name).title)
    }

    /// The single values inside these, in order and but for the missing ones, and how many more there are.
    pub(super) fn values_in(
        &self,
        wholes: impl IntoIterator<Item = (String, Value), IntoIter: DoubleEndedIterator>,
        most: usize,
    ) -> (Vec<Draft<'a>>, usize) {
        let (mut pending, mut drafts, mut more): (Vec<_>, _, _) =
            (wholes.into_iter().rev().collect(), Vec::new(), 0);
        while let Some((path, value)) = pending.pop() {
            if !self.is_single(&value) {
                let parts = self.parts(&path, &value).into_iter().rev();
                pending.extend(parts.map(|(key, part)| (format!("{path}.{key}"), part)));
            } else if !value.is_missing() && drafts.len() < most {
                drafts.push(self.draft(&path, &value, None, &[]));
            } else {
                more += usize::from(!value.is_missing());
            }
        }
        (drafts, more)
    }

    /// Each under the name that `why` knows it by: a field's, the key of a step's item, or a position.
    pub(super) fn parts(&self, path: &str, whole: &Value) -> Vec<(String, Value)> {
        if let Some(fields) = whole.as_record() {
            return fields.keys().map(|name| (name.clone(), whole.field(name))).collect();
        }
        let step = match self.run.pack().outputs.get(path).map(|output| output.value.as_path()) {
            Some(Some([step])) => Some(step.as_str()),
            Some(_) => None,
            None => Some(path),
        };
        match step.and_then(|step| self.run.items_of(step)) {
            Some(items) => items.keys().map(ToString::to_string).zip(whole.items()).collect(),
            None => (1_usize..).map(|position| position.to_string()).zip(whole.items()).collect(),
        }
    }

    fn is_single(&self, value: &Value) -> bool {
        match value.data {
            Data::List(_) => false,
            Data::Record(_) => is_figure(value) || self.words.text(value).is_some(),
            _ => true,
        }
    }
}

fn plain_group(name: &str, title: String) -> Group {
    Group { name: name.into(), title, note: None, total: 0, doubtful: 0, folded: false }
}
