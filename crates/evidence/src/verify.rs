//! Checking a bundle, from its bytes to its conclusions.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::sync::Arc;

use countersign_core::event::{Event, PackRef};
use countersign_core::{Digest, RunId};
use countersign_kernel::{Divergence, Replay, replay};
use countersign_ledger::Earlier;
use countersign_ledger::proof::Checkpoint;
use countersign_pack::PackFiles;
use countersign_tools::{Files, Toolbox};

use crate::acts::Authority;
use crate::anchor::{Pins, anchor};
use crate::archive::Archive;
use crate::dossier::{Dossier, Entries, Renderer};
use crate::flaw::{Flaw, none_of};
use crate::manifest::{Bundle, RENDERER, path};
use crate::provenance::Provenance;
use crate::scans::Ocr;
use crate::skills::{self, Declared, Loaded, Sources};
use crate::stream::Stream;
use crate::verdict::{Findings, Trusted, TrustedKind, Verdict, taken_on_trust};

/// Reads nothing but `file`, and calls nothing but `skills`.
pub async fn verify(
    file: File,
    pins: &Pins,
    skills: &Toolbox,
    renderer: Renderer<'_>,
    is_shipped: fn(&PackRef) -> bool,
    ocr: Ocr<'_>,
) -> Verdict {
    let examine = async {
        let bundle = Arc::new(Bundle::open(Archive::open(file)?)?);
        let Record { dossier, authority, earlier, replay } = Record::read(&bundle, skills)?;
        check_sources(&bundle, &dossier)?;
        let (repeated, unrepeated) = repeat_skills(&bundle, &dossier, &replay, skills, ocr).await?;
        let anchors = anchor(pins, &dossier, &authority, &earlier, &inputs(&replay, &repeated))?;
        let excuse = || ocr.excuse(&replay, &bundle, dossier.sources.values());
        let (pages, other_pages) = compare_files(&bundle, &dossier, renderer, excuse)?;

        let release = Provenance::of(&dossier, is_shipped);
        let Dossier { stream, run, acts, loaded, key, .. } = dossier;
        let trusted = taken_on_trust(&replay, &stream.events, |taken| loaded.can_repeat(taken));
        Ok(Findings {
            run: stream.run,
            pack: run.pack().id.clone(),
            released: run.submission().is_released() && release.is_proved(),
            release,
            status: run.status(),
            exported: bundle.manifest.exported,
            key,
            files: bundle.manifest.files.len(),
            events: stream.events.len(),
            skills: repeated.len(),
            pages,
            acts,
            anchors,
            not_recomputed: other_pages.into_iter().chain(unrepeated).chain(trusted).collect(),
        })
    };
    examine.await.into()
}

/// A bundle's events, proved and decided again, with every act checked.
struct Record {
    dossier: Dossier,
    authority: Authority,
    earlier: Vec<Earlier>,
    replay: Replay,
}

impl Record {
    fn read(bundle: &Bundle, skills: &Toolbox) -> Result<Self, Flaw> {
        let (manifest, (checkpoint, earlier)) = (&bundle.manifest, read_checkpoints(bundle)?);
        let read = |run, name| Stream::read(run, name, &bundle.text(name)?, checkpoint.tree());
        let stream = read(manifest.run, path::EVENTS)?.ending_at(manifest.head)?;
        let authority = Authority::new(read(RunId::SYSTEM, path::SYSTEM)?.ending_at(manifest.system_head)?)?;

        let events: Vec<Event> = stream.events.iter().map(|recorded| recorded.event.clone()).collect();
        let loaded = load_pack(bundle, events.first(), skills)?;
        let replay =
            replay(loaded.pack.clone(), &events).map_err(|Divergence { position, cause, .. }| {
                Flaw::at(path::EVENTS, position + 1, format_args!("it {cause}"))
            })?;
        let dossier = Dossier::new(stream, &authority, loaded, manifest.key.clone(), checkpoint)?;
        Ok(Self { dossier, authority, earlier, replay })
    }
}

fn read_checkpoints(bundle: &Bundle) -> Result<(Checkpoint, Vec<Earlier>), Flaw> {
    let (key, checkpoint) = (&bundle.manifest.key, bundle.text(path::CHECKPOINT)?.parse::<Checkpoint>());
    let checkpoint = checkpoint.map_err(|malformed| Flaw::new(path::CHECKPOINT, malformed))?;
    if !checkpoint.is_signed_by(key) {
        return Err(Flaw::new(path::CHECKPOINT, "it is not signed by the key that signs the manifest"));
    }
    let earlier: Vec<Earlier> = bundle.json(path::EARLIER)?;
    for Earlier { checkpoint: older, proof } in &earlier {
        if !older.is_signed_by(key) || !checkpoint.tree().extends(&older.tree(), proof) {
            let cause = format!("the checkpoint of size {} does not lead to the bundle's", older.tree().size);
            return Err(Flaw::new(path::EARLIER, cause));
        }
    }
    Ok((checkpoint, earlier))
}

fn load_pack(bundle: &Bundle, first: Option<&Event>, skills: &Toolbox) -> Result<Loaded, Flaw> {
    let Some(Event::RunStarted(submission)) = first else {
        return Err(Flaw::at(path::EVENTS, 1, "it does not start a run"));
    };
    let names = bundle.manifest.files.keys().filter_map(|name| Some((name.strip_prefix(path::PACK)?, name)));
    let files = names.map(|(inner, name)| Ok((inner.into(), bundle.read(name)?)));
    let files = PackFiles::verbatim(files.collect::<Result<_, Flaw>>()?);
    if files.digest() != submission.pack.digest {
        return Err(Flaw::new(path::PACK, "these files are not the pack that the run started with"));
    }
    Loaded::new(files, skills, &bundle.json::<Vec<Declared>>(path::SKILLS)?)
}

fn check_sources(bundle: &Bundle, dossier: &Dossier) -> Result<(), Vec<Flaw>> {
    none_of(dossier.sources.iter().filter_map(|(digest, name)| match bundle.manifest.files.get(name) {
        Some(found) if found == digest => None,
        Some(_) => Some(Flaw::new(name, "it is not the file that was submitted")),
        None => Some(Flaw::new(name, "it is missing")),
    }))
}

/// The sequence numbers of the events that bring in something that cannot be recomputed.
fn inputs(replay: &Replay, repeated: &BTreeSet<usize>) -> Vec<u64> {
    let inputs = replay.inputs.iter().filter(|position| !repeated.contains(position));
    inputs.map(|position| *position as u64 + 1).collect()
}

/// The positions of the results that were recomputed, and the results that OCR stands in the way of.
async fn repeat_skills(
    bundle: &Arc<Bundle>,
    dossier: &Dossier,
    replay: &Replay,
    skills: &Toolbox,
    ocr: Ocr<'_>,
) -> Result<(BTreeSet<usize>, Vec<Trusted>), Flaw> {
    let sources = Arc::new(Sources { bundle: bundle.clone(), paths: dossier.sources.clone() });
    let (mut repeated, mut excused) = (BTreeSet::new(), Vec::new());
    for taken in replay.taken.iter().filter(|taken| dossier.loaded.can_repeat(taken)) {
        let Err(flaw) = skills::repeat(skills, taken, dossier.run.submission().today, sources.clone()).await
        else {
            repeated.insert(taken.position);
            continue;
        };
        let arguments = serde_json::to_string(&taken.arguments).unwrap_or_default();
        let given = dossier
            .sources
            .iter()
            .filter(|(digest, _)| arguments.contains(&format!("\"digest\":\"{digest}\",\"bytes\"")));
        let excuse = ocr.excuse(replay, bundle, given.map(|(_, path)| path)).ok_or(flaw)?;
        let name = format!("{} {}, {excuse}", taken.tool, taken.version);
        excused.push(Trusted { kind: TrustedKind::SkillResult, name, count: 1 });
    }
    Ok((repeated, excused))
}

/// Every file must be one that verifying started from, or be made again. Gives the number of pages that are, and
/// the pages that are excused because another version rendered them, or they are made from a scan's text.
fn compare_files(
    bundle: &Arc<Bundle>,
    dossier: &Dossier,
    renderer: Renderer,
    excuse: impl Fn() -> Option<String>,
) -> Result<(usize, Vec<Trusted>), Vec<Flaw>> {
    let manifest = &bundle.manifest;
    let sources = Sources { bundle: bundle.clone(), paths: dossier.sources.clone() };
    let excuse = LazyCell::new(excuse);
    let pages =
        dossier.pages(renderer, Arc::new(move |file| sources.read(file).map_err(|it| it.to_string())))?;
    let made: Entries = dossier.data()?.into_iter().chain(pages).collect();
    let mut expected: BTreeMap<&str, Digest> =
        made.iter().map(|(name, it)| (&**name, Digest::of(it))).collect();
    expected.extend(dossier.sources.iter().map(|(digest, name)| (&**name, *digest)));
    let names: BTreeSet<&str> =
        expected.keys().copied().chain(manifest.files.keys().map(|name| &**name)).collect();

    let (mut pages, mut excused, mut flaws) = (0, Vec::new(), Vec::new());
    for name in names {
        let is_page = name == path::INDEX || name.starts_with(path::REPORTS);
        match (manifest.files.get(name), expected.get(name)) {
            _ if path::GIVEN.contains(&name) => {}
            (found, expected) if found == expected => pages += usize::from(is_page),
            (found, _) if is_page && manifest.renderer != RENDERER => {
                let name = format!("{name}, of version {}", manifest.renderer);
                excused.extend(found.map(|_| Trusted { kind: TrustedKind::Page, name, count: 1 }));
            }
            (found, _) if is_page && goes_by_redline(name) && excuse.is_some() => {
                let name = format!("{name}, {}", excuse.as_deref().unwrap_or_default());
                excused.extend(found.map(|_| Trusted { kind: TrustedKind::Page, name, count: 1 }));
            }
            (None, _) => flaws.push(Flaw::new(name, "it is missing")),
            (_, None) => flaws.push(Flaw::new(name, "it is no part of the run")),
            _ => flaws.push(Flaw::new(name, "it is not what the run's events give")),
        }
    }
    none_of(flaws).and(Ok((pages, excused)))
}

/// Of all reports, only a redline goes back to the text of a file. The others here say whether it was made.
fn goes_by_redline(name: &str) -> bool {
    name.ends_with(".docx") || name.ends_with(path::NOT_RENDERED) || name == path::INDEX
}
