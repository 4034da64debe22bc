-- What each import brought in, so that it can be recognised in a later file, and undone.

CREATE TABLE imports (
    id          INTEGER PRIMARY KEY,
    guild_id    INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    content     TEXT NOT NULL,
    added       INTEGER NOT NULL,
    ladder_id   INTEGER REFERENCES ladders ON DELETE SET NULL,
    league_id   INTEGER REFERENCES leagues ON DELETE SET NULL,
    made_target INTEGER NOT NULL,
    dated       INTEGER NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, number)
) STRICT;

-- A fingerprint is a hash of the row in the file, so it outlasts any edit of the match.
CREATE TABLE imported_matches (
    match_id    INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    import_id   INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL
) STRICT;
CREATE INDEX imported_matches_by_import ON imported_matches (import_id);

CREATE TABLE imported_ratings (
    adjustment_id INTEGER PRIMARY KEY REFERENCES adjustments ON DELETE CASCADE,
    import_id     INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE
) STRICT;
CREATE INDEX imported_ratings_by_import ON imported_ratings (import_id);

CREATE TABLE imported_events (
    event_id    INTEGER PRIMARY KEY REFERENCES league_events ON DELETE CASCADE,
    import_id   INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL
) STRICT;
CREATE INDEX imported_events_by_import ON imported_events (import_id);

-- Who a name in a sheet meant, by its hash. It still holds when that player is renamed or linked to a member.
CREATE TABLE imported_names (
    guild_id  INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name_hash INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (guild_id, name_hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX imported_names_by_player ON imported_names (player_id);
