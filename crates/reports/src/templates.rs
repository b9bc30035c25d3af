//! Compiling and filling a pack's templates.

use std::collections::BTreeSet;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};

use crate::context::Viewer;
use crate::format::Format;
use crate::typeset::{self, Document};
use crate::{Fonts, Subject, filters, output, sums};

/// Bounds a render's time and memory. One unit is an instruction or about 64 bytes.
const FUEL: u64 = 20_000_000;

const BUILT_IN: [(&str, &str); 7] = [
    ("builtin/html.jinja", include_str!("builtin/html.jinja")),
    ("builtin/md.jinja", include_str!("builtin/md.jinja")),
    ("builtin/page.css", include_str!("builtin/page.css")),
    ("builtin/page.html", include_str!("builtin/page.html")),
    ("builtin/run.jinja", include_str!("builtin/run.jinja")),
    ("builtin/sheets.jinja", include_str!("builtin/sheets.jinja")),
    ("builtin/terms.jinja", include_str!("builtin/terms.jinja")),
];

/// How `skip()` ends a render.
#[derive(Debug, thiserror::Error)]
#[error("the template declined")]
struct Declined;

#[derive(Debug)]
pub struct Templates {
    pub(crate) environment: Environment<'static>,
    fonts: Fonts,
}

/// A fault in a template.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct Error {
    pub file: String,
    /// Counts from 1. A fault of the whole file is at its first line.
    pub line: usize,
    pub message: String,
}

impl Templates {
    /// Compiles templates, each given as its path in the pack and its text.
    pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
        let syntax =
            SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        let mut environment = Environment::new();
        environment.set_syntax(syntax.map_err(|error| Error::at("", &error))?);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(FUEL));
        // Only with this does the error for an undefined name say which name.
        environment.set_debug(true);
        // Every file is escaped. How is not known until one is rendered.
        environment.set_auto_escape_callback(|_| AutoEscape::Custom("report".into()));
        environment.add_function("skip", || Err::<(), _>(filters::invalid("").with_source(Declined)));
        sums::install(&mut environment);
        for (path, text) in BUILT_IN {
            environment.add_template(path, text).map_err(|error| Error::at(path, &error))?;
        }
        for (path, text) in files {
            environment
                .add_template_owned(path.to_owned(), text.to_owned())
                .map_err(|error| Error::at(path, &error))?;
        }
        Ok(Self { environment, fonts: Fonts::default() })
    }

    /// The outputs that the template at `path` itself names, in alphabetical order.
    pub fn outputs_named(&self, path: &str) -> BTreeSet<String> {
        let names = self.environment.get_template(path).map(|template| template.undeclared_variables(true));
        let output = |name: &String| Some(name.strip_prefix("outputs.")?.split('.').next()?.into());
        names.iter().flatten().filter_map(output).collect()
    }

    /// The fonts that its PDFs may embed.
    #[must_use]
    pub fn with_fonts(self, fonts: Fonts) -> Self {
        Self { fonts, ..self }
    }

    /// The file that the template at `path` makes, or none if it declines to make one. A `.docx` or `.pdf` that has no
    /// template of its own is set from the `.html` of the same name.
    pub fn render(&self, path: &str, subject: &Subject) -> Result<Option<Vec<u8>>, Error> {
        let typeset = path.rsplit_once('.').filter(|_| self.environment.get_template(path).is_err());
        let Some((stem, ending @ ("docx" | "pdf"))) = typeset else { return self.fill(path, subject) };
        let page = format!("{stem}.html");
        let set = |html: Vec<u8>| {
            let document = Document::read(&String::from_utf8_lossy(&html), subject)?;
            if ending == "pdf" {
                typeset::pdf::write(document, &self.fonts)
            } else {
                typeset::docx::write(&document)
            }
        };
        self.fill(&page, subject)?.map(set).transpose().map_err(|message| Error {
            file: page,
            line: 1,
            message,
        })
    }

    fn fill(&self, path: &str, subject: &Subject) -> Result<Option<Vec<u8>>, Error> {
        let whole = |message: String| Error { file: path.into(), line: 1, message };
        let format = Format::of(path).ok_or_else(|| {
            whole("a report's name must end in .html, .md, .xlsx, .csv, .json or .docx".into())
        })?;
        let viewer = Viewer::new(subject);
        let mut environment = self.environment.clone();
        // As globals, they are seen by imported macros too.
        for (name, value) in viewer.globals(subject) {
            environment.add_global(name, value);
        }
        environment.add_global("format", format.ending());
        filters::install(&mut environment, format, viewer);
        output::install(&mut environment, format, subject);
        match environment.get_template(path).and_then(|template| template.render_captured(())) {
            Ok(rendered) => output::finish(rendered, format, subject).map(Some).map_err(whole),
            Err(error) if causes(&error).any(|cause| cause.is::<Declined>()) => Ok(None),
            Err(error) => Err(Error::at(path, &error)),
        }
    }
}

fn causes(error: &minijinja::Error) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source())
}

impl Error {
    /// The innermost fault, since those around it only say that an include failed.
    pub(crate) fn at(path: &str, error: &minijinja::Error) -> Self {
        let error: &minijinja::Error =
            causes(error).map_while(|cause| cause.downcast_ref()).last().unwrap_or(error);
        let kind = error.kind();
        Self {
            file: error.name().unwrap_or(path).into(),
            line: error.line().unwrap_or(1),
            message: error.detail().map_or_else(|| kind.to_string(), |detail| format!("{kind}: {detail}")),
        }
    }
}
