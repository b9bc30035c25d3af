use crate::support::*;

#[tokio::test]
async fn only_a_process_that_owns_runs_has_a_lock_file() {
    let (home, ledger) = Home::opened();
    let run = start(&ledger).await.run();
    let reader = home.open();
    reader.load(run).unwrap();
    reader.runs(None).unwrap();
    assert_eq!(files_under(&home.join("owners")).len(), 1);
    drop(ledger);
    assert!(files_under(&home.join("owners")).is_empty());
}

#[tokio::test]
async fn sweeping_dead_owners_spares_other_files() {
    let (home, ledger) = Home::opened();
    let files = ["owners/00000000000000ab.lock", "owners/notes.lock"].map(|name| home.join(name));
    files.iter().for_each(|path| std::fs::write(path, "").unwrap());
    start(&ledger).await;
    assert_eq!(files.map(|path| path.exists()), [false, true]);
}
