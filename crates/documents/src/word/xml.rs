//! How WordprocessingML uses its elements.

use std::str::FromStr;

use super::XmlPart;
use crate::Cause;
pub(super) use crate::xml::Element;

/// How the namespaces that we read end, in their transitional and strict forms.
const NAMESPACES: [&str; 6] = [
    "/wordprocessingml/2006/main",
    "/wordprocessingml/main",
    "/officeDocument/2006/math",
    "/officeDocument/math",
    "/markup-compatibility/2006",
    "/package/2006/relationships",
];

impl<'x> Element<'x> {
    pub(super) fn root(part: &'x XmlPart) -> Result<Self, Cause> {
        let is_known =
            |uri: Option<&str>| uri.is_some_and(|uri| NAMESPACES.iter().any(|end| uri.ends_with(end)));
        Self::parse_where(&part.xml, is_known).map_err(|cause| match cause {
            Cause::Damaged(detail) => Cause::Damaged(format!("{}, {detail}", part.name)),
            other => other,
        })
    }

    /// The children, of which only one is taken where they are alternatives for old and new programs.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().take(if self.name == "AlternateContent" { 1 } else { usize::MAX })
    }

    /// Gathers the outermost elements of a name, at any depth.
    pub(super) fn gather<'e>(&'e self, name: &str, found: &mut Vec<&'e Self>) {
        for child in self.shown() {
            if child.name == name { found.push(child) } else { child.gather(name, found) }
        }
    }

    /// The `w:val` of a child.
    pub(super) fn value<T: FromStr>(&self, child: &'static str) -> Option<T> {
        self.child(child)?.parsed("val")
    }

    /// A child that is on unless it says otherwise.
    pub(super) fn switch(&self, child: &'static str) -> Option<bool> {
        Some(!matches!(self.child(child)?.attribute("val").as_deref(), Some("0" | "false" | "off" | "none")))
    }
}
