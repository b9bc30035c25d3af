//! The Security Council's consolidated list, as XML.

use countersign_core::located::Place;
use countersign_core::{FileRef, Wording};
use countersign_documents::decode;
use encoding_rs::UTF_8;
use quick_xml::events::Event;
use quick_xml::{Reader, escape};

use super::{Entry, Format, Kind, List, date_in, unreadable};
use crate::screening::{Dictionary, identifier};

const ROOT: &str = "CONSOLIDATED_LIST";
const MOST_NESTING: usize = 16;

pub(super) fn is_xml(bytes: &[u8]) -> bool {
    let (start, ..) = UTF_8.decode(bytes.get(..512).unwrap_or(bytes));
    // A workbook may be XML too.
    ["<?xml", "<CONSOLIDATED_LIST"].iter().any(|tag| start.trim_start().starts_with(tag))
        && !start.contains("<Workbook")
}

pub(super) fn read(file: &FileRef, bytes: &[u8], dictionary: &Dictionary) -> Result<List, Wording> {
    let xml = decode(bytes).map_err(|cause| unreadable(file, cause))?;
    let mut list = List::new(Format::Un, file, Vec::new());
    fill(&mut list, &xml, dictionary).map_err(|cause| unreadable(file, cause))?;
    Ok(list)
}

fn fill(list: &mut List, xml: &str, dictionary: &Dictionary) -> Result<(), String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut path, mut text, mut line, mut read) = (Vec::<String>::new(), String::new(), 1_u32, 0);
    loop {
        let damaged =
            |cause: &dyn std::fmt::Display| format!("it is truncated or damaged at line {line}: {cause}");
        let event = reader.read_event().map_err(|cause| damaged(&cause))?;
        let end = reader.buffer_position() as usize;
        let source = xml.get(read..end).unwrap_or_default();
        match event {
            Event::Start(_) if path.len() == MOST_NESTING => return Err(damaged(&"it is nested too deeply")),
            Event::Start(tag) => {
                let name = tag.local_name().into_inner();
                match (path.len(), name) {
                    (0, ROOT) => {
                        let generated = tag.try_get_attribute("dateGenerated").ok().flatten();
                        list.date = generated.and_then(|it| date_in(&it.value)).or(list.date);
                    }
                    (0, _) => return Err(format!("of XML only the UN's {ROOT} is read, and this is {name}")),
                    (2, "INDIVIDUAL") => list.entries.push(Entry::new("", Kind::Person, Place::Line(line))),
                    (2, _) => list.entries.push(Entry::new("", Kind::Organisation, Place::Line(line))),
                    _ => {}
                }
                path.push(name.into());
                text.clear();
            }
            Event::Text(_) | Event::GeneralRef(_) => {
                text += &escape::unescape(source).map_err(|cause| damaged(&cause))?;
            }
            Event::CData(data) => text += &data,
            Event::End(_) => {
                if let (Some(entry), [_, _, _, inside @ ..]) = (list.entries.last_mut(), path.as_slice()) {
                    let inside: Vec<&str> = inside.iter().map(String::as_str).collect();
                    if inside == ["FIRST_NAME"] {
                        (entry.place, entry.quote) = (Place::Line(line), Some(text.trim().into()));
                    }
                    take(entry, &inside, &text.split_whitespace().collect::<Vec<_>>().join(" "), dictionary);
                }
                text.clear();
                path.pop();
                if path.is_empty() {
                    return Ok(());
                }
            }
            Event::Eof => return Err(damaged(&"its end is missing")),
            _ => {}
        }
        (line, read) = (line.saturating_add(source.matches('\n').count() as u32), end);
    }
}

/// Adds the text of one element, whose path starts inside the entry.
fn take(entry: &mut Entry, path: &[&str], text: &str, dictionary: &Dictionary) {
    match path {
        _ if text.is_empty() => {}
        ["DATAID"] => entry.id = text.into(),
        ["FIRST_NAME"] => entry.names.insert(0, text.into()),
        ["SECOND_NAME" | "THIRD_NAME" | "FOURTH_NAME"] => match entry.names.first_mut() {
            Some(name) => name.extend([" ", text]),
            None => entry.names.push(text.into()),
        },
        ["NAME_ORIGINAL_SCRIPT"] | [_, "ALIAS_NAME"] => entry.names.extend(aliases(text)),
        ["INDIVIDUAL_DOCUMENT", "NUMBER"] => {
            entry.identifiers.extend(identifier::in_remark(text, dictionary));
            entry.identifiers.extend(identifier::is_number(text).then(|| text.into()));
        }
        ["REFERENCE_NUMBER" | "UN_LIST_TYPE"] | ["NATIONALITY", "VALUE"] | ["ENTITY_ADDRESS", "COUNTRY"] => {
            entry.details.push(text.into());
        }
        ["INDIVIDUAL_DATE_OF_BIRTH", "DATE" | "YEAR"] => entry.details.push(format!("DOB {text}")),
        _ => {}
    }
}

/// One element may hold several, as in `Name (original script: Имя; Other)`.
fn aliases(text: &str) -> Vec<String> {
    let (outside, inside) = text.strip_suffix(')').and_then(|it| it.rsplit_once('(')).unwrap_or((text, ""));
    // A lone word in brackets is as likely a place as a name, unless it is in capitals or another script.
    let is_name = |part: &&str| part.contains(' ') || !part.chars().any(|c| c.is_ascii_lowercase());
    let inside = inside.rsplit(':').next().unwrap_or_default().split(';').map(str::trim).filter(is_name);
    let parts =
        outside.split(';').map(str::trim).chain(inside).filter(|part| !part.is_empty() && *part != text);
    [text].into_iter().chain(parts).map(str::to_owned).collect()
}
