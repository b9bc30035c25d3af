//! What a skill says when it has gone by text that OCR read, and has no arithmetic to test it with.

use std::collections::BTreeSet;

use countersign_core::located::Place;
use countersign_core::{Check, CheckResult, Severity, Wording};

/// The pages that OCR read, file by file.
#[derive(Debug, Default)]
pub(crate) struct Scans(Vec<(String, BTreeSet<u32>)>);

impl Scans {
    pub(crate) fn add(&mut self, file: &str, pages: impl IntoIterator<Item = u32>) {
        let pages = BTreeSet::from_iter(pages);
        self.0.extend((!pages.is_empty()).then(|| (file.to_owned(), pages)));
    }

    /// Nobody signs until a person has compared them with the pictures, and waived this.
    pub(crate) fn checks(&self) -> Vec<Check> {
        let listed = |before: &str, after: &str| {
            let files = self.0.iter().map(|(file, pages)| {
                let pages: Vec<String> = pages.iter().map(u32::to_string).collect();
                format!("{file}{before}{}{after}", pages.join(", "))
            });
            files.collect::<Vec<_>>().join("; ")
        };
        let title = Wording::new("Scanned text agrees with its pictures", "扫描件文字与原图一致");
        let reason = Wording::new(
            format!(
                "OCR read {}, and may have misread or missed something. Compare amounts, dates and names with the pages.",
                listed(", page ", "")
            ),
            format!(
                "{}由 OCR 识别，可能有误或有遗漏。请对照原图核对金额、日期和名称。",
                listed(" 第 ", " 页")
            ),
        );
        let check = Check::new("scans_compared", title, CheckResult::NotChecked, reason);
        Vec::from_iter((!self.0.is_empty()).then_some(Check {
            mandatory: true,
            severity: Severity::High,
            ..check
        }))
    }
}

pub(crate) fn scanned_page(place: &Place) -> Option<u32> {
    if let Place::Page { page, ocr: Some(_), .. } = place { Some(*page) } else { None }
}
