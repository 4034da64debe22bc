-- What lets a corrected sheet replace its earlier rows, and lets that be undone.

-- A hash of all the file's rows. Imports from before this migration have none, and no repeats either.
ALTER TABLE imports ADD COLUMN digest INTEGER;
-- How many stored matches or events it changed.
ALTER TABLE imports ADD COLUMN revised INTEGER NOT NULL DEFAULT 0;
-- A hash of the figures that the file gave, which the fingerprint leaves out.
ALTER TABLE imported_events ADD COLUMN figures INTEGER;

-- The stored rows that an import also had. They are runs of ids, as a growing sheet repeats all of its past each week.
CREATE TABLE import_repeats (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    first_row INTEGER NOT NULL,
    last_row  INTEGER NOT NULL,
    PRIMARY KEY (import_id, kind, first_row)
) STRICT, WITHOUT ROWID;

-- A match or an event as it was before an import changed it.
CREATE TABLE import_revisions (
    id          INTEGER PRIMARY KEY,
    import_id   INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    match_id    INTEGER REFERENCES matches ON DELETE CASCADE,
    event_id    INTEGER REFERENCES league_events ON DELETE CASCADE,
    played_at   INTEGER NOT NULL,
    fingerprint INTEGER,
    seq         INTEGER,  -- a match's, as are score and status
    score       TEXT,
    status      TEXT,
    name        TEXT,  -- an event's, as are terms and figures
    terms       TEXT,
    figures     INTEGER
) STRICT;
CREATE INDEX import_revisions_by_import ON import_revisions (import_id);
CREATE INDEX import_revisions_by_match ON import_revisions (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX import_revisions_by_event ON import_revisions (event_id) WHERE event_id IS NOT NULL;

CREATE TABLE import_revision_seats (
    revision_id INTEGER NOT NULL REFERENCES import_revisions ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    side        INTEGER NOT NULL,
    place       INTEGER NOT NULL,
    finish      TEXT,  -- JSON, in an event
    PRIMARY KEY (revision_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX import_revision_seats_by_player ON import_revision_seats (player_id);

-- How a moderator said that sheets with some header are to be read.
CREATE TABLE sheet_answers (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    question TEXT NOT NULL,
    answer   TEXT NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (guild_id, question)
) STRICT, WITHOUT ROWID;
