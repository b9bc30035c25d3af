//! Writing a bundle.

use std::collections::BTreeMap;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use countersign_core::event::Event;
use countersign_core::{Digest, RunId, Timestamp};
use countersign_ledger::{Evidence, Ledger};
use countersign_pack::PackFiles;
use countersign_reports::Fetch;
use countersign_tools::Toolbox;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::acts::Authority;
use crate::archive::{MAX_BYTES, MAX_ENTRIES, is_plain};
use crate::dossier::{Dossier, Entries, Renderer};
use crate::flaw::Flaw;
use crate::manifest::{FORMAT, Head, Manifest, RENDERER, path, pretty};
use crate::skills::Loaded;
use crate::stream::{self, Stream};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Ledger(#[from] countersign_ledger::Error),
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// Writes the run as it stands, under a fresh checkpoint. It holds one submitted file in memory at a time.
pub async fn export(
    ledger: &Ledger,
    run: RunId,
    skills: &Toolbox,
    renderer: Renderer<'_>,
    to: impl Write + Seek,
) -> Result<Dossier, ExportError> {
    let exported = Timestamp::now();
    let (dossier, system_head, mut entries) = gather(ledger, run, skills).await?;
    entries.extend(dossier.data()?.into_iter().chain(dossier.pages(renderer, files_of(ledger, run))?));
    check_limits(&entries, dossier.sources.len())?;

    let listed = entries.iter().map(|(name, content)| (name.clone(), Digest::of(content)));
    let sources = dossier.sources.iter().map(|(digest, name)| (name.clone(), *digest));
    let manifest = Manifest {
        format: FORMAT,
        renderer: RENDERER.into(),
        run,
        exported,
        key: dossier.key.clone(),
        head: dossier.stream.head(),
        system_head,
        files: listed.chain(sources).collect(),
    };
    let manifest = pretty(path::MANIFEST, &manifest)?;
    entries.insert(path::SIGNATURE.into(), ledger.vouch_for(&manifest).into());
    entries.insert(path::MANIFEST.into(), manifest);

    let mut zip = ZipWriter::new(to);
    for (name, content) in &entries {
        add(&mut zip, name, content, CompressionMethod::Deflated)?;
    }
    // Stored as they are, they count for nothing against a verifier's limit on unpacking.
    for (digest, name) in &dossier.sources {
        add(&mut zip, name, &ledger.file(run, *digest)?, CompressionMethod::Stored)?;
    }
    zip.finish().map_err(io::Error::from)?.flush()?;
    Ok(dossier)
}

/// A run's files, for its reports.
pub fn files_of(ledger: &Ledger, run: RunId) -> Fetch {
    let ledger = ledger.clone();
    Arc::new(move |file| ledger.file(run, file.digest).map_err(|error| format!("{}: {error}", file.name)))
}

/// The streams are read back from the very text that goes into the bundle, as a verifier will read them.
async fn gather(
    ledger: &Ledger,
    run: RunId,
    skills: &Toolbox,
) -> Result<(Dossier, Head, Entries), ExportError> {
    use countersign_ledger::Error::{Erased, NoSuchRun};
    let Evidence { key, checkpoint, earlier, runs } = ledger.evidence(&[run, RunId::SYSTEM]).await?;
    let mut entries = BTreeMap::from([
        (path::CHECKPOINT.into(), checkpoint.to_string().into()),
        (path::EARLIER.into(), pretty(path::EARLIER, &earlier)?),
    ]);
    let mut runs = runs.into_iter();
    let mut next_stream = |name: &str| -> Result<Stream, ExportError> {
        let proved = runs.next().ok_or(NoSuchRun(run))?;
        let text = stream::write(proved.events).ok_or(Erased(run))?;
        let stream = Stream::read(proved.run, name, &text, checkpoint.tree())?;
        entries.insert(name.into(), text.into());
        Ok(stream)
    };
    let (stream, system) = (next_stream(path::EVENTS)?, next_stream(path::SYSTEM)?);
    let Some(Event::RunStarted(submission)) = stream.events.first().map(|first| &first.event) else {
        return Err(NoSuchRun(run).into());
    };
    let files = PackFiles::from_bytes(&ledger.pack(submission.pack.digest)?);
    let loaded = Loaded::new(files.map_err(|error| Flaw::new(path::PACK, error))?, skills, &[])?;
    entries.insert(path::SKILLS.into(), pretty(path::SKILLS, &loaded.declared)?);
    let system_head = system.head();
    Ok((Dossier::new(stream, &Authority::new(system)?, loaded, key, checkpoint)?, system_head, entries))
}

/// Nothing is written that a verifier would refuse to open.
fn check_limits(entries: &Entries, sources: usize) -> Result<(), Flaw> {
    // The manifest and its signature are still to come.
    const MANIFEST_BYTES: u64 = 32 << 20;
    if let Some(name) = entries.keys().find(|name| !is_plain(name)) {
        return Err(Flaw::new(name, "no file of a bundle may have such a name"));
    }
    let bytes: u64 = entries.values().map(|content| content.len() as u64).sum();
    if bytes + MANIFEST_BYTES > MAX_BYTES || entries.len() + sources + 2 > MAX_ENTRIES {
        let cause = format!("it would hold more than {MAX_ENTRIES} files, or 480 MiB besides the sources");
        return Err(Flaw::new("the bundle", cause));
    }
    Ok(())
}

fn add(
    zip: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    content: &[u8],
    method: CompressionMethod,
) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default().compression_method(method).unix_permissions(0o600))?;
    zip.write_all(content)
}
