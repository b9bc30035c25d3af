//! The parts of an Office file, their content types and their relationships.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use countersign_documents::xml::{self, relationships_of};
use percent_encoding::percent_decode_str;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{DECLARATION, Element, Splices};

const CONTENT_TYPES: &str = "[Content_Types].xml";
const MAX_PART_BYTES: u64 = 128 << 20;
const NO_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

#[derive(Debug)]
pub(crate) struct Package {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each name in the archive by its lower case, since the format ignores case.
    names: BTreeMap<String, String>,
    /// None for a part that is removed.
    changed: BTreeMap<String, Option<String>>,
    /// The workbook, or the document.
    pub(crate) main: String,
    /// What the file's kinds of relationship begin with. The strict form of the format has its own.
    vocabulary: String,
}

#[derive(Debug)]
pub(crate) struct Relationship {
    pub(crate) id: String,
    /// The last word of its type: `worksheet`.
    pub(crate) kind: String,
    pub(crate) part: String,
    vocabulary: String,
}

impl Package {
    /// A template, or a file with macros, becomes the plain `content_type` that the report's name promises.
    pub(crate) fn open(bytes: Vec<u8>, content_type: &str) -> Result<Self, String> {
        let archive = ZipArchive::new(Cursor::new(Arc::from(bytes))).map_err(|error| error.to_string())?;
        let names = archive.file_names().flatten().map(|name| (name.to_lowercase(), name.into())).collect();
        let (changed, main, vocabulary) = Default::default();
        let mut package = Self { archive, names, changed, main, vocabulary };
        let main = package.relationships("")?.into_iter().find(|it| it.kind == "officeDocument");
        let Relationship { part, vocabulary, .. } = main.ok_or("it has no main part")?;
        (package.main, package.vocabulary) = (part.clone(), vocabulary);
        package.declare(&part, Some(content_type))?;
        package.remove("vbaProject")?;
        Ok(package)
    }

    fn has(&self, name: &str) -> bool {
        self.changed.get(name).map_or_else(|| self.names.contains_key(&name.to_lowercase()), Option::is_some)
    }

    fn as_stored(&self, name: &str) -> String {
        self.names.get(&name.to_lowercase()).map_or(name, String::as_str).to_owned()
    }

    pub(crate) fn read(&self, name: &str) -> Result<String, String> {
        let name = self.as_stored(name);
        if let Some(changed) = self.changed.get(&name) {
            return changed.clone().ok_or_else(|| format!("{name} is missing"));
        }
        let mut archive = self.archive.clone();
        let part = archive.by_name(&name).map_err(|error| format!("{name}: {error}"))?;
        let mut xml = String::new();
        match part.take(MAX_PART_BYTES + 1).read_to_string(&mut xml) {
            Ok(size) if size as u64 > MAX_PART_BYTES => Err(format!("{name} is larger than 128 MiB")),
            Ok(_) => Ok(xml),
            Err(error) => Err(format!("{name}: {error}")),
        }
    }

    pub(crate) fn write(&mut self, name: &str, xml: String) {
        self.changed.insert(self.as_stored(name), Some(xml));
    }

    /// A part that gets no splice stays as it is stored.
    pub(crate) fn edit(
        &mut self,
        name: &str,
        edit: impl FnOnce(&Element, &mut Splices) -> Result<(), String>,
    ) -> Result<(), String> {
        let (xml, mut splices) = (self.read(name)?, Splices::default());
        edit(&Element::parse(&xml).map_err(|cause| format!("{name}: {cause}"))?, &mut splices)?;
        if !splices.is_empty() {
            self.write(name, splices.apply(&xml));
        }
        Ok(())
    }

    /// Those of a part, or with no name those of the whole, that lead to a part that exists.
    pub(crate) fn relationships(&self, of: &str) -> Result<Vec<Relationship>, String> {
        let name = relationships_of(of);
        let xml = if self.has(&name) { self.read(&name)? } else { NO_RELATIONSHIPS.into() };
        let read = |element: &Element| {
            let of_type = element.attribute("Type")?;
            let (vocabulary, kind) = of_type.rsplit_once('/')?;
            let part = self.as_stored(&resolve(of, &element.attribute("Target")?));
            let id = element.attribute("Id")?;
            self.has(&part).then(|| Relationship {
                id,
                kind: kind.into(),
                part,
                vocabulary: vocabulary.into(),
            })
        };
        Ok(Element::parse(&xml)?.children.iter().filter_map(read).collect())
    }

    /// The part of this kind that belongs to the main one.
    pub(crate) fn related(&self, kind: &str) -> Result<Option<String>, String> {
        Ok(self.relationships(&self.main)?.into_iter().find(|it| it.kind == kind).map(|it| it.part))
    }

    /// Adds a part beside the main one, named for its kind.
    pub(crate) fn add(&mut self, kind: &str, content_type: &str, xml: String) -> Result<String, String> {
        let (file, relationships) = (format!("{kind}.xml"), relationships_of(&self.main));
        let (name, of_type) = (resolve(&self.main, &file), format!("{}/{kind}", self.vocabulary));
        if !self.has(&relationships) {
            self.write(&relationships, format!("{DECLARATION}{NO_RELATIONSHIPS}"));
        }
        self.unrelate(kind)?;
        self.edit(&relationships, |root, splices| {
            let numbers =
                root.children.iter().filter_map(|it| it.attribute("Id")?.strip_prefix("rId")?.parse().ok());
            let id = u64::from(numbers.max().unwrap_or(0_u32)) + 1;
            let (prefix, of_type) = (root.prefix(), super::escape(&of_type));
            splices.append(
                root,
                &format!(r#"<{prefix}Relationship Id="rId{id}" Type="{of_type}" Target="{file}"/>"#),
            );
            Ok(())
        })?;
        self.declare(&name, Some(content_type))?;
        self.write(&name, xml);
        Ok(name)
    }

    /// Removes the main part's part of this kind, if it has one.
    pub(crate) fn remove(&mut self, kind: &str) -> Result<(), String> {
        let Some(name) = self.related(kind)? else { return Ok(()) };
        self.unrelate(kind)?;
        self.declare(&name, None)?;
        self.changed.extend([(self.as_stored(&relationships_of(&name)), None), (name, None)]);
        Ok(())
    }

    fn unrelate(&mut self, kind: &str) -> Result<(), String> {
        self.edit(&relationships_of(&self.main), |root, splices| {
            let is_it =
                |it: &&Element| it.attribute("Type").is_some_and(|it| it.rsplit('/').next() == Some(kind));
            root.children.iter().filter(is_it).for_each(|it| splices.replace(it, ""));
            Ok(())
        })
    }

    fn declare(&mut self, name: &str, content_type: Option<&str>) -> Result<(), String> {
        self.edit(CONTENT_TYPES, |root, splices| {
            let is_it = |it: &&Element| {
                it.attribute("PartName").is_some_and(|it| resolve("", &it).eq_ignore_ascii_case(name))
            };
            let found = root.all("Override").find(is_it);
            if found.and_then(|it| it.attribute("ContentType")).as_deref() != content_type {
                found.into_iter().for_each(|it| splices.replace(it, ""));
                let (prefix, name) = (root.prefix(), super::escape(name));
                let entry = content_type
                    .map(|it| format!(r#"<{prefix}Override PartName="/{name}" ContentType="{it}"/>"#));
                splices.append(root, &entry.unwrap_or_default());
            }
            Ok(())
        })
    }

    /// Parts keep their order, and those that were not changed are not even unpacked.
    pub(crate) fn into_bytes(mut self) -> Result<Vec<u8>, String> {
        let mut write = || -> zip::result::ZipResult<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for index in 0..self.archive.len() {
                let part = self.archive.by_index_raw(index)?;
                let name = part.name()?.into_owned();
                match self.changed.remove(&name) {
                    Some(Some(xml)) => store(&mut zip, &name, &xml)?,
                    Some(None) => {}
                    None => zip.raw_copy_file(part)?,
                }
            }
            for (name, xml) in &self.changed {
                xml.iter().try_for_each(|xml| store(&mut zip, name, xml))?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|error| error.to_string())
    }
}

/// A new file of these parts.
pub(crate) fn zipped<'a>(parts: impl IntoIterator<Item = (&'a str, String)>) -> Result<Vec<u8>, String> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = parts.into_iter().try_for_each(|(name, xml)| store(&mut zip, name, &xml));
    stored.and_then(|()| zip.finish()).map(Cursor::into_inner).map_err(|error| error.to_string())
}

/// With a fixed time, so that the bytes are always the same.
fn store(zip: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, xml: &str) -> zip::result::ZipResult<()> {
    zip.start_file(name, SimpleFileOptions::DEFAULT)?;
    Ok(zip.write_all(xml.as_bytes())?)
}

fn resolve(from: &str, target: &str) -> String {
    xml::resolve(from, &percent_decode_str(target).decode_utf8_lossy())
}
