//! Finds the parts of a document by following its relationships (ECMA-376 part 2).

use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use percent_encoding::percent_decode_str;

use super::XmlPart;
use super::xml::Element;
use crate::Cause;
use crate::archive::{self, Archive};
use crate::xml::{relationships_of, resolve};

pub(super) struct Package<'b> {
    archive: Archive<'b>,
    /// Names are the same in any letter case.
    indexes: HashMap<String, usize>,
    /// The last word of each relationship's type, and the part that it leads to.
    related: BTreeSet<(String, String)>,
}

impl<'b> Package<'b> {
    /// Gives the main document too.
    pub(super) fn open(bytes: &'b [u8]) -> Result<(Self, XmlPart), Cause> {
        let mut archive = archive::open(bytes)?;
        archive::check(&mut archive)?;
        let names = archive.file_names().enumerate();
        let indexes: HashMap<_, _> =
            names.filter_map(|(index, name)| Some((name.ok()?.to_lowercase(), index))).collect();
        if indexes.len() < archive.len() || archive.has_duplicate_names() {
            return Err(Cause::damaged("two of its parts have the same name"));
        }
        let mut package = Self { archive, indexes, related: BTreeSet::new() };
        package.follow("")?;
        let main =
            package.parts("officeDocument")?.pop().ok_or(Cause::damaged("its main document is missing"))?;
        package.follow(&main.name)?;
        Ok((package, main))
    }

    /// The parts that are related in one way. One that is named but absent is passed over.
    pub(super) fn parts(&mut self, kind: &str) -> Result<Vec<XmlPart>, Cause> {
        let names: Vec<String> =
            self.related.iter().filter(|it| it.0 == kind).map(|it| it.1.clone()).collect();
        names.iter().filter_map(|name| self.part(name).transpose()).collect()
    }

    fn follow(&mut self, source: &str) -> Result<(), Cause> {
        self.related.clear();
        let Some(list) = self.part(&relationships_of(source))? else { return Ok(()) };
        for link in Element::root(&list)?.all("Relationship") {
            if let (Some(kind), Some(target)) = (link.attribute("Type"), link.attribute("Target")) {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                self.related.insert((kind, resolve(source, &target)));
            }
        }
        Ok(())
    }

    fn part(&mut self, name: &str) -> Result<Option<XmlPart>, Cause> {
        let spellings = [name.into(), percent_decode_str(name).decode_utf8_lossy()];
        let Some(&index) = spellings.iter().find_map(|name| self.indexes.get(&name.to_lowercase())) else {
            return Ok(None);
        };
        let mut file = self.archive.by_index(index).map_err(Cause::damaged)?;
        let mut xml = String::new();
        file.read_to_string(&mut xml).map_err(|error| Cause::Damaged(format!("{name}: {error}")))?;
        Ok(Some(XmlPart { name: file.name().map_err(Cause::damaged)?.into_owned(), xml }))
    }
}
