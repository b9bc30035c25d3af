//! A run that read scans can be repeated only with the OCR models, and one that could not, only without them.

use countersign_core::located::Unread;
use countersign_kernel::Replay;

use crate::manifest::Bundle;

/// What the verifier can do with pages that are pictures.
#[derive(Clone, Copy)]
pub struct Ocr<'a> {
    /// As results name it.
    pub model: &'a str,
    pub is_at_hand: bool,
    pub has_pictures: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

impl std::fmt::Debug for Ocr<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ocr").field("is_at_hand", &self.is_at_hand).finish_non_exhaustive()
    }
}

impl Ocr<'_> {
    /// Why these files may read otherwise here than they did in the run. None if they must read the same.
    pub(crate) fn excuse<'p>(
        &self,
        replay: &Replay,
        bundle: &Bundle,
        mut paths: impl Iterator<Item = &'p String>,
    ) -> Option<String> {
        let tried = format!("\"{}", Unread::Illegible.id());
        let shows_ocr = |json: String| json.contains(self.model) || json.contains(&tried);
        let was_used =
            replay.taken.iter().any(|taken| serde_json::to_string(&taken.output).is_ok_and(shows_ocr));
        let has_pictures = |path: &String| bundle.read(path).is_ok_and(|bytes| (self.has_pictures)(&bytes));
        (was_used != self.is_at_hand && paths.any(has_pictures)).then(|| {
            if was_used {
                format!("which needs the OCR models {}", self.model)
            } else {
                "which had no OCR models".into()
            }
        })
    }
}
