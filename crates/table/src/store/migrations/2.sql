-- format_1.rs moves the old steps into the new table.
ALTER TABLE steps RENAME TO format_1_steps;

-- Step 1 sets the game up, and has no action.
CREATE TABLE steps (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq      INTEGER NOT NULL,
    version  INTEGER NOT NULL, -- The game's, when the step was taken.
    base     INTEGER NOT NULL, -- The latest step whose snapshot is whole.
    role     TEXT    NOT NULL,
    action   TEXT,
    snapshot TEXT    NOT NULL, -- Whole if this step is its own base, and otherwise a delta from the step before.
    record   TEXT    NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT;

-- A delta from the present step's snapshot, for what undo does not move.
ALTER TABLE games ADD amendment TEXT;

-- What the latest requests to start a game or change the ladder were answered, in case they are sent again.
CREATE TABLE answers (
    number  INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    id      TEXT NOT NULL,
    answer  TEXT NOT NULL,
    UNIQUE (subject, id)
) STRICT;

CREATE TABLE adventures (
    name      TEXT PRIMARY KEY,
    adventure TEXT NOT NULL
) STRICT;
