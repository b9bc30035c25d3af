//! The review by code: `contract.check` holds a contract against the pack's rules, `contract.collate` gathers the
//! findings for a lawyer, and `contract.decide` records what the lawyer made of each.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `book` | the pack's playbooks and law library | checked terms and rules |
//! | `quantity` | a sentence | its amounts, percentages, periods and dates |
//! | `text` | a contract | statements in which patterns can name a quantity or a party |
//! | `search`, `survey` | a rule's patterns, or what it asks code to look for | hits |
//! | `reference` | the user's tables | the prime rate and minimum wage that apply |
//! | `terms`, `judge` | hits | the values of terms; checks and findings |
//! | `collate` | findings, earlier decisions and a lawyer's answers | decided findings |

mod book;
mod collate;
mod finding;
mod judge;
mod key_dates;
mod quantity;
mod reference;
mod search;
mod survey;
mod terms;
mod text;

use std::sync::Arc;

use countersign_core::{Fault, Language, Parameter, Record, Signature, Type, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use self::book::Book;
use self::terms::Review;
use super::contract::Contract;
use crate::skill::{Compiled, blocking, control, signature};

pub(super) fn tools(reader: &Reader) -> [Arc<dyn Tool>; 3] {
    [Arc::new(Check { reader: reader.clone() }), Arc::new(collate::Collate), Arc::new(collate::Decide)]
}

struct Check {
    reader: Reader,
}

#[async_trait]
impl Tool for Check {
    fn name(&self) -> &str {
        "contract.check"
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        compiled(constants.get("book").ok_or("`book` must be made of the pack's data files")?)?;
        let parameters = [
            ("files", Parameter::required(Type::list(Type::File))),
            ("reading", Parameter::required(Type::Any)),
            ("book", Parameter::required(Type::Any)),
            ("language", Parameter::required(Type::Text)),
            ("governing_law", Parameter::optional(Type::Text)),
            ("signing_date", Parameter::optional(Type::Date)),
            ("region", Parameter::optional(Type::Text)),
            ("prime_rates", Parameter::optional(Type::File)),
            ("minimum_wages", Parameter::optional(Type::File)),
        ];
        let returns = [
            ("findings", Type::list(finding::of_type())),
            ("key_dates", Type::list(key_dates::of_type())),
            ("terms", Type::Any),
        ];
        Ok(signature("1", parameters, Type::record(returns)))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        blocking(move || check(&call, &reader)).await
    }
}

fn compiled(source: &Value) -> Result<Arc<Book>, String> {
    static BOOK: Compiled<Book> = Compiled::new();
    BOOK.get(source, Book::compile)
}

fn check(call: &Call, reader: &Reader) -> Result<Outcome, Fault> {
    let book = compiled(&call.argument("book")).map_err(|cause| control("bad_playbook", cause))?;
    let contract = Contract::open(&call.argument("files"), &*call.files, reader)?;
    let language =
        call.argument("language").as_text().and_then(Language::from_code).unwrap_or(contract.language);
    let review = Review::new(call, &book, &contract, reader)?;
    let (checks, mut findings) = review.judge();
    findings.sort_by_key(finding::Finding::rank);
    let output = Value::record([
        ("findings", finding::values(&findings, &review, language)),
        ("key_dates", key_dates::list(&review, language)),
        ("terms", review.known_terms()),
    ]);
    Ok(Outcome { output, checks })
}
