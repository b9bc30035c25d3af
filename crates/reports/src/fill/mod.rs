//! Values put into a user's own workbook.

mod address;
mod formulas;
mod sheet;
mod styles;

use std::collections::HashMap;

use countersign_core::Language;
use countersign_core::located::{Place, Span};
use countersign_documents::Cause;
use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value as Shown, context};

use self::address::Address;
use self::sheet::{Put, Writer};
use self::styles::Styles;
use crate::Files;
use crate::cell::Cell;
use crate::filters::invalid;
use crate::ooxml::{Element, Package, Splices};

const WORKBOOK: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml";

#[derive(Debug)]
pub(crate) struct Form {
    file: String,
    package: Package,
    sheets: Vec<Sheet>,
    counts_from_1904: bool,
}

#[derive(Debug)]
struct Sheet {
    name: String,
    part: String,
    puts: Vec<Put>,
}

pub(crate) fn install(environment: &mut Environment<'static>, files: Files, language: Language) {
    environment.add_function("fill", move |state: &mut State, file: &Shown| {
        if state.get_extension::<Option<Form>>().is_some() {
            return Err(invalid("a report can fill only one workbook"));
        }
        let (file, bytes) = files.open(file)?;
        let pages = match files.reader.read(&file.name, &bytes) {
            Err(error) if matches!(error.cause, Cause::Blank) => Vec::new(),
            read => read.map_err(|error| invalid(error.to_string()))?.pages,
        };
        let form = Form::open(&file.name, bytes).map_err(|cause| {
            invalid(format!(
                "{} cannot be filled: save it from Excel as an .xlsx workbook ({cause})",
                file.name
            ))
        })?;
        state.get_or_insert_extension(Some(form));
        Ok(pages
            .iter()
            .flat_map(|page| &page.lines)
            .flat_map(|line| &line.spans)
            .filter_map(found)
            .collect::<Shown>())
    });
    environment.add_function(
        "put",
        move |state: &mut State, place: &Shown, value: &Shown, options: Kwargs| {
            let steps = |way| options.get::<Option<u16>>(way).map(Option::unwrap_or_default);
            let (right, down) = (steps("right")?, steps("down")?);
            options.assert_all_used()?;
            state.consume_fuel(10 + u64::from(right) + u64::from(down))?;
            let form = state.get_extension_mut::<Option<Form>>().and_then(Option::as_mut);
            let form = form.ok_or_else(|| invalid("call `fill` before `put`"))?;
            let (name, from) = address::of(place)?;
            let content = Cell::of(value, language)?.content;
            form.sheet(name.as_deref())?.puts.push(Put { from, right, down, content });
            Ok::<_, Error>(())
        },
    );
}

fn found(span: &Span) -> Option<Shown> {
    let Place::Cell { sheet, row, column } = &span.place else { return None };
    let cell = Address { row: *row, column: *column }.to_string();
    Some(
        context! { sheet => sheet.as_deref(), cell, row => row + 1, column => column + 1, text => &span.text },
    )
}

impl Form {
    fn open(file: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let package = Package::open(bytes, WORKBOOK)?;
        let worksheets =
            package.relationships(&package.main)?.into_iter().filter(|it| it.kind == "worksheet");
        let mut parts: HashMap<_, _> = worksheets.map(|it| (it.id, it.part)).collect();
        let xml = package.read(&package.main)?;
        let workbook = Element::parse(&xml)?;
        let sheets =
            workbook.child("sheets").ok_or("it has no sheets")?.children.iter().filter_map(|sheet| {
                Some(Sheet {
                    name: sheet.attribute("name")?,
                    part: parts.remove(&sheet.attribute("id")?)?,
                    puts: Vec::new(),
                })
            });
        let counts_from_1904 = workbook.child("workbookPr").is_some_and(|it| it.is_on("date1904"));
        Ok(Self { file: file.into(), sheets: sheets.collect(), package, counts_from_1904 })
    }

    fn sheet(&mut self, name: Option<&str>) -> Result<&mut Sheet, Error> {
        let is_it =
            |sheet: &&mut Sheet| name.is_none_or(|name| sheet.name.to_lowercase() == name.to_lowercase());
        let missing = || invalid(format!("{} has no sheet `{}`", self.file, name.unwrap_or_default()));
        self.sheets.iter_mut().find(is_it).ok_or_else(missing)
    }

    pub(crate) fn write(self, language: Language) -> Result<Vec<u8>, String> {
        let Self { file, mut package, sheets, counts_from_1904 } = self;
        let write = || {
            let part = package.related("styles")?;
            let xml = part.as_ref().map_or(Ok("<styleSheet/>".into()), |part| package.read(part))?;
            let root = Element::parse(&xml)?;
            let mut writer = Writer { styles: Styles::new(&root), counts_from_1904, language };
            for Sheet { name, part, puts } in &sheets {
                let filled = package.edit(part, |sheet, splices| writer.fill(sheet, puts, splices));
                filled.map_err(|cause| format!("sheet `{name}`: {cause}"))?;
            }
            if let Some((part, splices)) = part.zip(writer.styles.additions()) {
                package.write(&part, splices.apply(&xml));
            }
            // It lists formulas that may be gone. Excel makes it again.
            package.remove("calcChain")?;
            package.edit(&package.main.clone(), calculate_on_opening)?;
            package.into_bytes()
        };
        write().map_err(|cause: String| format!("{file} cannot be filled: {cause}"))
    }
}

fn calculate_on_opening(workbook: &Element, splices: &mut Splices) -> Result<(), String> {
    const BEFORE: [&str; 4] = ["sheets", "functionGroups", "externalReferences", "definedNames"];
    if let Some(settings) = workbook.child("calcPr") {
        splices.replace(settings, settings.rewritten(&[("fullCalcOnLoad", Some("1"))], ""));
    } else {
        let last =
            workbook.children.iter().rfind(|it| BEFORE.contains(&it.name)).ok_or("it has no sheets")?;
        splices.insert(last.span.end, format!(r#"<{}calcPr fullCalcOnLoad="1"/>"#, workbook.prefix()));
    }
    Ok(())
}
