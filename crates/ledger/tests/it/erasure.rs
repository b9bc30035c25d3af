//! Erasing runs, sweeping blobs, and backups that must not bring a run back.

use std::fs;

use countersign_core::event::Status;
use countersign_core::{Digest, RunId};
use countersign_ledger::faults::{Afterwards, Disk, Failure};
use countersign_ledger::{Anchors, Batch, Error, Ledger, Listed};

use crate::support::*;

fn wrapped_key(home: &Home, run: RunId) -> Vec<u8> {
    let sql = "SELECT wrapped_key FROM runs WHERE id = ?";
    home.database().query_one(sql, [run.0.cast_signed()], |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn erased_key_is_in_no_file_although_others_have_the_home_open() {
    let home = Home::new();
    let _disk = Disk::under(&home.path());
    let (ledger, _other) = (home.open(), home.open());
    // Enough to split the pages that hold keys.
    let mut runs = Vec::new();
    for _ in 0..200 {
        runs.push(start(&ledger).await.run());
    }
    for &run in runs.iter().step_by(33) {
        let key = wrapped_key(&home, run);
        assert!(holds(&home.path(), &key));
        ledger.erase(run).await.unwrap();
        assert!(!holds(&home.path(), &key));
    }
}

#[tokio::test]
async fn erasing_a_damaged_run_does_not_make_it_look_sound() {
    let (home, ledger) = Home::opened();
    let run = create(&ledger, new_run(Vec::new()), running(["a", "b"].map(finished))).await.run();
    home.sql("DELETE FROM events WHERE sequence = 2; UPDATE heads SET length = 1");
    let key = wrapped_key(&home, run);
    ledger.erase(run).await.unwrap();
    assert!(!holds(&home.path(), &key) && faults(&ledger, &Anchors::default()).contains("the head of run"));
}

#[tokio::test]
async fn erasure_that_was_cut_short_is_reported_until_it_is_repeated() {
    let home = Home::new();
    let (disk, ledger) = (Disk::under(&home.path()), home.open());
    let run = create(&ledger, new_run(Vec::new()), batch(Status::Completed, [finished("a")])).await.run();
    disk.fail(1, Failure::Refused, Afterwards::Works);
    assert!(ledger.erase(run).await.is_err());
    assert!(faults(&ledger, &Anchors::default()).contains("erase it again"));
    ledger.erase(run).await.unwrap();
    assert_eq!(faults(&ledger, &Anchors::default()), "");
}

#[tokio::test]
async fn sweep_removes_what_a_failed_commit_left_and_nothing_else() {
    let home = Home::new();
    let (disk, ledger) = (Disk::under(&home.path()), home.open());
    let done = || batch(Status::Completed, [finished("a")]);
    create(&ledger, new_run(vec![noise(1, 99)]), done()).await;
    disk.fail(1, Failure::Refused, Afterwards::Works);
    assert!(ledger.create(new_run(vec![noise(2, 99)]), done()).await.is_err());
    fs::write(home.join("blobs/notes.txt"), "not ours").unwrap();
    assert_eq!((ledger.sweep().await.unwrap(), files_under(&home.join("blobs")).len()), (1, 2));
    assert_eq!(faults(&ledger, &Anchors::default()), "");
}

#[tokio::test(flavor = "multi_thread")]
async fn file_submitted_while_its_last_user_is_erased_survives() {
    let home = Home::new();
    let (_disk, ledger, other) = (Disk::under(&home.path()), home.open(), home.open());
    let file = noise(1, 20_000);
    let mut run = create(&ledger, new_run(vec![file.clone()]), running([])).await.run();
    for _ in 0..20 {
        let (erased, cursor) =
            tokio::join!(other.erase(run), create(&ledger, new_run(vec![file.clone()]), running([])));
        erased.unwrap();
        run = cursor.run();
        assert_eq!(ledger.file(run, Digest::of(&file)).unwrap(), file);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn backup_taken_beside_writes_restores_to_a_home_that_goes_on() {
    let (home, ledger) = Home::opened();
    ledger.put_secret("key", vec![7]).await.unwrap();
    let owned = start(&ledger).await;
    let (busy, (stop, mut stopped)) = (home.open(), tokio::sync::oneshot::channel::<()>());
    let writing = tokio::spawn(async move {
        for seed in (0..).take_while(move |_| stopped.try_recv().is_err()) {
            create(&busy, new_run(vec![noise(seed, 99)]), running([finished("busy")])).await;
            busy.quick_checkpoint().await.unwrap();
        }
    });
    for backup in ["first", "second", "third"].map(|name| home.beside(name)) {
        ledger.backup(&backup, &home.beside("saved.key")).unwrap();
        assert!(!holds(&backup, &fs::read(home.join("home.key")).unwrap()));
        let copy = Home::new();
        Ledger::restore(&copy.path(), &backup, &home.beside("saved.key"), &[]).await.unwrap();
        let restored = copy.open();
        let (_, mut cursor) = restored.claim(owned.run()).await.unwrap().unwrap();
        restored.append(&mut cursor, running([finished("later")])).await.unwrap();
        assert!(restored.checkpoint().await.unwrap().is_signed_by(&ledger.checkpoint_key()));
        assert_eq!(
            (faults(&restored, &Anchors::default()).as_str(), restored.secret("key").unwrap()),
            ("", Some(vec![7]))
        );
    }
    stop.send(()).unwrap();
    writing.await.unwrap();
}

#[tokio::test]
async fn restore_erases_again_what_it_is_shown_a_note_of() {
    let (home, ledger) = Home::opened();
    let run = create(&ledger, new_run(vec![noise(1, 99)]), running([finished("private")])).await.run();
    for _ in 0..100 {
        start(&ledger).await;
    }
    let (backup, key_file, kept) = (home.beside("backup"), home.beside("saved.key"), home.beside("kept"));
    let key = wrapped_key(&home, run);
    ledger.backup(&backup, &key_file).unwrap();
    ledger.erase(run).await.unwrap();
    ledger.keep(&ledger.checkpoint().await.unwrap(), &kept).unwrap();

    for notes in [kept.clone(), home.path()] {
        let copy = Home::new();
        assert_eq!(Ledger::restore(&copy.path(), &backup, &key_file, &[notes]).await.unwrap(), [run]);
        assert!(!holds(&copy.path(), &key) && files_under(&copy.join("blobs")).is_empty());
        assert_eq!(faults(&copy.open(), &Anchors::read(None, Some(&kept)).unwrap()), "");
    }
    let uninformed = Home::new();
    assert_eq!(Ledger::restore(&uninformed.path(), &backup, &key_file, &[]).await.unwrap(), []);
    assert!(
        faults(&uninformed.open(), &Anchors::read(None, Some(&kept)).unwrap()).contains("erase it again")
    );

    let (note, victim) = (kept.join(format!("{run}.erasure")), ledger.runs(None).unwrap()[1].run);
    fs::write(&note, fs::read_to_string(&note).unwrap().replace(&run.to_string(), &victim.to_string()))
        .unwrap();
    let copy = Home::new();
    assert!(matches!(
        Ledger::restore(&copy.path(), &backup, &key_file, &[kept]).await,
        Err(Error::NotSigned(_))
    ));
    assert!(!holds(&copy.path(), &key), "a restore that fails leaves nothing");
}

#[tokio::test]
async fn backup_and_restore_overwrite_nothing_and_keep_the_key_apart() {
    let ((home, ledger), (other, _)) = (Home::opened(), Home::opened());
    let (backup, key_file, empty) = (home.beside("backup"), home.beside("saved.key"), home.beside("empty"));
    let refusal = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert!(refusal(ledger.backup(&backup, &backup.join("home.key"))).contains("outside both"));
    assert!(refusal(ledger.backup(&backup, &home.join("home.key"))).contains("outside both"));
    assert!(refusal(ledger.backup(&backup, &other.join("home.key"))).contains("left as it is"));
    let restore = async |to, key| refusal(Ledger::restore(to, &backup, key, &[]).await.map(drop));
    let (other_home, other_key) = (other.path(), other.join("home.key"));
    assert!(restore(&empty, &other_key).await.contains("not a complete backup"));

    ledger.backup(&backup, &key_file).unwrap();
    assert!(refusal(ledger.backup(&backup, &key_file)).contains("empty or new"));
    assert!(restore(&other_home, &key_file).await.contains("already holds a home"));
    assert!(restore(&empty, &other_key).await.contains("not the key of this backup"));
    Ledger::restore(&empty, &backup, &key_file, &[]).await.unwrap();
}

#[tokio::test]
async fn listing_is_encrypted_is_in_a_backup_and_goes_with_its_run() {
    let (home, ledger) = Home::opened();
    let (secret, at) = (b"Fictional Rail".to_vec(), countersign_core::Timestamp::now());
    let [content, counts, kind, audience] = [(); 4].map(|()| secret.clone());
    let listed =
        Listed { at, content, counts, kind, audience, people: vec!["Fictional Rail".into()], due: Some(at) };
    let run =
        create(&ledger, new_run(Vec::new()), Batch { listed: Some(listed), ..running([finished("one")]) })
            .await
            .run();
    assert_eq!((ledger.listed(run).unwrap().1, ledger.due(at, 9).unwrap()), (secret.clone(), vec![run]));
    assert!(!holds(&home.path(), &secret));
    let sealed: Vec<u8> =
        home.database().query_one("SELECT content FROM listings", [], |row| row.get(0)).unwrap();
    ledger.backup(&home.beside("backup"), &home.beside("saved.key")).unwrap();
    assert!(holds(&home.beside("backup"), &sealed));

    ledger.erase(run).await.unwrap();
    ledger.set_due(vec![run], at).await.unwrap();
    assert!(matches!(ledger.listed(run), Err(Error::Erased(_))) && !holds(&home.path(), &sealed));
    let rows = "SELECT (SELECT count(*) FROM listings) + (SELECT count(*) FROM marks) + (SELECT count(*) FROM timers)";
    assert_eq!(home.database().query_one(rows, [], |row| row.get::<_, i64>(0)).unwrap(), 0);
}
