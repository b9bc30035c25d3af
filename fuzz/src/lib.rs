//! Fuzz targets. Each takes any bytes, and may refuse them but must not panic. `fuzz/run` drives one with libFuzzer.
//!
//! A target wraps its input in whatever a checksum or compression would otherwise stop, so that mutations reach our code.

mod containers;
mod runs;
mod texts;

use anyhow::Result;

pub type Target = fn(&[u8]) -> Result<()>;

/// Each has its seeds in the folder of its name under `fuzz/seeds`.
pub const TARGETS: [(&str, Target); 10] = [
    ("pdf", containers::pdf),
    ("docx", containers::docx),
    ("expression", texts::expression),
    ("pack", texts::pack),
    ("proof", texts::proof),
    ("contract", runs::contract),
    ("credit", runs::credit),
    ("procurement", runs::procurement),
    ("regulatory", runs::regulatory),
    ("screening", runs::screening),
];

/// An input that stands for several files has a line of this between them.
const BETWEEN: &[u8] = b"\n~~~\n";

fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let all = rest.take()?;
        let Some(end) = all.windows(BETWEEN.len()).position(|window| window == BETWEEN) else {
            return Some(all);
        };
        rest = all.get(end + BETWEEN.len()..);
        all.get(..end)
    })
}
