//! The tools and models that runs may use.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::Fault;
use countersign_core::located::Document;
use countersign_core::prose::Prose;
use countersign_core::spend::Amounts;
use countersign_documents::{Limit, Reader, Scan};
use countersign_knowledge::Snapshot;
use countersign_models::{Model, Providers};
use countersign_notify::Secrets;
use countersign_pack::{Faults, Pack, PackFiles, Proof, Shelf};
use countersign_rules::{Diagnostic, Problem};
use countersign_runtime::{Connector, Resources};
use countersign_tools::{Connections, Discovered, Tool, Toolbox};

use crate::{Config, Error, intake, packs, publish};

#[derive(Debug)]
pub struct Setup {
    pub(crate) resources: Resources,
    pub(crate) run_limits: Amounts,
    pub(crate) command: String,
    pub(crate) checkpoint_folder: Option<PathBuf>,
    pub(crate) masking: countersign_insight::Masking,
    pub(crate) databases: crate::config::Databases,
    pub(crate) embeddings: countersign_embeddings::Config,
    pub(crate) notify: countersign_notify::Config,
    pub(crate) notify_secrets: Secrets,
    /// Where the configuration's relative paths start.
    pub(crate) config_folder: PathBuf,
    pub(crate) versions_of: Option<PathBuf>,
    pub(crate) reader: Reader,
    pub(crate) fonts: countersign_reports::Fonts,
    pub(crate) shadow: crate::shadow::Settings,
    pub(crate) store: crate::store::Section,
}

impl Default for Setup {
    /// The built-in skills and providers, with files parsed in this process.
    fn default() -> Self {
        Self::new(Reader::in_process(), Config::default())
    }
}

impl Setup {
    /// The built-in skills, what the configuration adds, and files parsed by `reader`. Nothing is contacted.
    pub fn new(reader: Reader, config: Config) -> Self {
        let Config {
            models,
            tools,
            spend,
            checkpoints,
            masking,
            databases,
            embeddings,
            notify,
            pdf,
            shadow,
            store,
            ocr,
            folder,
            ..
        } = config;
        let reader = ocr.into_iter().fold(reader, Reader::with_ocr);
        let mut skills = Toolbox::default();
        countersign_skills::all(reader.clone()).into_iter().for_each(|skill| skills.add(skill));
        let providers = Providers::new(models);
        let painter = reader.clone();
        let resources = Resources {
            paint: Arc::new(move |name, bytes, page| {
                painter.photograph(name, bytes, page).map_err(|it| it.to_string())
            }),
            skills,
            connections: Connections::new(tools, &folder),
            connect: Box::new(move |name, defer| providers.connect(name, defer)),
            day_limits: spend.limits.day,
            alerts: spend.alerts,
        };
        let checkpoint_folder = checkpoints.folder(&folder);
        Self {
            resources,
            checkpoint_folder,
            masking,
            databases,
            embeddings,
            notify,
            notify_secrets: Secrets::default(),
            fonts: countersign_reports::Fonts::new(pdf.fonts, &folder, pdf.installed_fonts),
            config_folder: folder,
            versions_of: None,
            run_limits: spend.limits.run,
            command: "countersign".into(),
            reader,
            shadow,
            store,
        }
    }

    /// Adds a tool of your own. It is trusted as the skills are: the origins that it gives are recorded, and
    /// it may be called again after a crash. A tool that writes belongs behind a connection.
    #[must_use]
    pub fn with_tool(mut self, tool: Arc<dyn Tool>) -> Self {
        self.resources.skills.add(tool);
        self
    }

    /// Adds a model of your own, for runs that ask for it by this name.
    #[must_use]
    pub fn with_model(mut self, name: impl Into<String>, model: Arc<dyn Model>) -> Self {
        let (name, others) = (name.into(), self.resources.connect);
        let connect: Connector =
            Box::new(
                move |asked, defer| if asked == name { Ok(model.clone()) } else { others(asked, defer) },
            );
        self.resources.connect = connect;
        self
    }

    /// Where the variables that `[notify]` names are looked up, if not in the environment.
    #[must_use]
    pub fn with_notify_secrets(
        self,
        variables: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { notify_secrets: Secrets::new(variables), ..self }
    }

    /// How the commands shown to people begin, if not with plain `countersign`.
    #[must_use]
    pub fn with_command(self, command: impl Into<String>) -> Self {
        Self { command: command.into(), ..self }
    }

    /// Loads and checks a shipped pack, or else the folder of that name.
    pub fn load_pack(&self, name: &str) -> Result<Arc<Pack>, Error> {
        self.check_pack(packs::find(name)?)
    }

    pub fn check_pack(&self, files: PackFiles) -> Result<Arc<Pack>, Error> {
        check_pack(files, &self.resources.skills)
    }

    /// Holds a pack's writes and data classes against what the operator says of its connections.
    pub fn prove(&self, pack: &Pack) -> Proof {
        pack.prove(&|tool| self.resources.connections.terms(tool))
    }

    /// The tools that an MCP server publishes. This does contact it.
    pub async fn discover(&self, connection: &str) -> Result<Vec<Discovered>, Fault> {
        let discovered = self.resources.connections.discover(connection).await;
        self.resources.connections.close().await;
        discovered
    }

    /// A file's text and tables, as packs see them. Pictures are read by OCR only among `pages`, if given.
    pub fn read(&self, path: &Path, pages: Option<RangeInclusive<u32>>) -> Result<Document, Error> {
        let among = |pages: RangeInclusive<u32>| pages.take(Limit::Pages.most()).collect();
        let scan = pages.map_or(Scan::All, |pages| Scan::Pages { whole: among(pages), glance: false });
        Ok(self.reader.scanning(scan).read(&path.display().to_string(), &intake::read_file(path)?)?)
    }

    /// A file's paragraphs, as packs see them.
    pub fn read_prose(&self, path: &Path) -> Result<Prose, Error> {
        Ok(self
            .reader
            .scanning(Scan::All)
            .read_prose(&path.display().to_string(), &intake::read_file(path)?)?)
    }
}

pub(crate) fn check_pack(files: PackFiles, skills: &Toolbox) -> Result<Arc<Pack>, Error> {
    let pack = countersign_runtime::load_pack(files, skills)?;
    let faults =
        publish::templates(&pack).and_then(|templates| crate::review::check_words(&pack, &templates));
    if let Some(faults) = faults.unwrap_or_else(|it| Some(at_its_line(&pack, &it.file, it.line, it.message)))
    {
        return Err(faults.into());
    }
    for slice in pack.knowledge.values() {
        let Shelf::File(path) = &slice.shelf else { continue };
        if let Err(fault) = Snapshot::from_json_lines(path, pack.files.text(path).unwrap_or_default()) {
            return Err(at_its_line(&pack, path, 1, fault.to_string()).into());
        }
    }
    Ok(Arc::new(pack))
}

fn at_its_line(pack: &Pack, file: &str, line: usize, message: String) -> Faults {
    let text = pack.files.text(file).unwrap_or_default();
    let mut lines = text.split_inclusive('\n');
    let start = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
    let span = start..start + lines.next().map_or(0, |line| line.trim_end().len());
    Faults(vec![Diagnostic::new(file, text, Problem::new(&span, message))])
}
