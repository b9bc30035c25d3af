//! The shipped packs' own cases, from the binary alone.

use super::unmet;
use crate::desk::Desk;

#[test]
fn every_shipped_pack_passes_its_cases() {
    for pack in countersign::shipped_packs() {
        let tested = Desk::new().assert_passes(&[pack]);
        assert!(
            tested["cases"].as_array().unwrap().iter().all(|case| case["verdict"] == "passed"),
            "{tested}"
        );
    }
}

#[test]
fn a_moved_threshold_fails_the_shipped_cases() {
    for (pack, params, case, measure) in [
        ("credit", "{min_score_c: 60}", "zh-annual-report", "agreement"),
        ("procurement", "{legal_limit: 5001}", "at-the-limit", "agreement"),
        ("procurement", "{manager_limit: 10001}", "manager-exceeded", "agreement"),
        ("procurement", "{grey_overrun: 0.11}", "overrun-large", "agreement"),
        ("screening", "{list_max_age_days: 31}", "old-list", "omissions"),
    ] {
        let desk = Desk::new();
        desk.write("north/pack.yaml", format!("name: north\nextend: {pack}\nparams: {params}\n"));
        let tested = desk.tested(&["north", "--case", case]);
        assert!(unmet(&tested).contains(&measure), "{tested}");
    }
}
