//! The parts of `pack.yaml` that do not depend on its steps.

use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Type, Wording};
use countersign_rules::yaml::{Key, Keys, Node};
use countersign_rules::{Problem, types};

use super::class::{Classed, unclassed};
use super::declaration::holds;
use super::{Loader, is_plain_name};
use crate::grammar::types::TYPE_FORMS;
use crate::{Input, grammar};

impl Loader<'_> {
    pub(super) fn pack_name<'n>(&self, node: &'n Node) -> Option<&'n str> {
        let name = self.file.text(node)?;
        if !is_plain_name(name) {
            let problem = Problem::new(&node.span, format!("a pack cannot be called `{name}`"));
            self.file
                .report(problem.with_help("use letters, digits, `_` and `-`; other words go in `title`"));
        }
        Some(name)
    }

    pub(super) fn roles(&self, node: &Node) -> Option<Vec<String>> {
        self.names(node, "role")
    }

    /// A list of at least one text, with none repeated.
    pub(super) fn names(&self, node: &Node, what: &str) -> Option<Vec<String>> {
        let nodes = self.file.list(node)?;
        if nodes.is_empty() {
            self.file.report(Problem::new(&node.span, format!("at least one {what} is needed here")));
            return None;
        }
        let mut names = indexmap::IndexSet::new();
        for (node, name) in nodes.iter().filter_map(|node| Some((node, self.file.text(node)?))) {
            if !names.insert(name.to_owned()) {
                self.file.report(Problem::new(&node.span, format!("the {what} `{name}` is listed twice")));
            }
        }
        Some(names.into_iter().collect())
    }

    pub(super) fn input(&self, node: &Node) -> (Input, Classed) {
        let (input, keys) = self.typed(node, grammar::INPUT);
        let option = |key| keys.as_ref()?.get(key);
        let classed = self.classed(option("class"), &input.of_type, unclassed());
        let from_run = option("from_run").and_then(|pack| self.earlier_pack(pack, &input.of_type));
        // Included steps may never run, so their pack's inputs cannot be demanded.
        let required = input.required && self.folder_at(&node.span).is_empty();
        let also = option("also").and_then(|names| self.names(names, "name")).unwrap_or_default();
        let max_age_days = option("max_age_days").and_then(|days| self.max_age_days(days, &input.of_type));
        (Input { required, from_run, also, max_age_days, ..input }, classed)
    }

    fn max_age_days(&self, node: &Node, of_type: &Type) -> Option<u32> {
        if *of_type != Type::Date {
            self.file.report(Problem::new(&node.span, "only a date can have `max_age_days`"));
        }
        self.file.whole_number(node, 0..=3_660)
    }

    fn earlier_pack(&self, node: &Node, of_type: &Type) -> Option<String> {
        if holds(of_type, &Type::File) || !(matches!(of_type, Type::Record(_)) || types::is_nothing(of_type))
        {
            let problem = Problem::new(&node.span, "an input from a run must be a record with no file in it");
            self.file.report(problem.with_help("list under `record` the outputs to copy, with their types"));
        }
        self.pack_name(node).map(String::from)
    }

    /// An input or a parameter: a type, or a mapping with `type`, whose keys are given too.
    pub(super) fn typed<'n>(&'n self, node: &'n Node, known: &'static [Key]) -> (Input, Option<Keys<'n>>) {
        let bare = |of_type| {
            let (about, from_run, also, max_age_days) = <(Wording, _, _, _)>::default();
            Input { of_type, required: true, about, from_run, also, max_age_days }
        };
        let plain = |of_type| (bare(of_type), None);
        let is_form =
            matches!(node.as_mapping(), Some([only]) if TYPE_FORMS.iter().any(|form| form.name == only.name));
        if is_form || node.as_text().is_some() {
            return plain(self.of_type(node));
        }
        if node.as_mapping().is_none() {
            let help = "write `text`, `number`, `date`, `boolean` or `file`, or a form such as {one_of: [a, b]} or {list: text}";
            self.file.report(Problem::new(&node.span, "this is not a type").with_help(help));
            return plain(types::nothing());
        }
        let Some(keys) = self.file.keys_of(node, known) else {
            return plain(types::nothing());
        };
        let input = Input {
            required: keys.get("optional").and_then(|flag| self.file.boolean(flag)) != Some(true),
            about: keys.get("about").and_then(|about| self.file.wording(about)).unwrap_or_default(),
            ..bare(keys.require("type").map_or_else(types::nothing, |node| self.of_type(node)))
        };
        (input, Some(keys))
    }

    pub(super) fn limits(&self, node: Option<&Node>) -> Amounts {
        let keys = node.and_then(|node| self.file.keys_of(node, grammar::LIMITS));
        let cap = |meter: Meter| {
            let node = keys.as_ref()?.get(meter.name())?;
            let cap = match meter {
                Meter::Usd => self.file.amount(node)?,
                Meter::Turns | Meter::Tokens | Meter::Seconds => {
                    self.file.whole_number(node, 1..=u32::MAX)?.into()
                }
            };
            Some((meter, cap))
        };
        Meter::ALL.into_iter().filter_map(cap).collect()
    }

    /// A Word document or a PDF needs no template of its own if a page has its name.
    fn typeset(&self, node: &Node) -> Option<String> {
        let path = self.path(node, node.as_text()?);
        let stem = path.strip_suffix(".docx").or_else(|| path.strip_suffix(".pdf"))?;
        self.files.text(&format!("{stem}.html")).is_some().then_some(path)
    }

    pub(super) fn reports(&self, node: &Node) -> Option<Vec<String>> {
        let report = |node: &Node| {
            let path = self.typeset(node).or_else(|| Some(self.open(node)?.0.into()))?;
            if !path.starts_with("reports/") {
                let problem = Problem::new(&node.span, format!("`{path}` is not in the folder `reports`"));
                self.file.report(problem.with_help("templates are looked for only there"));
            }
            Some(path)
        };
        Some(self.file.list(node)?.iter().filter_map(report).collect())
    }
}
