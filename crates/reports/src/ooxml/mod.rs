//! Editing someone else's Office file (ECMA-376) so that all that is not edited stays as it was.

mod element;
mod package;

pub(crate) use element::{Element, Splices};
pub(crate) use package::{Package, zipped};

pub(crate) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// Any text, as the content of an element or of a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    quick_xml::escape::escape(crate::format::legible(text)).into_owned()
}
