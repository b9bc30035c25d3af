//! What a verifier holds a run's canary against.

use countersign_core::canary::{Assignment, Swap, Terms, Variant};
use countersign_core::event::{Options, PackRef, Submission};
use countersign_core::release::{Released, Version};
use countersign_core::system::Measure;
use countersign_core::{Date, Digest, Person};

use crate::office::{Office, START};

fn live() -> PackRef {
    PackRef { name: "pay".into(), version: "1".into(), digest: Digest::of("1") }
}

fn variant(model: &str) -> Variant {
    Variant { model: Some(model.into()), ..Variant::default() }
}

fn claiming(number: u32, asked: &str, given: &str) -> Submission {
    let canary = Some(Box::new(Assignment { number, variant: Some(variant(given)) }));
    let (inputs, params, team, snapshots, windows) = Default::default();
    Submission {
        pack: live(),
        options: Options { model: Some(asked.into()), canary, ..Options::default() },
        by: Person::unauthenticated("zoe"),
        today: Date::constant(2030, 1, 31),
        released: Some(Released::Shipped),
        inputs,
        params,
        team,
        snapshots,
        windows,
    }
}

#[test]
fn a_run_may_claim_only_the_canary_that_two_people_have_in_force() {
    let mut office = Office::new();
    let start = Measure::StartCanary(Box::new(Terms {
        live: Version { pack: live(), signers: ["officer".into()].into() },
        candidate: None,
        model: Some(Swap { from: "old".into(), to: "new".into() }),
        variant: variant("new").digest(),
        percent: 10,
    }));
    let honest = claiming(1, "old", "new");
    office.order("ben", start.clone(), START).unwrap();
    assert!(office.directory.check_assignment(&honest).is_err(), "one signature");
    office.order("cy", start, START).unwrap();
    assert_eq!(office.directory.check_assignment(&honest), Ok(()));

    let other_pack = Submission { pack: PackRef { digest: Digest::of("2"), ..live() }, ..honest.clone() };
    for forged in
        [claiming(2, "old", "new"), claiming(1, "old", "other"), claiming(1, "local", "new"), other_pack]
    {
        assert!(office.directory.check_assignment(&forged).is_err(), "{forged:?}");
    }
    office.order("cy", Measure::EndCanary { pack: "pay".into() }, START).unwrap();
    assert!(office.directory.check_assignment(&honest).is_err(), "ended");
}
