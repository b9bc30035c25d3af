//! Office files (ECMA-376): new ones, and someone else's, in which all that is not edited stays as it was.

mod package;
pub(crate) mod word;

pub(crate) use countersign_documents::xml::{Element, Splices};
pub(crate) use package::Package;

pub(crate) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// Any text, as the content of an element or of a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    quick_xml::escape::escape(crate::format::legible(text)).into_owned()
}
