use countersign_core::Digest;
use countersign_ledger::{Error, Upload};

use crate::support::*;

#[tokio::test]
async fn run_reads_only_the_files_that_it_was_given() {
    let (home, ledger) = Home::of_either_kind();
    let (file, digest) = (noise(1, 100), Digest::of(noise(1, 100)));
    create(&ledger, new_run(vec![file.clone(), file.clone()]), running([])).await;
    let other = start(&ledger).await;
    assert!(matches!(ledger.file(other.run(), digest), Err(Error::NoSuchFile { .. })));

    ledger.attach(&other, file.clone()).await.unwrap();
    ledger.attach(&other, file.clone()).await.unwrap();
    assert_eq!(ledger.file(other.run(), digest).unwrap(), file);
    assert_eq!(home.blobs(), 1);
}

#[tokio::test]
async fn shared_file_outlives_the_erasure_of_one_run() {
    let (home, ledger) = Home::of_either_kind();
    let (file, digest) = (noise(1, 100), Digest::of(noise(1, 100)));
    let kept = create(&ledger, new_run(vec![file.clone()]), running([])).await.run();
    let erased = create(&ledger, new_run(vec![file.clone()]), running([])).await.run();
    ledger.erase(erased).await.unwrap();
    assert!(matches!(ledger.file(erased, digest), Err(Error::Erased(_))));
    assert_eq!(ledger.file(kept, digest).unwrap(), file);

    ledger.erase(kept).await.unwrap();
    assert_eq!(home.blobs(), 0);
    let again = create(&ledger, new_run(vec![file.clone()]), running([])).await.run();
    assert_eq!(ledger.file(again, digest).unwrap(), file);
}

#[tokio::test]
async fn file_that_changes_after_it_was_hashed_is_not_stored() {
    let ((home, ledger), folder) = (Home::of_either_kind(), tempfile::tempdir().unwrap());
    let path = folder.path().join("loans.csv");
    std::fs::write(&path, noise(1, 9 << 20)).unwrap();
    let upload = Upload::large(&path).unwrap();
    std::fs::write(&path, noise(2, 100)).unwrap();
    let refused = ledger.attach(&start(&ledger).await, upload).await.unwrap_err();
    assert!(refused.to_string().contains("changed while it was being read"), "{refused}");
    assert_eq!(home.blobs(), 0);
}
