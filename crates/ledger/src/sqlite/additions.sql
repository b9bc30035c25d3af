-- Tables that an older home of the same format lacks. It gets them when it is opened.

CREATE TABLE IF NOT EXISTS notes (
    account BLOB NOT NULL,
    day     INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    slot    BLOB NOT NULL,
    note    BLOB NOT NULL,
    PRIMARY KEY (account, day, run, slot)
) STRICT, WITHOUT ROWID;
