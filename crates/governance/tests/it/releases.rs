//! What the stream alone must prove of a release, whatever program wrote it.

use std::collections::BTreeSet;

use countersign_core::event::PackRef;
use countersign_core::release::{
    Assessment, Candidate, Finding, Grounds, Release, ReleaseGate, Released, Version,
};
use countersign_core::system::{Measure, SystemEvent};
use countersign_core::{CheckResult, Digest};
use countersign_governance::{Denied, Outcome};

use crate::office::{Office, START, at};

fn version(number: &str) -> Version {
    let pack = PackRef { name: "pay".into(), version: number.into(), digest: Digest::of(number) };
    Version { pack, signers: ["officer".into()].into() }
}

/// Proposes `to` in place of `from`, assesses it with this result for its tests, and gives the promotion.
fn assessed(office: &mut Office, [from, to]: [&str; 2], tests: CheckResult) -> Release {
    let candidate =
        Candidate { version: version(to), live: Some(Digest::of(from)), trial: Digest::of("cases") };
    office.order("dee", Measure::ProposeRelease(candidate.clone().into()), START).unwrap();
    let others = [ReleaseGate::Cases, ReleaseGate::RedLines, ReleaseGate::Regression];
    let results =
        [(ReleaseGate::Tests, tests)].into_iter().chain(others.map(|gate| (gate, CheckResult::Pass)));
    let assessment = Assessment {
        candidate,
        at: at(START),
        findings: results.map(|(gate, result)| Finding::new(gate, result, [])).collect(),
        changes: Digest::of("none"),
        shadow_rounds: 0,
        workbook_rounds: 0,
    };
    let partial = Assessment { findings: Vec::new(), ..assessment.clone() };
    assert!(office.directory.apply(&SystemEvent::Assessed(partial.into())).is_err());
    let grounds = Grounds::Promotion { assessment: assessment.digest(), waived: BTreeSet::new() };
    office.directory.apply(&SystemEvent::Assessed(assessment.into())).unwrap();
    Release { version: version(to), replaces: Some(version(from)), grounds }
}

fn sign(office: &mut Office, by: &str, release: &Release, time: &str) -> Result<Outcome, Denied> {
    office.order(by, Measure::Release(release.clone().into()), time)
}

#[test]
fn a_gate_that_failed_or_was_not_checked_lets_no_signature_into_the_stream() {
    for result in [CheckResult::Fail, CheckResult::NotChecked] {
        let mut office = Office::new();
        let release = assessed(&mut office, ["1", "2"], result);
        assert_eq!(
            sign(&mut office, "ben", &release, START),
            Err(Denied::GatesFail(vec![ReleaseGate::Tests]))
        );
    }
}

#[test]
fn evidence_is_good_for_its_own_two_versions_and_for_seven_days() {
    let mut office = Office::new();
    let release = assessed(&mut office, ["1", "2"], CheckResult::Pass);
    let others = [
        Release { version: version("3"), ..release.clone() },
        Release { replaces: Some(version("0")), ..release.clone() },
    ];
    for other in others {
        assert!(matches!(sign(&mut office, "ben", &other, START), Err(Denied::Overtaken(_))));
    }
    assert_eq!(sign(&mut office, "ben", &release, "2030-02-07T08:00:00Z"), Ok(Outcome::Proposed));
    assert!(matches!(sign(&mut office, "cy", &release, "2030-02-07T09:00:00Z"), Err(Denied::Overtaken(_))));
    assert_eq!(sign(&mut office, "cy", &release, "2030-02-07T08:59:59Z"), Ok(Outcome::Done));
}

#[test]
fn a_signed_release_outlasts_what_is_shipped_and_fixes_who_signs_next() {
    let mut office = Office::new();
    assert_eq!(office.directory.released(&version("1").pack, true), Some(Released::Shipped));
    let release = assessed(&mut office, ["1", "2"], CheckResult::Pass);
    ["ben", "cy"].iter().for_each(|name| _ = sign(&mut office, name, &release, START).unwrap());
    assert_eq!(office.directory.released(&version("9").pack, true), None);
    assert_eq!(office.directory.released(&version("2").pack, false), Some(Released::Signed(1)));

    let next = assessed(&mut office, ["2", "3"], CheckResult::Pass);
    let unguarded = Version { signers: BTreeSet::new(), ..version("2") };
    let result = sign(&mut office, "ada", &Release { replaces: Some(unguarded), ..next }, START);
    assert!(matches!(result, Err(Denied::Overtaken(_))));
}
