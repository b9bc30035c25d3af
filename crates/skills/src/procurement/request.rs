//! A request's fields, and one list of all that is wrong with them.

use countersign_core::name::canonical;
use countersign_core::numeral::narrow;
use countersign_core::{
    Decimal, Digest, Fault, Language, Parameter, Record, Signature, Type, UnknownKind, Value, Wording,
};
use countersign_documents::cells::Unit;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use super::{VERSION, plain, texts};
use crate::skill::signature;

/// Far beyond any purchase, and small enough that no product or total of such numbers overflows.
const MAX_AMOUNT: u64 = 1_000_000_000_000_000;
const MAX_TERMS: u64 = 1_200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Required,
    Optional,
}

const FIELDS: [(&str, Type, Need); 13] = [
    ("id", Type::Text, Need::Optional),
    ("date", Type::Date, Need::Required),
    ("requester", Type::Text, Need::Required),
    ("cost_centre", Type::Text, Need::Required),
    ("supplier", Type::Text, Need::Required),
    ("category", Type::Text, Need::Required),
    ("amount", Type::Number, Need::Required),
    ("currency", Type::Text, Need::Required),
    ("term_months", Type::Number, Need::Optional),
    ("renewals", Type::Number, Need::Optional),
    ("item", Type::Text, Need::Optional),
    ("quantity", Type::Number, Need::Optional),
    ("bank_account", Type::Text, Need::Optional),
];
const KEYS: [&str; 4] = ["requester", "cost_centre", "supplier", "category"];

pub(super) struct Check;

#[async_trait]
impl Tool for Check {
    fn name(&self) -> &str {
        "procurement.request"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let fields = FIELDS.map(|(name, of_type, _)| (name, of_type));
        let parameters = [
            ("given", Parameter::required(Type::record(fields.clone()))),
            ("stated", Parameter::optional(Type::Any)),
            ("currencies", Parameter::required(Type::Any)),
        ];
        let found = [
            ("complete", Type::Boolean),
            ("defects", Type::list(Type::wording())),
            ("keys", Type::record(KEYS.map(|name| (name, Type::Text)))),
            ("fingerprint", Type::Text),
        ];
        Ok(signature(VERSION, parameters, Type::record(fields.into_iter().chain(found))))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let [given, stated, currencies] = ["given", "stated", "currencies"].map(|name| call.argument(name));
        let (mut request, mut defects) = (Record::new(), Vec::new());
        for (name, _, need) in FIELDS {
            let checked = choose(name, &given, &stated).and_then(|value| match name {
                _ if value.is_missing() && need == Need::Required => {
                    Err(defect(name, "is missing", "未填写"))
                }
                _ if value.is_missing() => Ok(value),
                "currency" => currency(value, request.get("amount"), &currencies),
                _ => in_range(name, value),
            });
            let value = checked.unwrap_or_else(|cause| {
                defects.push(Value::from(cause.clone()));
                Value::unknown(UnknownKind::Unsettled, cause)
            });
            request.insert(name.into(), value);
        }
        Ok(summed_up(request, defects).into())
    }
}

fn summed_up(mut request: Record, defects: Vec<Value>) -> Value {
    let fields = Value::from(request.clone());
    let fingerprint = Digest::of_json(&fields.bare());
    if fields.field("id").is_missing() {
        request.insert("id".into(), format!("{fingerprint:.8}").into());
    }
    // A code such as 1.10 is not 11.0, but a firm is the same with or without its full stops.
    let key = |name| {
        let (field, form) = (fields.field(name), if name == "supplier" { plain } else { canonical });
        (name, field.as_text().map_or_else(|| Value::missing(name), |text| form(text).into()))
    };
    request.extend([
        ("complete".into(), defects.is_empty().into()),
        ("defects".into(), Value::list(defects)),
        ("keys".into(), Value::record(KEYS.map(key))),
        ("fingerprint".into(), fingerprint.to_string().into()),
    ]);
    request.into()
}

/// What a person gave comes before what a model found in their message.
fn choose(name: &str, given: &Value, stated: &Value) -> Result<Value, Wording> {
    let value = given.field(name);
    match value.as_unknown() {
        None if value.as_text().is_some_and(|text| canonical(text).is_empty()) => {
            return Ok(Value::missing(name));
        }
        None => return Ok(value),
        Some(_) if value.is_missing() => {}
        Some(unknown) => {
            return Err(Wording::each(|language| format!("{name}: {}", unknown.cause.get(language))));
        }
    }
    let found: Vec<Value> = stated.field(name).items().collect();
    match found.split_first() {
        None => Ok(Value::missing(name)),
        Some((first, rest)) if rest.iter().all(|other| other.bare() == first.bare()) => Ok(first.clone()),
        Some(_) => Err(defect(name, "is stated in several ways in the message", "在原文中有多个不同的值")),
    }
}

fn in_range(name: &str, value: Value) -> Result<Value, Wording> {
    let Some(number) = value.as_number() else { return Ok(value) };
    let is_count = |least: u64| number.is_integer() && (least.into()..=MAX_TERMS.into()).contains(&number);
    match name {
        "term_months" if !is_count(1) => {
            Err(defect(name, "must be a whole number from 1 to 1,200", "须为 1 至 1,200 的整数"))
        }
        "renewals" if !is_count(0) => {
            Err(defect(name, "must be a whole number from 0 to 1,200", "须为 0 至 1,200 的整数"))
        }
        "quantity" if number <= Decimal::ZERO => Err(defect(name, "must be above zero", "须大于零")),
        _ if number.abs() > MAX_AMOUNT.into() => Err(defect(name, "is too large", "数值过大")),
        _ => Ok(value),
    }
}

/// Its code, unless the amount was printed with another currency's.
fn currency(value: Value, amount: Option<&Value>, currencies: &Value) -> Result<Value, Wording> {
    let text = value.to_text().unwrap_or_default();
    let Ok([code]) = <[String; 1]>::try_from(codes(&text, currencies)) else {
        return Err(defect(
            "currency",
            &format!("`{text}` is not one currency's code, such as USD"),
            &format!("“{text}”不是明确的币种代码（如 CNY）"),
        ));
    };
    let printed = amount
        .and_then(Value::source)
        .filter(|source| source.chosen_by.is_none())
        .map_or("", |source| &source.quote);
    let signed = printed_codes(printed, currencies);
    if !signed.is_empty() && !signed.contains(&code) {
        return Err(defect(
            "currency",
            &format!("is {code}, but the amount reads `{printed}`"),
            &format!("为 {code}，但金额写作“{printed}”"),
        ));
    }
    Ok(Value { origin: value.origin, ..code.into() })
}

/// The codes that an amount's words can stand for. A multiple may be among them, as in `£1.5m` or `30万欧元`.
fn printed_codes(printed: &str, currencies: &Value) -> Vec<String> {
    let printed: String = printed.chars().map(narrow).collect();
    let words = |text: &str| text.replace(|c: char| "0123456789.,'’()+- ".contains(c), "");
    let all = words(&printed);
    let lead = printed.split(char::is_numeric).next().map(words);
    let named = Unit::of(&printed.replace(char::is_numeric, " ")).currency;
    let last = all.chars().last().map(String::from);
    let readings = [named, lead, Some(all), last].into_iter().flatten();
    readings.map(|word| codes(&word, currencies)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The codes that a currency's name or sign can stand for.
pub(super) fn codes(text: &str, currencies: &Value) -> Vec<String> {
    let name = canonical(text);
    if name.is_empty() {
        return Vec::new();
    }
    let known = currencies.as_record().into_iter().flatten();
    if let Some((code, _)) = known.clone().find(|(code, _)| code.eq_ignore_ascii_case(&name)) {
        return vec![code.clone()];
    }
    let named = known.filter(|(_, names)| texts(names).iter().any(|other| canonical(other) == name));
    let named: Vec<String> = named.map(|(code, _)| code.clone()).collect();
    let is_code = name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    if named.is_empty() && is_code { vec![name.to_ascii_uppercase()] } else { named }
}

fn defect(name: &str, en: &str, zh: &str) -> Wording {
    Wording::each(|language| format!("{name} {}", if language == Language::En { en } else { zh }))
}
