//! The words and keys of types, of models' answers and of data classes.

use countersign_core::Type;
use countersign_rules::yaml::Form::{self, Either, Keys, List, Map, Named, Text, Word};
use countersign_rules::yaml::Key;

use crate::Shape;

pub(super) const TYPE: Form = Named("type", || Either(&[Word(type_words), Keys(TYPE_FORMS)]));
pub(super) const SHAPE: Form = Named("shape", || Either(&[Word(shape_words), Keys(SHAPE_FORMS)]));
pub(super) const CLASS: Form = Named("class", || Either(&[Text, Map(&CLASS)]));

pub(crate) const TYPES: [(&str, Type); 6] = [
    ("boolean", Type::Boolean),
    ("file", Type::File),
    ("any", Type::Any),
    ("number", Type::Number),
    ("date", Type::Date),
    ("text", Type::Text),
];
pub(crate) const QUOTABLE: [(&str, Type); 3] =
    [("number", Type::Number), ("date", Type::Date), ("text", Type::Text)];
pub(crate) const SHAPES: [(&str, Shape); 5] = [
    ("boolean", Shape::Boolean),
    ("prose", Shape::Prose),
    ("cited", Shape::Cited),
    ("line", Shape::Line),
    ("transcribed", Shape::Transcribed),
];

pub(crate) const TYPE_FORMS: &[Key] = &[
    Key::alternative("one_of", List(&Text), "A label from this closed set."),
    Key::alternative("list", TYPE, "A list of items of this type."),
    Key::alternative("record", Map(&TYPE), "A record of these fields."),
];

pub(crate) const SHAPE_FORMS: &[Key] = &[
    Key::alternative("one_of", List(&Text), "A label from this closed set."),
    Key::alternative("field_of", Text, "The name of a field of this argument, or nothing."),
    Key::alternative("quoted", Word(|| Form::words(&QUOTABLE)), "A quote, from which code reads the value."),
    Key::alternative("list", SHAPE, "A list of answers of this shape."),
    Key::alternative("record", Map(&SHAPE), "A record of these fields."),
];

fn type_words() -> Vec<&'static str> {
    Form::words(&TYPES)
}

fn shape_words() -> Vec<&'static str> {
    Form::words(&SHAPES)
}
