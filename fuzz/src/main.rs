//! libFuzzer over the target that `FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;
use std::{env, panic, process};

use countersign_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.into_iter().find(|(name, _)| *name == wanted).map(|(_, target)| target);
    target.unwrap_or_else(|| {
        eprintln!("the targets are {}", TARGETS.map(|(name, _)| name).join(", "));
        process::exit(2)
    })
});

libfuzzer_sys::fuzz_target!(init: abort_at_our_panics(), |input: &[u8]| drop(TARGET(input)));

/// The readers contain a library's panic by design, and libFuzzer still stops at one that they let out.
/// Ours count even if they are contained.
fn abort_at_our_panics() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if place.file().contains("registry") => eprintln!("in a library: {panic}"),
        _ => abort(panic),
    }));
}
