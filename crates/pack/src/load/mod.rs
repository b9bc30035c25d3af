//! Turns files into a [`Pack`].
//!
//! Steps are read twice: as drafts, whose expressions say what each needs, and then, in that order, for their
//! types. Whatever is at fault is reported and takes the type `nothing`, so its users raise no more faults.

mod agent;
mod approval;
mod class;
mod compose;
mod conduct;
mod data;
mod declaration;
mod draft;
mod example;
mod gate;
mod grant;
mod graph;
mod header;
mod knowledge;
mod oversight;
mod release;
mod review;
mod shape;
mod step;
mod thresholds;
mod work;
mod workbook;

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;

use countersign_core::connection::Declaration;
use countersign_core::event::PackRef;
use countersign_core::{Fields, Language, Record, Type};
use countersign_rules::yaml::{Entry, File, Keys, Node};
use countersign_rules::{Diagnostic, Expr, Problem, is_name, types};
use indexmap::IndexMap;

pub use self::class::Classed;
use self::declaration::Declared;
use self::graph::Graph;
use crate::borrow::Manifest;
use crate::{Catalog, Faults, Output, Pack, PackFiles, Slice, grammar};

pub(crate) const MANIFEST: &str = "pack.yaml";

impl Pack {
    pub fn load(files: PackFiles, catalog: &dyn Catalog) -> Result<Self, Faults> {
        text_of(&files, MANIFEST).map_err(|fault| Faults(vec![fault]))?;
        let manifests = files.manifests();
        let loader = Loader {
            file: files.joined(&manifests).of_form(grammar::MANIFEST),
            warnings: files.joined(&manifests),
            manifests,
            files: &files,
            catalog,
            elsewhere: RefCell::default(),
        };
        let pack = loader.composed(0, &[]).and_then(|root| loader.pack(&root));
        let mut faults = loader.file.into_faults();
        faults.extend(loader.elsewhere.into_inner().into_values());
        let warnings = loader.warnings.into_faults().into_iter().map(Diagnostic::into_warning).collect();
        pack.filter(|_| faults.is_empty()).map(|pack| Self { warnings, ..pack }).ok_or(Faults(faults))
    }
}

struct Loader<'a> {
    /// `pack.yaml`, and those of the packs that it borrows from.
    file: File,
    /// The same again, to gather what does not stop the pack from loading.
    warnings: File,
    manifests: Vec<Manifest>,
    files: &'a PackFiles,
    catalog: &'a dyn Catalog,
    /// Faults in the other files, by their text, since two steps may share a file.
    elsewhere: RefCell<IndexMap<String, Diagnostic>>,
}

/// What steps may refer to.
struct Context {
    /// The types of `inputs`, `params`, `data`, `today` and each step.
    scope: Fields,
    /// None if they could not be read.
    roles: Option<Vec<String>>,
    /// A scope that holds only `data`.
    constants: Record,
    /// The classes of `inputs` and each step, as the fields of one record.
    classes: Classed,
    tools: IndexMap<String, Declaration>,
    slices: IndexMap<String, Slice>,
    /// Declared tools of which nothing could be read.
    unreadable_tools: Vec<String>,
}

impl<'a> Loader<'a> {
    fn pack(&self, root: &Node) -> Option<Pack> {
        let keys = self.file.keys_of(root, grammar::KEYS)?;
        let name = keys.require("name").and_then(|name| self.pack_name(name));
        let version = keys.require("version").and_then(|version| self.file.text(version));
        let title = keys.get("title").and_then(|title| self.file.wording(title));
        let inputs = self.section(&keys, "inputs", |input| self.input(input));
        let params = self.section(&keys, "params", |param| self.file.value(param));
        let data = self.section(&keys, "data", |path| self.data(path));
        let reports = keys.get("reports").and_then(|reports| self.reports(reports)).unwrap_or_default();
        let scope = Fields::from([
            ("inputs".into(), record_type(inputs.as_ref(), |(input, _)| input.of_type.clone())),
            ("params".into(), record_type(params.as_ref(), types::of_constant)),
            ("data".into(), record_type(data.as_ref(), types::of_constant)),
            ("today".into(), Type::Date),
            ("model".into(), agent::model_type()),
        ]);
        let data = data.unwrap_or_default();
        let roles = keys.require("roles").and_then(|roles| self.roles(roles));
        let limits = self.limits(keys.get("limits"));
        let Declared { tools, connections, unreadable } = self.declarations(keys.get("tools"));
        let classes = inputs.iter().flatten().map(|(name, (_, classed))| (name.clone(), classed.clone()));
        let mut context = Context {
            scope,
            roles,
            constants: Record::from([("data".into(), data.clone().into())]),
            classes: Classed::record([("inputs".into(), Classed::record(classes))]),
            slices: self.slices(keys.get("knowledge"), &tools),
            tools,
            unreadable_tools: unreadable,
        };

        let graph = Graph::of(&self.file, self.drafts(keys.require("steps")?)?);
        let steps = self.steps(&graph, &mut context);
        let language = keys.get("language").map(|language| self.language(language, &context.scope));
        let output = |node: &Node| {
            let written = self.file.expression(node);
            Output { value: written.check(&context.scope), needs: graph.positions_of(&written.mentions()) }
        };
        let outputs = self.section(&keys, "outputs", output);
        let stages = keys.get("meanwhile").map(|node| node.as_list().unwrap_or(std::slice::from_ref(node)));
        let entries = stages.into_iter().flatten().filter_map(|stage| self.file.mapping(stage)).flatten();
        let meanwhile = entries.map(|it| self.stand_in(it, output(&it.value), outputs.as_ref())).collect();
        let waivers = keys
            .get("waivers")
            .and_then(|it| self.waivers(it, &context, steps.as_deref().unwrap_or_default()));
        let corrections = self.corrections(keys.get("corrections"), &context, outputs.as_ref());
        let overview = keys.get("overview").and_then(|node| self.overview(node, outputs.as_ref()));
        let tests = self.tests(keys.get("tests"), outputs.as_ref());
        let workbook = keys.get("workbook").zip(outputs.as_ref());
        let workbook = workbook.and_then(|(node, outputs)| self.workbook(node, outputs));
        let review = keys.get("review").zip(outputs.as_ref());
        let review = review.and_then(|(it, outputs)| self.review(it, &context, steps.as_deref(), outputs));
        let conduct = self.conduct(&keys, &context);
        let release = keys.get("release").and_then(|it| self.release_terms(it, &context, outputs.as_ref()));
        Some(Pack {
            id: PackRef { name: name?.into(), version: version?.into(), digest: self.files.digest() },
            title: title.or(name.map(Into::into))?,
            roles: context.roles?,
            inputs: inputs?.into_iter().map(|(name, (input, _))| (name, input)).collect(),
            params: params?,
            data,
            tools: context.tools,
            knowledge: context.slices,
            limits,
            steps: steps?,
            outputs: outputs?,
            meanwhile,
            language,
            waivers,
            corrections,
            reports,
            overview,
            tests,
            workbook,
            review: review.unwrap_or_default(),
            conduct,
            release: release.unwrap_or_default(),
            files: self.files.clone(),
            classes: context.classes,
            warnings: Vec::new(),
            connections,
            manifests: self.manifests.clone(),
            tree: root.clone(),
        })
    }

    /// An optional mapping whose names the author chooses. None if it is there but is no mapping.
    fn section<T>(&self, keys: &Keys, key: &str, read: impl Fn(&Node) -> T) -> Option<IndexMap<String, T>> {
        let entries = keys.get(key).map_or(Some(&[][..]), |node| self.file.mapping(node))?;
        Some(entries.iter().map(|entry| (entry.name.clone(), read(&entry.value))).collect())
    }

    /// A stand-in must be for an output, and of its type.
    fn stand_in(
        &self,
        Entry { name, span, .. }: &Entry,
        stand_in: Output,
        outputs: Option<&IndexMap<String, Output>>,
    ) -> (String, Output) {
        let problem = outputs.and_then(|outputs| match outputs.get(name) {
            Some(output) => types::mismatch(name, output.value.of_type(), stand_in.value.of_type())
                .map(|mismatch| Problem::new(span, mismatch)),
            None => Some(Problem::unknown(span, "output", name, outputs.keys())),
        });
        problem.into_iter().for_each(|problem| self.file.report(problem));
        (name.clone(), stand_in)
    }

    fn language(&self, node: &Node, scope: &Fields) -> Expr {
        let codes = Language::ALL.map(Language::code);
        match node.as_text().filter(|word| is_name(word) && !scope.contains_key(*word)) {
            Some(word) => {
                if !codes.contains(&word) {
                    self.file.report(Problem::unknown(&node.span, "language", word, codes));
                }
                Expr::constant(word.into())
            }
            None => self.file.expression(node).check_as("language", &Type::label(codes), scope),
        }
    }

    /// Where the paths start that are written at this place.
    fn folder_at(&self, span: &Range<usize>) -> &str {
        self.manifests.get(self.file.part_at(span)).map_or("", |manifest| &manifest.folder)
    }

    /// The path among the pack's files of one that is written in the node.
    fn path(&self, node: &Node, written: &str) -> String {
        format!("{}{}", self.folder_at(&node.span), written.strip_prefix("./").unwrap_or(written))
    }

    /// The path that a node gives, and the text of the pack's file there.
    fn open(&self, node: &Node) -> Option<(&'a str, &'a str)> {
        let wanted = self.path(node, self.file.text(node)?);
        let paths = || self.files.iter().map(|(path, _)| path);
        let path = paths().find(|path| *path == wanted);
        let path = self.file.accept(path.ok_or_else(|| no_such_file(&node.span, &wanted, paths())))?;
        Some((path, self.accept(text_of(self.files, path).map_err(|fault| vec![fault]))?))
    }

    /// Reads the YAML file that the node names.
    fn read_yaml<T>(&self, node: &Node, read: impl FnOnce(&File, &Node) -> Option<T>) -> Option<T> {
        let (path, text) = self.open(node)?;
        self.parse_yaml(path, text, read)
    }

    fn parse_yaml<T>(
        &self,
        path: &str,
        text: &str,
        read: impl FnOnce(&File, &Node) -> Option<T>,
    ) -> Option<T> {
        let file = File::new(path, text);
        let content = file.parse().and_then(|root| read(&file, &root));
        self.accept(file.finish(content))
    }

    /// Gives what was read from another file, or reports its faults.
    fn accept<T>(&self, read: Result<T, Vec<Diagnostic>>) -> Option<T> {
        let keyed = |faults: Vec<Diagnostic>| faults.into_iter().map(|fault| (fault.to_string(), fault));
        read.map_err(|faults| self.elsewhere.borrow_mut().extend(keyed(faults))).ok()
    }

    fn has_faults(&self) -> bool {
        self.file.has_faults() || !self.elsewhere.borrow().is_empty()
    }
}

/// A prompt is often written in place of its path.
fn no_such_file<'p>(span: &Range<usize>, wanted: &str, paths: impl Iterator<Item = &'p str>) -> Problem {
    let has_ending = Path::new(wanted).extension().is_some_and(|ending| !ending.is_empty());
    if wanted.contains('\n') || (wanted.contains(' ') && !has_ending) {
        let problem = Problem::new(span, "expected the path of a file, but found a text");
        return problem.with_help("put the text in a file of the pack, and name that file here");
    }
    Problem::unknown(span, "file", wanted, paths)
}

/// Whether a pack, or a data class, can be called so.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

fn record_type<T>(section: Option<&IndexMap<String, T>>, type_of: impl Fn(&T) -> Type) -> Type {
    section.map_or_else(types::nothing, |section| {
        Type::record(section.iter().map(|(name, part)| (name, type_of(part))))
    })
}

fn text_of<'a>(files: &'a PackFiles, path: &str) -> Result<&'a str, Diagnostic> {
    let bytes = files
        .get(path)
        .ok_or_else(|| Diagnostic::new(path, "", Problem::new(&(0..0), "the pack has no such file")))?;
    str::from_utf8(bytes).map_err(|error| {
        let start = error.valid_up_to();
        let problem =
            Problem::new(&(start..start + char::REPLACEMENT_CHARACTER.len_utf8()), "the file is not UTF-8");
        Diagnostic::new(
            path,
            &String::from_utf8_lossy(bytes),
            problem.with_help("save it again, with the encoding UTF-8"),
        )
    })
}
