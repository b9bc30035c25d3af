//! A rule file: formulas, then a rule set, then a decision table. Each may use what comes before it.

mod formulas;
mod grammar;
mod rule;
mod set;
mod table;
mod tracer;

use countersign_core::{Check, Date, Fields, Record, Severity, Slot, Type, Value, Wording};
use serde::Serialize;

use self::formulas::Formulas;
use self::set::RuleSet;
use self::table::Table;
use self::tracer::Tracer;
use crate::yaml::{File, Form, Node};
use crate::{Diagnostic, Expr, Problem};

#[derive(Debug)]
pub struct Rules {
    /// Its path in the pack.
    file: String,
    version: String,
    formulas: Formulas,
    set: Option<RuleSet>,
    table: Option<Table>,
    output_type: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub output: Value,
    /// One for each rule id, in the order of the file.
    pub checks: Vec<Check>,
}

/// A formula, one version of a rule, or a row of the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    pub id: String,
    pub kind: ListingKind,
    pub title: Option<Wording>,
    pub severity: Option<Severity>,
    pub mandatory: bool,
    pub basis: Option<Wording>,
    pub from: Option<Date>,
    pub until: Option<Date>,
    pub applies: Option<String>,
    pub expression: String,
    /// What a row gives.
    pub then: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ListingKind {
    Formula,
    Rule,
    Row,
}

impl Listing {
    fn new(id: impl Into<String>, kind: ListingKind, expression: &str) -> Self {
        Self {
            id: id.into(),
            kind,
            title: None,
            severity: None,
            mandatory: false,
            basis: None,
            from: None,
            until: None,
            applies: None,
            expression: expression.into(),
            then: None,
        }
    }
}

impl Rules {
    /// What a rule file may hold.
    pub const FORM: Form = Form::Keys(grammar::FILE);

    /// `scope` holds the types of the step's arguments and of `params`. `today` is always there.
    pub fn load(file: &str, text: &str, scope: &Fields) -> Result<Self, Vec<Diagnostic>> {
        let (path, file) = (file, File::new(file, text).of_form(Self::FORM));
        let rules = file.parse().and_then(|root| Self::read(path, &file, &root, scope.clone()));
        file.finish(rules)
    }

    fn read(path: &str, file: &File, root: &Node, mut scope: Fields) -> Option<Self> {
        let keys = file.keys_of(root, grammar::FILE)?;
        let version = keys.require("version").and_then(|version| file.text(version));
        let [formulas, set, table] = ["formulas", "rules", "table"].map(|section| keys.get(section));
        if formulas.or(set).or(table).is_none() {
            file.report(
                Problem::new(&root.span, "the file has nothing to evaluate")
                    .with_help("add `formulas`, `rules` or `table`"),
            );
        }
        scope.insert("today".into(), Type::Date);
        let mut taken = Vec::new();
        taken.extend(set.iter().flat_map(|_| set::OUTPUTS));
        taken.extend(table.iter().flat_map(|_| table::OUTPUTS));

        // A file whose formulas cannot be read would report every use of one.
        let formulas = formulas
            .map_or(Some(Formulas::default()), |node| Formulas::read(file, node, &taken, &mut scope))?;
        let mut outputs = formulas.output_types();
        let shadowed = set::OUTPUTS.into_iter().find(|name| scope.contains_key(*name));
        if let (Some(name), Some(rules), Some(_)) = (shadowed, keys.entry("rules"), table) {
            let message = format!("the table would see the `{name}` of these rules, not the step's argument");
            file.report(Problem::new(&rules.span, message).with_help("rename the argument"));
        }
        let set = set.map(|node| RuleSet::read(file, node, &scope));
        for (name, of_type) in set.iter().flat_map(RuleSet::output_types) {
            scope.insert(name.clone(), of_type.clone());
            outputs.insert(name, of_type);
        }
        let table = table.and_then(|node| Table::read(file, node, &scope, &outputs));
        outputs.extend(table.iter().flat_map(Table::output_types));
        Some(Self {
            file: path.into(),
            version: version?.into(),
            formulas,
            set,
            table,
            output_type: Type::record(outputs),
        })
    }

    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The gaps and overlaps of its decision table, under these parameters.
    pub fn survey(&self, params: &Record) -> Vec<Problem> {
        let constants = Record::from([("params".into(), params.clone().into())]);
        self.table.iter().flat_map(|table| table.survey(&constants)).collect()
    }

    pub fn output_type(&self) -> &Type {
        &self.output_type
    }

    /// `scope` holds the step's arguments and `params`. `today` picks the version of each rule.
    pub fn evaluate(&self, scope: &Record, slot: &Slot, today: Date) -> Evaluation {
        self.work(scope, slot, today).0
    }

    /// All that the operands of the file's origins can name: the scope, every formula, hidden ones included,
    /// and the results of the rules.
    pub fn workings(&self, scope: &Record, slot: &Slot, today: Date) -> Record {
        self.work(scope, slot, today).1
    }

    fn work(&self, scope: &Record, slot: &Slot, today: Date) -> (Evaluation, Record) {
        let tracer = Tracer { slot, version: &self.version, formulas: &self.formulas };
        let mut scope = scope.clone();
        scope.entry("today".into()).or_insert_with(|| today.into());
        for (name, formula) in self.formulas.in_working_order() {
            let value = formula.evaluate(&scope).with_origin(tracer.origin(
                name,
                formula.text().into(),
                [formula],
                &scope,
            ));
            scope.insert(name.into(), value);
        }
        let shown =
            self.formulas.shown().filter_map(|(name, _)| Some((name.clone(), scope.get(name)?.clone())));
        let mut output: Record = shown.collect();
        let mut checks = Vec::new();
        if let Some(set) = &self.set {
            checks = set.evaluate(&scope, &tracer, today);
            let summary = set::summarise(&checks, &tracer);
            scope.extend(summary.clone());
            output.extend(summary);
        }
        output.extend(self.table.iter().flat_map(|table| table.evaluate(&scope, &tracer)));
        (Evaluation { output: output.into(), checks }, scope)
    }

    /// Each dotted name that its results depend on. What only a reason quotes is left out.
    pub fn paths(&self) -> impl Iterator<Item = &[String]> {
        let formulas = self.formulas.in_working_order().map(|(_, formula)| formula);
        let rules = self.set.iter().flat_map(RuleSet::expressions);
        let rows = self.table.iter().flat_map(Table::expressions);
        formulas.chain(rules).chain(rows).flat_map(Expr::paths)
    }

    pub fn list(&self) -> Vec<Listing> {
        let rules = self.set.iter().flat_map(RuleSet::list);
        self.formulas.list().chain(rules).chain(self.table.iter().flat_map(Table::list)).collect()
    }
}
