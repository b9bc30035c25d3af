//! All that the reference tables say of one request.

use countersign_core::name::canonical;
use countersign_core::{Fault, Parameter, Record, Signature, Type, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use super::listing::{self, Listing};
use super::money::{self, Money};
use super::tables::{BUDGETS, PRICES, RATES, STOCK, SUPPLIERS, Shelf};
use super::{VERSION, supplier, texts};
use crate::screening;
use crate::skill::signature;

pub(super) struct LookUp {
    shelf: Shelf,
    lists: screening::Shelf,
}

impl LookUp {
    pub(super) fn new(reader: Reader) -> Self {
        Self { shelf: Shelf::new(reader.clone()), lists: screening::Shelf::new(reader) }
    }
}

#[async_trait]
impl Tool for LookUp {
    fn name(&self) -> &str {
        "procurement.look_up"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let parameters = [
            ("request", Parameter::required(Type::Any)),
            ("base_currency", Parameter::required(Type::Text)),
            ("rate_max_age_days", Parameter::required(Type::Number)),
            ("sensitive_categories", Parameter::optional(Type::list(Type::Text))),
            ("erp_budget", Parameter::optional(Type::Any)),
            ("words", Parameter::required(Type::Any)),
        ];
        let returns = Type::record([
            ("base_currency", Type::Text),
            ("rate", Type::Number),
            ("budget", money::budget_type()),
            ("supplier", supplier::of_type()),
            ("sensitive", Type::Boolean),
            ("last_price", Type::Number),
            ("in_stock", Type::Number),
            ("lists", Type::list(screening::list_type())),
        ]);
        let mut signature = signature(VERSION, parameters, returns);
        let tables = [BUDGETS, SUPPLIERS, RATES, PRICES, STOCK];
        signature.parameters.extend(tables.map(|kind| (kind.name.into(), Parameter::optional(Type::File))));
        signature.parameters.extend(listing::parameters().map(|(name, parameter)| (name.into(), parameter)));
        Ok(signature)
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let (request, table) = (call.argument("request"), |kind| self.shelf.get(kind, &call));
        let base_currency =
            call.argument("base_currency").to_text().unwrap_or_default().trim().to_uppercase();
        let rate_max_age_days = call.argument("rate_max_age_days").as_number().unwrap_or_default();
        let money = Money {
            request: &request,
            base_currency: &base_currency,
            rates: &table(&RATES).await?,
            rate_max_age_days,
        };
        let or_unknown =
            |found: Result<Value, Value>| found.unwrap_or_else(|unknown| unknown.without_origins());

        let (suppliers, words) = (table(&SUPPLIERS).await?, call.argument("words"));
        let row = supplier::row(&request, &suppliers, &words);
        let listing = Listing::of(supplier::parties(&request, &row), &self.lists, &call).await?;
        let (category, listed) =
            (request.field("keys").field("category"), texts(&call.argument("sensitive_categories")));
        let sensitive =
            category.as_text().map(|category| listed.iter().any(|listed| canonical(listed) == category));
        Ok(Value::record([
            ("base_currency", base_currency.as_str().into()),
            ("rate", or_unknown(money.rate())),
            ("budget", or_unknown(money.budget(&call.argument("erp_budget"), &table(&BUDGETS).await?))),
            ("supplier", supplier::describe(&request, &row, suppliers.is_ok(), &listing, &words)),
            ("sensitive", sensitive.map_or_else(|| category.without_origins(), Value::from)),
            ("last_price", or_unknown(money.last_price(&table(&PRICES).await?))),
            ("in_stock", or_unknown(money.in_stock(&table(&STOCK).await?))),
            ("lists", Value::list(listing.lists)),
        ])
        .into())
    }
}
