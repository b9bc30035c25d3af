//! JSON Schemas of the files that authors write, made from the tables of keys that the loader reads by.
//!
//! They are draft 7, which editors know best. A schema gives keys and shapes; only the loader knows whether names
//! resolve and types fit.

use countersign_pack::grammar::{BORROWING, MANIFEST, REVIEW};
use countersign_rules::Rules;
use countersign_rules::yaml::{Form, Key, Presence};
use serde_json::{Map, Value as Json, json};

use crate::cases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schema {
    /// `pack.yaml`.
    Pack,
    Rules,
    /// A review that has a file of its own.
    Review,
    Case,
}

impl Schema {
    pub const ALL: [Self; 4] = [Self::Pack, Self::Rules, Self::Review, Self::Case];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pack => "pack",
            Self::Rules => "rules",
            Self::Review => "review",
            Self::Case => "case",
        }
    }

    pub fn to_json(self) -> Json {
        let mut definitions = Definitions::default();
        let body = match self {
            Self::Pack => json!({
                "if": {"anyOf": BORROWING.map(|key| json!({"required": [key]}))},
                "then": {"required": ["name"], "allOf": [definitions.schema(MANIFEST, Layer::Over)]},
                "else": definitions.schema(MANIFEST, Layer::Whole),
            }),
            Self::Rules => definitions.schema(Rules::FORM, Layer::Whole),
            // Whether it is laid over another's is said in `pack.yaml`, out of the editor's sight.
            Self::Review => definitions.schema(REVIEW, Layer::Over),
            Self::Case => definitions.schema(cases::FORM, Layer::Whole),
        };
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": format!("Countersign {}", self.name()),
            "type": "object",
            "allOf": [body],
            "definitions": definitions.0,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Whole,
    /// Laid over another pack's, so that any key may be left out, or be null.
    Over,
}

#[derive(Default)]
struct Definitions(Map<String, Json>);

impl Definitions {
    fn schema(&mut self, form: Form, layer: Layer) -> Json {
        match form {
            Form::Any => json!({}),
            // The loader takes `1.0` as it is written, but an editor sees a number.
            Form::Text => json!({"type": ["string", "number"]}),
            Form::Boolean => json!({"type": "boolean"}),
            Form::Whole => json!({"type": "integer", "minimum": 0}),
            Form::Amount => json!({"type": "number", "minimum": 0}),
            Form::Date => json!({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}),
            Form::Word(words) => json!({"enum": words()}),
            // A list replaces the one under it.
            Form::List(item) => json!({"type": "array", "items": self.schema(*item, Layer::Whole)}),
            Form::Map(value) => json!({"type": "object", "additionalProperties": self.entry(*value, layer)}),
            Form::Keys(keys) => self.mapping(keys, layer),
            Form::Either(forms) => {
                json!({"anyOf": forms.iter().map(|form| self.schema(*form, layer)).collect::<Json>()})
            }
            Form::Named(name, form) => self.reference(name, form, layer),
        }
    }

    fn entry(&mut self, form: Form, layer: Layer) -> Json {
        let schema = self.schema(form, layer);
        if layer == Layer::Over { or_null(schema) } else { schema }
    }

    fn mapping(&mut self, keys: &[Key], layer: Layer) -> Json {
        let property = |key: &Key| (key.name, described(self.entry(key.form, layer), key.about));
        let mut schema = Map::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), keys.iter().map(property).collect()),
            ("additionalProperties".into(), false.into()),
        ]);
        let demanded = |presence| {
            keys.iter()
                .filter(move |key| key.presence == presence && layer == Layer::Whole)
                .map(|key| key.name)
        };
        let required: Vec<Json> = demanded(Presence::Required).map(Json::from).collect();
        let one_of: Vec<Json> =
            demanded(Presence::Alternative).map(|key| json!({"required": [key]})).collect();
        let demands =
            [("required", required), ("oneOf", one_of)].into_iter().filter(|(_, it)| !it.is_empty());
        schema.extend(demands.map(|(keyword, demands)| (keyword.into(), demands.into())));
        schema.into()
    }

    fn reference(&mut self, name: &str, form: fn() -> Form, layer: Layer) -> Json {
        let name = if layer == Layer::Over { format!("{name}-over") } else { name.into() };
        if !self.0.contains_key(&name) {
            // The name is taken first, since the form may hold itself.
            self.0.insert(name.clone(), Json::Null);
            let schema = self.schema(form(), layer);
            self.0.insert(name.clone(), schema);
        }
        json!({"$ref": format!("#/definitions/{name}")})
    }
}

fn or_null(mut schema: Json) -> Json {
    if let Some(of_type @ Json::String(_)) = schema.get_mut("type") {
        *of_type = json!([of_type.take(), "null"]);
        return schema;
    }
    json!({"anyOf": [schema, {"type": "null"}]})
}

fn described(schema: Json, about: &str) -> Json {
    match schema {
        // Draft 7 ignores whatever stands beside `$ref`.
        Json::Object(keywords) if !keywords.contains_key("$ref") => {
            [("description".into(), about.into())].into_iter().chain(keywords).collect::<Map<_, _>>().into()
        }
        reference => json!({"description": about, "allOf": [reference]}),
    }
}
