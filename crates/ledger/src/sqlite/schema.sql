-- docs/ledger.md explains every column. Times are microseconds since 1970, in UTC.

CREATE TABLE home (
    key_check BLOB NOT NULL
) STRICT;

CREATE TABLE runs (
    number      INTEGER PRIMARY KEY,
    id          INTEGER NOT NULL UNIQUE,
    pack        TEXT NOT NULL,
    submission  BLOB,
    started     INTEGER NOT NULL,
    wrapped_key BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX runs_by_submission ON runs (submission) WHERE submission IS NOT NULL;

-- Apart from runs, so that an append rewrites a short row and makes no further copy of the run's key.
CREATE TABLE heads (
    run     INTEGER PRIMARY KEY,
    length  INTEGER NOT NULL,
    seal    BLOB NOT NULL,
    updated INTEGER NOT NULL,
    status  TEXT NOT NULL,
    owner   INTEGER,
    epoch   INTEGER NOT NULL,
    erased  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX heads_by_status ON heads (status);

CREATE TABLE events (
    position   INTEGER PRIMARY KEY,
    run        INTEGER NOT NULL,
    sequence   INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    commitment BLOB NOT NULL,
    hash       BLOB NOT NULL,
    payload    BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX events_by_run ON events (run, sequence);

-- Here every event has a position from the start. In PostgreSQL the view leaves out those that wait for one.
CREATE VIEW placed AS SELECT * FROM events;

CREATE TABLE nodes (
    number INTEGER PRIMARY KEY,
    hash   BLOB NOT NULL
) STRICT;

CREATE TABLE checkpoints (
    size INTEGER PRIMARY KEY,
    note TEXT NOT NULL
) STRICT;

CREATE TABLE secrets (
    name    BLOB PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE packs (
    name    BLOB PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE files (
    name        BLOB NOT NULL,
    run         INTEGER NOT NULL,
    blob        BLOB NOT NULL,
    wrapped_key BLOB NOT NULL,
    PRIMARY KEY (name, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_run ON files (run);

CREATE TABLE entries (
    run     INTEGER NOT NULL,
    slot    BLOB NOT NULL,
    account BLOB NOT NULL,
    day     INTEGER NOT NULL,
    tally   BLOB NOT NULL,
    PRIMARY KEY (run, slot)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_by_account ON entries (run, account);

CREATE TABLE totals (
    account BLOB NOT NULL,
    level   INTEGER NOT NULL,
    period  INTEGER NOT NULL,
    tally   BLOB NOT NULL,
    PRIMARY KEY (account, level, period)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    account BLOB NOT NULL,
    day     INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    slot    BLOB NOT NULL,
    note    BLOB NOT NULL,
    PRIMARY KEY (account, day, run, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE listings (
    run     INTEGER PRIMARY KEY,
    counts  BLOB NOT NULL,
    content BLOB NOT NULL
) STRICT;

-- Apart from listings, so that passing over many runs reads few pages.
CREATE TABLE marks (
    run      INTEGER PRIMARY KEY,
    started  INTEGER NOT NULL,
    kind     INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    counts   INTEGER NOT NULL,
    people   INTEGER NOT NULL
) STRICT;

CREATE TABLE timers (
    run INTEGER PRIMARY KEY,
    due INTEGER NOT NULL
) STRICT;
CREATE INDEX timers_by_due ON timers (due);
