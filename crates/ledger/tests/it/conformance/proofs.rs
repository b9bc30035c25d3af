//! The tree, its proofs and its checkpoints, against the RFC's recursive definitions.

use countersign_core::{Digest, RunId};
use countersign_ledger::proof::{self, Checkpoint, NO_EVENT, PublicKey, Signer, Tree, leaf_hash};
use countersign_ledger::{Anchors, Error};

use crate::support::*;

fn halves(leaves: &[Digest]) -> (&[Digest], &[Digest]) {
    leaves.split_at(leaves.len().next_power_of_two() / 2)
}

fn root(leaves: &[Digest]) -> Digest {
    match leaves {
        [] => Digest::of(""),
        [leaf] => *leaf,
        _ => Digest::of([[1].as_slice(), &root(halves(leaves).0).0, &root(halves(leaves).1).0].concat()),
    }
}

fn tree(leaves: &[Digest]) -> Tree {
    Tree { size: leaves.len() as u64, root: root(leaves) }
}

fn path(index: usize, leaves: &[Digest]) -> Vec<Digest> {
    match halves(leaves) {
        _ if leaves.len() == 1 => Vec::new(),
        (left, right) if index < left.len() => [path(index, left), vec![root(right)]].concat(),
        (left, right) => [path(index - left.len(), right), vec![root(left)]].concat(),
    }
}

fn subproof(old: usize, leaves: &[Digest], is_whole: bool) -> Vec<Digest> {
    match halves(leaves) {
        _ if old == leaves.len() => Vec::from_iter((!is_whole).then(|| root(leaves))),
        (left, right) if old <= left.len() => [subproof(old, left, is_whole), vec![root(right)]].concat(),
        (left, right) => [subproof(old - left.len(), right, false), vec![root(left)]].concat(),
    }
}

/// The proof with each hash changed, with each left out, and with one added.
fn spoiled(proof: &[Digest]) -> Vec<Vec<Digest>> {
    let with = |at, middle: &[Digest]| [&proof[..at], middle, &proof[at + 1..]].concat();
    let edits = (0..proof.len()).flat_map(|at| [with(at, &[NO_EVENT]), with(at, &[])]);
    edits.chain([[proof, &[NO_EVENT]].concat()]).collect()
}

#[test]
fn proofs_are_those_of_the_rfc_and_no_others_pass() {
    let all: Vec<_> = (0..20).map(|entry| leaf_hash(&[entry])).collect();
    assert_eq!(all[7], Digest::of([0, 7]));
    for leaves in (0..=all.len()).map(|size| &all[..size]) {
        let whole = tree(leaves);
        assert_eq!(Tree::of(leaves.iter().copied()), whole);
        for (index, &leaf) in leaves.iter().enumerate() {
            let (at, proof) = (index as u64, path(index, leaves));
            assert_eq!(proof::inclusion_proof(leaves, at), proof);
            assert!(whole.includes(at, leaf, &proof) && !whole.includes(at + 1, leaf, &proof));
            assert!(!spoiled(&proof).iter().any(|proof| whole.includes(at, leaf, proof)));

            let (older, proof) = (tree(&leaves[..=index]), subproof(index + 1, leaves, true));
            assert_eq!(proof::consistency_proof(leaves, older.size), proof);
            assert!(
                whole.extends(&older, &proof) && !whole.extends(&Tree { root: NO_EVENT, ..older }, &proof)
            );
            assert!(!spoiled(&proof).iter().any(|proof| whole.extends(&older, proof)));
            assert_eq!(older.extends(&whole, &proof), older == whole);
        }
    }
}

#[test]
fn absurd_sizes_are_rejected_without_overflow() {
    let sizes = [0, 2, 1 << 63, u64::MAX - 1, u64::MAX];
    for (size, other) in sizes.into_iter().flat_map(|size| sizes.map(|other| (size, other))) {
        let tree = Tree { size, root: NO_EVENT };
        assert!(!tree.includes(other, NO_EVENT, &[NO_EVENT; 64]));
        assert!(!tree.extends(&Tree { size: other, root: Digest::of("") }, &[NO_EVENT; 64]));
    }
}

#[test]
fn checkpoint_holds_only_unchanged_and_under_its_own_key() {
    let (signer, witness) = (Signer::new([1; 32]), Signer::new([2; 32]));
    let (key, signed) = (signer.key().to_string().parse::<PublicKey>().unwrap(), tree(&[NO_EVENT; 5]));
    let holds = |text: &str| text.parse::<Checkpoint>().is_ok_and(|checkpoint| checkpoint.is_signed_by(&key));
    let (text, foreign) = (signer.checkpoint(signed).to_string(), witness.checkpoint(signed).to_string());
    assert!(holds(&text) && !holds(&foreign));
    assert!(
        holds(&format!("{text}{}\n", foreign.lines().last().unwrap())),
        "a witness may add its signature"
    );

    for (at, old) in text.char_indices() {
        for new in ["", "A", "0", "\n", "é"].into_iter().filter(|new| *new != old.to_string()) {
            let mut changed = text.clone();
            changed.replace_range(at..at + old.len_utf8(), new);
            assert!(!holds(&changed), "{changed}");
        }
    }
    assert!(key.to_string().replace("countersign", "other").parse::<PublicKey>().is_err());
}

#[tokio::test]
async fn stored_tree_gives_the_proofs_of_the_rfc_however_it_was_folded() {
    let (home, ledger) = Home::of_either_kind();
    let mut cursors = [start(&ledger).await, start(&ledger).await];
    let mut checkpoints = Vec::new();
    for (round, events) in [1, 13, 1, 15, 37, 59, 3].into_iter().enumerate() {
        ledger.append(&mut cursors[round % 2], running(vec![finished("more"); events])).await.unwrap();
        checkpoints.push(home.open().checkpoint().await.unwrap());
    }
    ledger.append_system(0, vec![system_event()]).await.unwrap();
    let evidence = ledger.evidence(&[cursors[0].run(), RunId::SYSTEM, cursors[1].run()]).await.unwrap();

    let mut leaves = vec![NO_EVENT; 132];
    for run in &evidence.runs {
        run.events.iter().fold(NO_EVENT, |previous, event| {
            let content = event.content.as_ref().unwrap();
            let commitment = proof::commitment(content.salt, content.json.as_bytes());
            let hash = proof::event_hash(previous, run.run, &event.envelope, commitment);
            leaves[event.index as usize] = leaf_hash(&hash.0);
            hash
        });
    }
    assert!(evidence.checkpoint.is_signed_by(&ledger.checkpoint_key()));
    assert_eq!(evidence.checkpoint.tree(), tree(&leaves));
    for event in evidence.runs.iter().flat_map(|run| &run.events) {
        assert_eq!(event.proof, path(event.index as usize, &leaves));
    }
    assert!(evidence.earlier.iter().map(|earlier| &earlier.checkpoint).eq(&checkpoints));
    for earlier in &evidence.earlier {
        assert_eq!(earlier.proof, subproof(earlier.checkpoint.tree().size as usize, &leaves, true));
    }
    assert_eq!(home.count("SELECT count(*) FROM nodes"), 8 + 4 + 2 + 1);
}

#[tokio::test]
async fn empty_home_has_a_checkpoint_and_evidence() {
    let (_home, ledger) = Home::of_either_kind();
    assert_eq!(ledger.checkpoint().await.unwrap().tree(), tree(&[]));
    assert!(ledger.evidence(&[RunId::SYSTEM]).await.unwrap().runs[0].events.is_empty());
    assert!(matches!(ledger.evidence(&[RunId(7)]).await, Err(Error::NoSuchRun(_))));
    start(&ledger).await;
    assert_eq!(ledger.checkpoint().await.unwrap().tree().size, 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn checkpoints_and_verification_go_on_beside_appends() {
    let (home, _) = Home::of_either_kind();
    let mut processes = tokio::task::JoinSet::new();
    for ledger in [(); 3].map(|()| home.open()) {
        processes.spawn(async move {
            for _ in 0..8 {
                let cursor = create(&ledger, new_run(Vec::new()), running(vec![finished("busy"); 5])).await;
                ledger.evidence(&[cursor.run()]).await.unwrap();
                assert_eq!(faults(&ledger, &Anchors::default()), "");
            }
        });
    }
    processes.join_all().await;
}

#[test]
fn a_changed_checkpoint_is_refused_or_is_written_back_as_it_was_read() {
    let root = "A".repeat(43);
    let whole = format!("example.com/log\n12\n{root}=\n\n\u{2014} example.com/log {root}=\n");
    assert!(whole.parse::<countersign_ledger::proof::Checkpoint>().is_ok());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let mut text: Vec<char> = whole.chars().collect();
        let at = rng.usize(..text.len());
        text.splice(
            at..text.len().min(at + rng.usize(..3)),
            rng.choice(['\n', ' ', '+', '0', '=', '万', '\u{2014}']),
        );
        let text = String::from_iter(text);
        if let Ok(checkpoint) = text.parse::<countersign_ledger::proof::Checkpoint>() {
            assert_eq!(String::from(checkpoint), text);
        }
    }
}
