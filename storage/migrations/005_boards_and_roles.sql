CREATE TABLE boards (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    ladder_id  INTEGER REFERENCES ladders ON DELETE CASCADE,
    league_id  INTEGER REFERENCES leagues ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    digest     TEXT,  -- of what the message shows
    told       INTEGER NOT NULL DEFAULT 0,  -- a bit for each kind of trouble that the moderators know of
    CHECK ((ladder_id IS NULL) != (league_id IS NULL))
) STRICT;
CREATE INDEX boards_by_guild ON boards (guild_id);

CREATE TABLE recaps (
    ladder_id  INTEGER PRIMARY KEY REFERENCES ladders ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    weekday    INTEGER NOT NULL,  -- 0 is Monday
    done_at    INTEGER NOT NULL,  -- no recap is owed for any moment up to this
    blocked    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX recaps_by_guild ON recaps (guild_id);

-- A role with neither a ladder nor a league is earned by nobody. Its row stays until it has been taken back.
CREATE TABLE rank_roles (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    role_id    INTEGER NOT NULL,
    ladder_id  INTEGER REFERENCES ladders ON DELETE SET NULL,
    league_id  INTEGER REFERENCES leagues ON DELETE SET NULL,
    measure    TEXT NOT NULL,
    low        INTEGER,
    high       INTEGER,
    channel_id INTEGER,  -- where it was set up, for warnings on a server with no log channel
    obstacle   TEXT,
    UNIQUE (guild_id, role_id)
) STRICT;

-- A row is written before Discord is asked, and is `held` only once Discord has agreed.
CREATE TABLE role_grants (
    rank_role_id INTEGER NOT NULL REFERENCES rank_roles ON DELETE CASCADE,
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    held         INTEGER NOT NULL,
    retry_at     INTEGER NOT NULL,
    PRIMARY KEY (rank_role_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX role_grants_by_player ON role_grants (player_id);

CREATE INDEX players_hidden ON players (guild_id) WHERE hidden;
