use std::fs;

use countersign_core::Digest;
use countersign_ledger::{Error, Upload};

use crate::support::*;

/// Three whole chunks that do not compress, and a fourth that does.
fn content() -> Vec<u8> {
    [noise(1, 3 << 20), "2026-05-17,paper,12.50\n".repeat(20_000).into()].concat()
}

#[tokio::test]
async fn large_file_streams_in_and_out_and_no_chunk_can_be_changed_moved_or_cut_off() {
    let ((home, ledger), folder, content) = (Home::opened(), tempfile::tempdir().unwrap(), content());
    let (path, digest, run) = (folder.path().join("loans.csv"), Digest::of(&content), start(&ledger).await);
    fs::write(&path, &content).unwrap();
    ledger.attach(&run, Upload::large(&path).unwrap()).await.unwrap();
    assert!(ledger.file(run.run(), digest).unwrap() == content);

    let blob = &files_under(&home.join("blobs"))[0];
    let stored = fs::read(blob).unwrap();
    assert!(stored.len() < (3 << 20) + 5_000);
    let (mark, chunk, end) = (16, 4 + (1 << 20) + 41, 4 + 41);
    let (mut flipped, mut swapped) = (stored.clone(), stored.clone());
    flipped[2 << 20] ^= 1;
    swapped[mark..mark + 2 * chunk].rotate_left(chunk);
    for altered in [flipped, swapped, stored[..stored.len() - end].to_vec(), [&stored[..], &[0]].concat()] {
        fs::write(blob, altered).unwrap();
        assert!(matches!(ledger.file(run.run(), digest), Err(Error::Damaged(_))));
    }
    ledger.attach(&run, Upload::large(&path).unwrap()).await.unwrap();
    assert!(ledger.file(run.run(), digest).unwrap() == content);
}
