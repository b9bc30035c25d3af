//! `contract.read`: what a contract is, who its parties are, and where its clauses of each category stand.

mod clauses;
mod context;
mod coverage;
mod kind;
mod lexicon;
mod marks;
mod parties;

use std::sync::Arc;

use countersign_core::{
    Fault, FaultClass, Language, Parameter, Record, Signature, Type, UnknownKind, Value, Wording,
};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};
use indexmap::IndexMap;

pub(super) use self::clauses::MOST_QUOTES;
use self::lexicon::{Kind, Lexicon};
use self::parties::{Party, Side};
use crate::contracts::contract::{Contract, Passage};
use crate::skill::{Compiled, blocking, control, signature};

const VERSION: &str = "1";

pub(super) struct Read {
    pub(super) reader: Reader,
}

#[async_trait]
impl Tool for Read {
    fn name(&self) -> &str {
        "contract.read"
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        let parameters = [
            ("files", Parameter::required(Type::list(Type::File))),
            ("lexicon", Parameter::required(Type::Any)),
            ("clauses", Parameter::required(Type::Any)),
            ("side", Parameter::optional(Type::Text)),
            ("type", Parameter::optional(Type::Text)),
        ];
        Ok(signature(VERSION, parameters, reading_type(&*lexicon(constants)?)))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        blocking(move || {
            let lexicon = lexicon(&call.arguments).map_err(|cause| control("bad_lexicon", cause))?;
            let contract = Contract::open(&call.argument("files"), &*call.files, &reader)?;
            let output = read(&call, &contract, &lexicon)?;
            Ok(Outcome { output, checks: coverage::checks(&contract, &lexicon.say) })
        })
        .await
    }
}

fn lexicon(arguments: &Record) -> Result<Arc<Lexicon>, String> {
    static LEXICON: Compiled<Lexicon> = Compiled::new();
    let part = |name| {
        let value =
            arguments.get(name).ok_or_else(|| format!("`{name}` must come from the pack's data files"))?;
        Ok::<_, String>((name, value.without_origins()))
    };
    LEXICON.get(&Value::record([part("lexicon")?, part("clauses")?]), Lexicon::compile)
}

/// The name of each category, from a call's `lexicon` and `clauses`.
pub(super) fn category_names(arguments: &Record) -> Result<IndexMap<String, Wording>, String> {
    Ok(lexicon(arguments)?.categories.iter().map(|(id, category)| (id.clone(), category.name())).collect())
}

pub(super) fn clause_type(category: Type) -> Type {
    Type::record([
        ("category", category),
        ("name", Type::wording()),
        ("by", Type::label(["code", "model"])),
        ("quote", Type::Text),
        ("clause", Type::Text),
    ])
}

fn reading_type(lexicon: &Lexicon) -> Type {
    let kinds = lexicon.kinds.keys().map(String::as_str).filter(|id| *id != kind::OTHER).chain([kind::OTHER]);
    let clause = clause_type(Type::label(lexicon.categories.keys()));
    let fields = [
        ("file", Type::File),
        ("language", Type::label(Language::ALL.map(Language::code))),
        ("type", Type::label(kinds)),
        ("title", Type::Text),
        ("parties", Type::list(Party::of_type())),
        ("governing_law", Type::label(kind::LAWS)),
        ("clauses", Type::list(clause)),
        ("coverage", coverage::of_type()),
        ("side", Party::of_type()),
        ("role", Type::Text),
        ("needs_side", Type::Boolean),
        ("question", Type::wording()),
    ];
    Type::record(fields.into_iter().chain(marks::types()))
}

fn read(call: &Call, contract: &Contract, lexicon: &Lexicon) -> Result<Value, Fault> {
    let title = kind::title(contract, &lexicon.opening);
    let mut parties = parties::find(contract, lexicon);
    let given_type = call.argument("type");
    let type_id = match given_type.as_text() {
        Some(id) if id == kind::OTHER || lexicon.kinds.contains_key(id) => id,
        Some(id) => {
            return Err(Fault::new(
                FaultClass::Data,
                "unknown_type",
                format!("the lexicon has no type `{id}`"),
            ));
        }
        None => {
            kind::kind(contract, title.as_ref().map_or("", |title| contract.text(title)), &parties, lexicon)
        }
    };
    let kind = lexicon.kinds.get(type_id);
    kind.into_iter().for_each(|kind| parties::infer_roles(&mut parties, kind, contract, lexicon));
    let side = Side::choose(call.argument("side").as_text(), &parties, kind, contract, lexicon);

    let mut found = Found { passages: clauses::find(contract, lexicon), lexicon };
    found.put_first("document_name", title.clone());
    found.put_first("parties", parties.iter().filter_map(|party| party.name.clone()));
    let (law, stated) = kind::governing_law(contract, found.of("governing_law"), lexicon);
    let fields = [
        (
            "file",
            contract.files.first().map_or_else(|| Value::missing("file"), |held| held.file.clone().into()),
        ),
        ("language", contract.language.code().into()),
        ("type", if given_type.as_text().is_some() { given_type.clone() } else { type_id.into() }),
        ("title", title.map_or_else(|| Value::missing("title"), |title| contract.quote(&title))),
        ("parties", Value::list(parties.iter().map(|party| party.to_value(contract)))),
        ("governing_law", stated.map_or_else(|| law.into(), |passage| contract.read_from(&passage, law))),
        ("clauses", found.to_value(contract)),
        ("coverage", coverage::value(contract)),
    ];
    Ok(Value::record(
        fields.into_iter().chain(side_fields(side, kind, contract)).chain(marks::values(contract, lexicon)),
    ))
}

fn side_fields(side: Side<'_>, kind: Option<&Kind>, contract: &Contract) -> [(&'static str, Value); 4] {
    let needs_side = matches!(side, Side::Open(_));
    let (side, role, question) = match side {
        Side::Known(party) => {
            let of_kind = |role: &&&str| kind.is_some_and(|kind| kind.roles.iter().any(|own| own == *role));
            let role = party.roles.iter().find(of_kind).or(party.roles.first());
            (
                party.to_value(contract),
                role.map_or_else(|| Value::missing("role"), |role| (*role).into()),
                Wording::default(),
            )
        }
        Side::Open(question) => {
            let open = Value::unknown(UnknownKind::Unsettled, question.clone());
            (open.clone(), open, question)
        }
    };
    [("side", side), ("role", role), ("needs_side", needs_side.into()), ("question", question.into())]
}

/// The passages of each of the lexicon's categories.
struct Found<'a> {
    passages: Vec<Vec<Passage>>,
    lexicon: &'a Lexicon,
}

impl Found<'_> {
    fn of(&self, category: &str) -> &[Passage] {
        let index = self.lexicon.categories.get_index_of(category);
        index.and_then(|index| self.passages.get(index)).map_or(&[], Vec::as_slice)
    }

    fn put_first(&mut self, category: &str, first: impl IntoIterator<Item = Passage>) {
        let index = self.lexicon.categories.get_index_of(category);
        if let Some(passages) = index.and_then(|index| self.passages.get_mut(index)) {
            *passages = first.into_iter().chain(passages.drain(..)).take(MOST_QUOTES).collect();
        }
    }

    fn to_value(&self, contract: &Contract) -> Value {
        let categories = self.lexicon.categories.iter().zip(&self.passages);
        Value::list(categories.flat_map(|((id, category), passages)| {
            passages.iter().map(move |passage| {
                let fields = [
                    ("category", id.as_str().into()),
                    ("name", category.name().into()),
                    ("by", "code".into()),
                ];
                marks::quoted(contract, passage.paragraph, contract.text(passage), fields)
            })
        }))
    }
}
