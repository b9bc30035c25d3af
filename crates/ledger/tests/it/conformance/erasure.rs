use countersign_core::event::Status;
use countersign_core::register::Window;
use countersign_ledger::{Anchors, Error};

use crate::support::*;

#[tokio::test]
async fn erasure_leaves_proofs_totals_and_other_runs_as_they_were() {
    let (home, ledger) = Home::of_either_kind();
    let mut cursor =
        create(&ledger, new_run(vec![noise(1, 99)]), running([enter("hold", "sales", 40)])).await;
    let (run, other) = (cursor.run(), start(&ledger).await.run());
    let mut before = ledger.evidence(&[run]).await.unwrap();
    for _ in 0..2 {
        home.open().erase(run).await.unwrap();
    }

    assert!(matches!(ledger.load(run), Err(Error::Erased(_))));
    assert!(matches!(ledger.append(&mut cursor, running([finished("late")])).await, Err(Error::Erased(_))));
    assert_eq!(home.blobs(), 0);
    let after = ledger.evidence(&[run]).await.unwrap();
    before.runs[0].events[0].content = None;
    assert_eq!((after.checkpoint, &after.runs[0].events), (before.checkpoint, &before.runs[0].events));
    let verified = ledger.verify(&Anchors::default()).unwrap();
    assert_eq!((verified.faults.len(), verified.runs, verified.erased), (0, 2, 1));
    assert_eq!(
        ledger.balance(&account("sales"), Window::default(), (other, None)).unwrap().0.total,
        40.into()
    );
    assert!(ledger.runs(None).unwrap()[0].erased);
    assert_eq!(ledger.runs(Some(Status::Running)).unwrap().len(), 1);
    assert_eq!(ledger.runs_with(&["finished", "register_answered"]).unwrap(), [other]);

    home.sql("UPDATE events SET at = 0 WHERE run = 1");
    assert!(faults(&ledger, &Anchors::default()).contains(&format!("run {run}, event 1")));
}
