CREATE TABLE games (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT    NOT NULL,
    title   TEXT    NOT NULL,
    is_over INTEGER NOT NULL,
    version INTEGER NOT NULL, -- Counts every change, undo and redo included.
    seq     INTEGER NOT NULL, -- The present step.
    last    INTEGER NOT NULL, -- Steps after the present one wait to be redone.
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    updated INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE TABLE links (
    token TEXT    PRIMARY KEY,
    game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    role  TEXT    NOT NULL,
    UNIQUE (game, role)
) STRICT;

-- Step 1 sets the game up, and has no action.
CREATE TABLE steps (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq      INTEGER NOT NULL,
    role     TEXT    NOT NULL,
    action   TEXT,
    record   TEXT    NOT NULL,
    snapshot TEXT    NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT;

-- The requests already carried out. They outlive an undo, so a late repeat cannot redo anything.
CREATE TABLE receipts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    role TEXT    NOT NULL,
    id   TEXT    NOT NULL,
    PRIMARY KEY (game, role, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE rosters (
    name       TEXT PRIMARY KEY,
    combatants TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE ladder_entries (
    number INTEGER PRIMARY KEY,
    entry  TEXT    NOT NULL
) STRICT;

-- Live bouts that the ladder waits on. A row goes in the same transaction that records its bout.
CREATE TABLE ladder_challenges (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    day  INTEGER NOT NULL
) STRICT;
