//! `knowledge`: keeping knowledge bases, and searching them.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::knowledge::{
    Base, DEFAULT_MODEL, Digest, Found, Hub, Labels, Method, Passage, Revision, Standing, Tally, Updated,
    parse_date, read_queries,
};
use countersign::{Date, Error};
use serde::Serialize;

use super::Desk;
use crate::Exit;
use crate::output::name_of;

const EXCERPT_CHARACTERS: usize = 200;

#[derive(Debug, Subcommand)]
pub(crate) enum Knowledge {
    /// Sync a base with PDF, DOCX, Markdown, text, CSV, XLSX or JSON Lines files, and make it if need be
    Add {
        base: String,
        /// Files or folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        labels: Labelling,
    },
    /// Find the passages that answer a query
    Search {
        #[command(flatten)]
        reading: Reading,
        #[arg(required_unless_present = "queries")]
        query: Option<String>,
        /// A file with a query on each line
        #[arg(long, value_name = "FILE", conflicts_with = "query")]
        queries: Option<PathBuf>,
        /// How many passages to give
        #[arg(long, value_name = "K", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
        top: u16,
        /// The data class of the queries, for an embeddings endpoint [default: confidential]
        #[arg(long, value_name = "CLASS")]
        query_class: Option<String>,
    },
    /// Show passages by their ids
    Get {
        #[command(flatten)]
        reading: Reading,
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// List the bases, or every entry of one
    List { base: Option<String> },
    /// List the snapshots of a base, or what has happened to one entry
    History { base: String, id: Option<String> },
    /// Take entries, or all those of a file, out of a base; earlier snapshots keep them
    Remove {
        base: String,
        #[arg(required = true, value_name = "ID|FILE")]
        names: Vec<String>,
    },
    /// Download an embedding model from Hugging Face, or from the mirror in HF_ENDPOINT
    FetchModel {
        #[arg(default_value = DEFAULT_MODEL)]
        model: String,
        /// A branch, tag or commit [default: a fixed commit of the default model, and main of any other]
        #[arg(long)]
        revision: Option<String>,
        /// A new folder [default: embeddings in the home, where it is used with no configuration]
        #[arg(long, value_name = "DIR")]
        to: Option<PathBuf>,
    },
    /// Give a vector to each passage of a base that has none from the present model
    Embed { base: String },
}

#[derive(Debug, Args)]
#[command(
    next_help_heading = "For passages that do not say (each stays as at the file's last add, unless given)"
)]
pub(crate) struct Labelling {
    /// The first day in force; the file's earlier edition then ends the day before
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// The last day in force
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// The data class [default: confidential]
    #[arg(long)]
    class: Option<String>,
    /// A tag by which packs slice the base; repeat it for more
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// What became of these precedents
    #[arg(long, value_name = "accepted|rejected")]
    standing: Option<Standing>,
}

#[derive(Debug, Args)]
pub(crate) struct Reading {
    base: String,
    /// Only what is in force on this day [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    as_of: Option<Date>,
    /// Only passages with one of these tags
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Only passages of one of these data classes
    #[arg(long = "class", value_name = "CLASS", value_delimiter = ',')]
    classes: Vec<String>,
    /// An earlier snapshot, by the start of its digest
    #[arg(long, value_name = "DIGEST")]
    snapshot: Option<String>,
}

#[derive(Serialize)]
struct Answer<'a> {
    query: &'a str,
    #[serde(flatten)]
    found: Found<'a>,
    as_of: Date,
    snapshot: Digest,
}

#[derive(Serialize)]
struct Listed {
    base: String,
    #[serde(flatten)]
    revision: Revision,
}

impl Desk {
    pub(super) async fn knowledge(&self, command: Knowledge) -> Result<Exit> {
        let (library, output) = (self.home.library(), self.output);
        let progress = |done, all| output.message(format_args!("Embedding: {done} of {all} passages done."));
        match command {
            Knowledge::Add { base, paths, labels: Labelling { from, until, class, tags, standing } } => {
                let labels = Labels { from, until, class, tags: tags.into_iter().collect(), standing };
                let (updated, warnings) = self.home.add_knowledge(&base, &paths, &labels, &progress).await?;
                warnings.iter().for_each(|warning| output.message(format_args!("warning: {warning}")));
                output.result(&updated, describe)?;
            }
            Knowledge::Search { reading, query, queries, top, query_class } => {
                let mut base = self.open_base(reading)?;
                if let Some(class) = query_class {
                    base.query_classes = [class].into();
                }
                let queries =
                    queries.map_or_else(|| Ok(Vec::from_iter(query)), |file| read_queries(&file))?;
                self.search(&base, &queries, top.into()).await?;
            }
            Knowledge::Get { reading, ids } => {
                let base = self.open_base(reading)?;
                for id in ids {
                    let missing = || format!("no passage `{id}` is in force on {} in this slice", base.as_of);
                    let passage = base.get(&id).ok_or_else(|| Error::Usage(missing()))?;
                    output.result(passage, |it| format!("{}\n{}", heading(it).join("  "), it.text))?;
                }
            }
            Knowledge::List { base: Some(base) } => {
                output.list(
                    self.home.base(&base, None)?.snapshot.passages(),
                    "The base is empty.",
                    heading,
                )?;
            }
            Knowledge::List { base: None } => {
                let bases = library.bases().map_err(Error::from)?.into_iter();
                let bases: Vec<_> = bases.map(|(base, revision)| Listed { base, revision }).collect();
                output.list(&bases, "There is no knowledge base.", |it| {
                    vec![it.base.clone(), size(&it.revision)]
                })?;
            }
            Knowledge::History { base, id: None } => {
                let revisions = library.revisions(&base).map_err(Error::from)?;
                output
                    .list(&revisions, "", |it| vec![format!("{:.0}", it.at), size(it), counts(it.tally)])?;
            }
            Knowledge::History { base, id: Some(id) } => {
                output.list(&library.history(&base, &id).map_err(Error::from)?, "", |it| {
                    let when =
                        vec![format!("{:.0}", it.at), format!("{:.12}", it.snapshot), name_of(&it.kind)];
                    [when, heading(&it.passage), vec![excerpt(&it.passage)]].concat()
                })?;
            }
            Knowledge::Remove { base, names } => {
                output.result(&library.remove(&base, &names).await.map_err(Error::from)?, describe)?;
            }
            Knowledge::Embed { base } => {
                output.result(&library.embed(&base, &progress).await.map_err(Error::from)?, describe)?;
            }
            Knowledge::FetchModel { model, revision, to } => {
                output.message(format_args!("Fetching {model}."));
                let hub = Hub::from_environment();
                let fetched = self.home.fetch_model(&hub, &model, revision.as_deref(), to.as_deref()).await?;
                output.result(&fetched, |it| {
                    let (folder, next) = (it.folder.display(), "For bases that exist: knowledge embed BASE");
                    format!(
                        "{} at {:.12} is in {folder} ({} MB).\n{next}",
                        it.model,
                        it.revision,
                        it.bytes / 1_000_000
                    )
                })?;
            }
        }
        Ok(Exit::Done)
    }

    fn open_base(&self, Reading { base, as_of, tags, classes, snapshot }: Reading) -> Result<Base, Error> {
        let mut base = self.home.base(&base, snapshot.as_deref())?;
        base.as_of = as_of.unwrap_or(base.as_of);
        base.slice.tags = tags.into_iter().collect();
        base.slice.classes = (!classes.is_empty()).then(|| classes.into_iter().collect());
        Ok(base)
    }

    async fn search(&self, base: &Base, queries: &[String], top: usize) -> Result<()> {
        let mut had_vectors = false;
        for query in queries {
            let found = base.search(query, top).await?;
            had_vectors |= found.methods.contains(&Method::Vector);
            self.output.result(&Answer { query, found, as_of: base.as_of, snapshot: base.digest }, hits)?;
        }
        if !had_vectors {
            self.output.message(
                "Searched by exact matching and links, with no vectors. They need an embedding model that has \
                 embedded the base and may see the query: see knowledge fetch-model and knowledge embed.",
            );
        }
        Ok(())
    }
}

fn hits(answer: &Answer<'_>) -> String {
    let mut lines = vec![answer.query.to_owned()];
    for (hit, rank) in answer.found.hits.iter().zip(1_u32..) {
        lines.push(format!("{rank:>3}. {:.2}  {}", hit.score, heading(hit.passage).join("  ")));
        lines.push(format!("     {}", excerpt(hit.passage)));
        let links: Vec<_> =
            hit.links.iter().map(|it| format!("{} {}", name_of(&it.kind).replace('_', " "), it.id)).collect();
        lines.extend((!links.is_empty()).then(|| format!("     ({})", links.join("; "))));
    }
    lines.extend(answer.found.hits.is_empty().then(|| "     No passage matches.".into()));
    lines.join("\n")
}

fn heading(passage: &Passage) -> Vec<String> {
    let dates = [("from", passage.from), ("until", passage.until)];
    let labels: Vec<_> = [format!("version {}", passage.version), passage.class.clone()]
        .into_iter()
        .chain(dates.into_iter().filter_map(|(name, date)| Some(format!("{name} {}", date?))))
        .chain(passage.standing.map(|standing| standing.as_str().into()))
        .chain(passage.tags.iter().map(|tag| format!("#{tag}")))
        .collect();
    vec![
        passage.id.clone(),
        format!("[{}]", labels.join(", ")),
        passage.source.to_string(),
        passage.title.clone(),
    ]
}

fn excerpt(passage: &Passage) -> String {
    let text = passage.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let more = if text.chars().count() > EXCERPT_CHARACTERS { "…" } else { "" };
    format!("{text:.EXCERPT_CHARACTERS$}{more}")
}

fn describe(Updated { base, revision, is_new, embedded, withheld }: &Updated) -> String {
    let others =
        [(*embedded, "embedded"), (*withheld, "of a class that the embeddings endpoint may not receive")];
    let counts = [counts(revision.tally), listed(&others)].into_iter().filter(|it| !it.is_empty());
    let state = if *is_new { "now has" } else { "still has" };
    format!("{base} {state} {}\n{}", size(revision), counts.collect::<Vec<_>>().join(", "))
}

fn size(Revision { snapshot, passages, vectors, .. }: &Revision) -> String {
    format!("snapshot {snapshot:.12}: {passages} passages, {vectors} with vectors")
}

fn counts(Tally { added, changed, unchanged, ended, removed, taken_over }: Tally) -> String {
    listed(&[
        (added, "added"),
        (changed, "changed"),
        (unchanged, "unchanged"),
        (ended, "ended"),
        (removed, "removed"),
        (taken_over, "taken over from other files"),
    ])
}

fn listed(counts: &[(usize, &str)]) -> String {
    let some = counts.iter().filter(|(count, _)| *count > 0);
    some.map(|(count, what)| format!("{count} {what}")).collect::<Vec<_>>().join(", ")
}
