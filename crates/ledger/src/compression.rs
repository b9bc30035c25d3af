//! Compression where it pays. A last byte says whether it did.

use std::cell::RefCell;

use zstd::zstd_safe::{self, CCtx, DCtx};

use crate::keys::OVERHEAD_BYTES;

const PLAIN: u8 = 0;
const ZSTD: u8 = 1;
const LEVEL: i32 = 1;

/// Below this, making a frame's own tables costs much time and takes back most of the gain.
const LEAST_BYTES: usize = 704;
/// Long content is judged by this many samples, so that a PDF or a ZIP costs next to nothing.
const SAMPLES: usize = 16;
const SAMPLE_BYTES: usize = 4096;

thread_local! {
    // Making a context costs more than compressing an event with it.
    static COMPRESSOR: RefCell<CCtx<'static>> = RefCell::new(CCtx::create());
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

pub(crate) fn shrink(bytes: Vec<u8>) -> Vec<u8> {
    let compressed = is_promising(&bytes).then(|| compress(&bytes)).flatten();
    let (mut stored, method) = compressed.map_or((bytes, PLAIN), |frame| (frame, ZSTD));
    stored.reserve_exact(1 + OVERHEAD_BYTES);
    stored.push(method);
    stored
}

/// Undoes [`shrink`]. It trusts the size that a frame declares, so give it only authenticated bytes.
pub(crate) fn expand(mut stored: Vec<u8>) -> Option<Vec<u8>> {
    match stored.pop()? {
        PLAIN => Some(stored),
        ZSTD => {
            let size = zstd_safe::get_frame_content_size(&stored).ok()??;
            let mut bytes = Vec::with_capacity(size.try_into().ok()?);
            DECOMPRESSOR.with_borrow_mut(|context| context.decompress(&mut bytes, &stored)).ok()?;
            Some(bytes)
        }
        _ => None,
    }
}

fn is_promising(bytes: &[u8]) -> bool {
    let stride = bytes.len() / SAMPLES;
    if stride < 4 * SAMPLE_BYTES {
        return bytes.len() >= LEAST_BYTES;
    }
    let samples: Vec<_> = bytes.chunks_exact(stride).filter_map(|part| part.get(..SAMPLE_BYTES)).collect();
    let sample = samples.concat();
    compress(&sample).is_some_and(|frame| frame.len() < sample.len() / 5 * 4)
}

/// A frame, if it is the smaller.
fn compress(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut frame = Vec::with_capacity(zstd_safe::compress_bound(bytes.len()));
    COMPRESSOR.with_borrow_mut(|context| context.compress(&mut frame, bytes, LEVEL)).ok()?;
    (frame.len() < bytes.len()).then_some(frame)
}
