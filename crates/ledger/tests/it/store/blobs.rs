use countersign_core::Digest;
use countersign_ledger::{Anchors, Error, Ledger, SharedFiles, Store, Upload};
use countersign_remote::s3::Access;
use countersign_rig::{Database, bucket_variables};

use crate::support::*;

/// What a part holds, and what encryption adds to a file that is stored whole.
const PART: usize = 8 << 20;
const ADDED: usize = 41;

pub(super) fn with_bucket(database: &Database, bucket: &str) -> Store {
    let variable = |name: &str| bucket_variables().into_iter().find(|it| it.0 == name).map(|it| it.1);
    Store {
        bucket: Some(bucket.into()),
        access: Access::from_variables(variable),
        ..store(database, "owner")
    }
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn files_of_every_size_come_back_from_the_database_and_from_a_bucket() {
    for is_in_bucket in [false, true] {
        let (home, database) = (Home::new(), Database::needed());
        let store =
            if is_in_bucket { with_bucket(&database, "s3://tests/a b") } else { store(&database, "owner") };
        let ledger = Ledger::open_in(&home.path(), &store).unwrap();
        let (cursor, large) = (start(&ledger).await, noise(1, 2 * PART + 99));
        std::fs::write(home.beside("large"), &large).unwrap();
        ledger.attach(&cursor, Upload::large(&home.beside("large")).unwrap()).await.unwrap();
        assert!(ledger.file(cursor.run(), Digest::of(&large)).unwrap() == large);
        for size in [0, PART - ADDED - 1, PART - ADDED, PART - ADDED + 1] {
            let file = noise(2, size);
            ledger.attach(&cursor, file.clone()).await.unwrap();
            assert!(ledger.file(cursor.run(), Digest::of(&file)).unwrap() == file, "{size}");
        }
        assert_eq!(database.sql("owner", "SELECT count(*) = 0 FROM objects").unwrap() == "t", is_in_bucket);
        assert_eq!(
            (ledger.sweep().await.unwrap(), ledger.verify(&Anchors::default()).unwrap().files),
            (0, 5)
        );

        // With the run's rows put back, only the blobs themselves can be missing.
        database
            .sql(
                "owner",
                "CREATE TABLE r AS TABLE runs; CREATE TABLE h AS TABLE heads; CREATE TABLE f AS TABLE files",
            )
            .unwrap();
        ledger.erase(cursor.run()).await.unwrap();
        database.sql("owner", "TRUNCATE runs, heads; INSERT INTO runs TABLE r; INSERT INTO heads TABLE h; INSERT INTO files TABLE f").unwrap();
        let gone = ledger.file(cursor.run(), Digest::of(&large)).unwrap_err();
        assert!(gone.to_string().starts_with("the stored file"), "{gone}");
    }
}

#[test]
#[ignore = "it needs cluster/test"]
fn a_bucket_must_work_before_it_is_chosen_and_cannot_be_swapped_afterwards() {
    let (home, database) = (Home::new(), Database::needed());
    let refusal = |store: &Store| Ledger::open_in(&home.path(), store).unwrap_err().to_string();
    let sound = with_bucket(&database, "s3://tests");
    assert!(refusal(&with_bucket(&database, "s3://misspelt")).contains("NoSuchBucket"));
    assert!(refusal(&Store { access: Access::default(), ..sound.clone() }).contains("set AWS_ACCESS_KEY_ID"));
    Ledger::open_in(&home.path(), &sound).unwrap();
    Ledger::open_in(&home.path(), &Store { bucket: None, ..sound }).unwrap();
    assert!(refusal(&with_bucket(&database, "s3://tests/other")).contains("keeps its blobs in s3://tests,"));
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_sweep_spares_a_young_blob_and_a_run_cannot_come_to_use_one_that_it_took() {
    let (home, ledger) = Home::of_either_kind();
    create(&ledger, new_run(vec![noise(1, 99)]), running([])).await;
    let waiting: SharedFiles = ledger.share(vec![noise(2, 99).into()]).await.unwrap();
    assert_eq!((ledger.sweep().await.unwrap(), home.blobs()), (0, 2));

    home.sql("UPDATE objects SET written = 0");
    assert_eq!((ledger.sweep().await.unwrap(), home.blobs()), (1, 1));
    let late = ledger.create_in_turn(new_run(Vec::new()), running([]), waiting, None).await;
    assert!(matches!(late, Err(Error::Swept)), "{late:?}");
    assert_eq!((ledger.runs(None).unwrap().len(), faults(&ledger, &Anchors::default())), (1, String::new()));
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_bucket_that_turns_a_reader_away_gives_no_verdict_on_the_ledger() {
    let (home, database) = (Home::new(), Database::needed());
    let store = with_bucket(&database, "s3://tests");
    create(&Ledger::open_in(&home.path(), &store).unwrap(), new_run(vec![noise(1, 99)]), running([])).await;
    let [endpoint, ..] = bucket_variables();
    let variable = |name: &str| match name {
        "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" => Some("another-dummy".into()),
        name => (name == endpoint.0).then(|| endpoint.1.clone()),
    };
    let store = Store { access: Access::from_variables(variable), ..store };
    let verified = Ledger::open_in(&home.path(), &store).unwrap().verify(&Anchors::default());
    assert!(matches!(verified, Err(Error::Unreachable(_))), "{verified:?}");
}
