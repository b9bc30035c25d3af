use std::fs;

use countersign_core::{Data, Digest, FileRef, Value};
use countersign_ledger::{Error, Ledger, NewRun};

use crate::support::*;

async fn growth(ledger: &Ledger, file: &[u8]) -> usize {
    let before = ledger.stored_bytes().unwrap();
    let run = create(ledger, new_run(vec![file.to_vec()]), running([])).await.run();
    assert_eq!(ledger.file(run, Digest::of(file)).unwrap(), file);
    (ledger.stored_bytes().unwrap() - before).try_into().unwrap()
}

#[tokio::test]
async fn file_is_stored_once_and_compressed_when_that_pays() {
    let (_home, ledger) = Home::opened();
    let (dense, table) = (noise(1, 300_000), "2026-05-17,paper,12.50\n".repeat(20_000));
    assert!((300_000..301_000).contains(&growth(&ledger, &dense).await));
    assert_eq!(growth(&ledger, &dense).await, 0);
    assert!(growth(&ledger, table.as_bytes()).await < 5_000);
    assert!(growth(&ledger, &[]).await < 100);
}

#[tokio::test]
async fn damaged_file_is_an_error_until_it_is_submitted_again() {
    let (home, ledger) = Home::opened();
    let (file, digest) = (noise(1, 100), Digest::of(noise(1, 100)));
    let run = create(&ledger, new_run(vec![file.clone()]), running([])).await.run();
    fs::write(&files_under(&home.join("blobs"))[0], noise(2, 141)).unwrap();
    assert!(matches!(ledger.file(run, digest), Err(Error::Damaged(_))));

    growth(&ledger, &file).await;
    assert_eq!(ledger.file(run, digest).unwrap(), file);
}

#[tokio::test]
async fn storing_a_pack_again_needs_no_commit() {
    let (home, ledger) = Home::opened();
    let pack = b"steps: {}\n".repeat(100);
    let digest = ledger.store_pack(pack.clone()).await.unwrap();
    let blocker = home.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(ledger.store_pack(pack.clone()).await.unwrap(), digest);
    assert_eq!(ledger.pack(digest).unwrap(), pack);
    assert!(matches!(ledger.pack(Digest::of("other")), Err(Error::NoSuchPack(_))));
}

#[tokio::test]
async fn nothing_private_is_in_clear_anywhere_in_the_home() {
    const AMOUNT: i64 = 987_654_321_987;
    let (home, ledger) = Home::opened();
    let file = "虚构公司 fictional report text".as_bytes();
    let digest = Digest::of(file);
    let reference = FileRef { name: "fictional-report.pdf".into(), digest, bytes: 1 };
    let pack = ledger.store_pack(b"secret threshold".to_vec()).await.unwrap();
    let new = NewRun { key: Some("order-8841".into()), ..new_run(vec![file.to_vec()]) };
    let events =
        [finished(Value::from(Data::File(reference.into()))), enter("reserve-step", "centre-4410", AMOUNT)];
    let cursor = create(&ledger, new, running(events)).await;

    let texts = [
        "虚构公司",
        "report text",
        "fictional-report",
        "secret threshold",
        "order-8841",
        "reserve-step",
        "centre-4410",
        "budget",
    ];
    let mut secrets: Vec<Vec<u8>> = texts.map(Vec::from).into();
    secrets.extend([
        AMOUNT.to_string().into(),
        AMOUNT.to_be_bytes()[3..].into(),
        AMOUNT.to_le_bytes()[..5].into(),
    ]);
    for digest in [digest, pack, Digest::of("order-8841")] {
        secrets.extend([digest.0[..8].into(), format!("{digest:.16}").into()]);
    }
    let search = |extra: &str| {
        let mut everything = extra.as_bytes().to_vec();
        for path in files_under(&home.path()) {
            everything.extend(fs::read(&path).unwrap());
            everything.extend(path.as_os_str().as_encoded_bytes());
        }
        let holds = |text: &[u8]| everything.windows(text.len()).any(|window| window == text);
        assert!(holds(b"register_answered"), "the search must see what is in clear");
        secrets.iter().for_each(|secret| assert!(!holds(secret), "{}", String::from_utf8_lossy(secret)));
    };
    search(&format!("{ledger:?}{cursor:?}"));
    drop(ledger);
    search("");
}
