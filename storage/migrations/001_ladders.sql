-- Moments are Unix seconds. Deleting a server's row deletes everything of that server.

CREATE TABLE bot_state (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE guilds (
    id                INTEGER PRIMARY KEY,
    moderator_role_id INTEGER,
    log_channel_id    INTEGER,
    language          TEXT,
    time_zone         TEXT NOT NULL DEFAULT 'UTC',
    last_match_number INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Buttons in old messages hold player ids, so an id is never reused.
CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    discord_id INTEGER,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL,
    hidden     INTEGER NOT NULL DEFAULT 0,
    banned     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, discord_id)
) STRICT;
CREATE INDEX players_by_name ON players (guild_id, name_key);

CREATE TABLE ladders (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    kind     TEXT NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    last_seq INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, name_key)
) STRICT;

CREATE TABLE channel_ladders (
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    ladder_id  INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    PRIMARY KEY (guild_id, channel_id)
) STRICT;

-- The ledger: confirmed matches, adjustments, season starts and rule changes, ordered by their moment and then
-- by `seq`, which all four draw from `ladders.last_seq`.

CREATE TABLE matches (
    id               INTEGER PRIMARY KEY,
    guild_id         INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    ladder_id        INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    number           INTEGER NOT NULL,
    played_at        INTEGER NOT NULL,
    seq              INTEGER NOT NULL,
    status           TEXT NOT NULL,
    score            TEXT,  -- side 0 first
    reported_at      INTEGER NOT NULL,
    reporter_id      INTEGER REFERENCES players ON DELETE SET NULL,
    remind_at        INTEGER,
    expires_at       INTEGER,
    decider_id       INTEGER REFERENCES players ON DELETE SET NULL,
    reason           TEXT,
    channel_id       INTEGER,
    card_id          INTEGER,
    card_is_stale    INTEGER NOT NULL DEFAULT 0,
    ping_id          INTEGER,
    alert_channel_id INTEGER,
    alert_id         INTEGER,
    UNIQUE (guild_id, number)
) STRICT;
CREATE INDEX matches_in_ledger ON matches (ladder_id, status, played_at, seq);
CREATE INDEX matches_by_time ON matches (guild_id, played_at);
CREATE INDEX matches_open ON matches (guild_id) WHERE status IN ('pending', 'disputed', 'referred');
CREATE INDEX matches_due ON matches (coalesce(remind_at, expires_at)) WHERE status = 'pending';
CREATE INDEX matches_with_stale_cards ON matches (id) WHERE card_is_stale;
CREATE INDEX matches_by_reporter ON matches (reporter_id) WHERE reporter_id IS NOT NULL;
CREATE INDEX matches_by_decider ON matches (decider_id) WHERE decider_id IS NOT NULL;

CREATE TABLE participants (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    side      INTEGER NOT NULL,
    place     INTEGER NOT NULL,
    confirmed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat),
    UNIQUE (player_id, match_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE adjustments (
    id        INTEGER PRIMARY KEY,
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points    REAL NOT NULL,
    absolute  INTEGER NOT NULL,
    played    INTEGER
) STRICT;
CREATE INDEX adjustments_in_ledger ON adjustments (ladder_id, at, seq);
CREATE INDEX adjustments_by_player ON adjustments (player_id);

CREATE TABLE seasons (
    id        INTEGER PRIMARY KEY,
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    name      TEXT,
    at        INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    keep      REAL NOT NULL,
    UNIQUE (ladder_id, number)
) STRICT;

-- A change to a whole season shares the position of that season's start.
CREATE TABLE rule_changes (
    id        INTEGER PRIMARY KEY,
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    settings  TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX rule_changes_by_ladder ON rule_changes (ladder_id);

-- The cache of the fold: a player's standing after each entry that touched them, and the latest of those.

CREATE TABLE steps (
    ladder_id     INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    at            INTEGER NOT NULL,
    seq           INTEGER NOT NULL,
    player_id     INTEGER NOT NULL,
    place         INTEGER,
    outcome       INTEGER,
    earned_before REAL NOT NULL,
    decay_before  REAL NOT NULL,
    earned        REAL NOT NULL,
    peak          REAL NOT NULL,
    played        INTEGER NOT NULL,
    last_played   INTEGER,
    carried_decay REAL NOT NULL,
    lifts_left    INTEGER NOT NULL,
    matches       INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    top_half      INTEGER NOT NULL,
    places        TEXT NOT NULL,
    PRIMARY KEY (ladder_id, at, seq, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX steps_by_player ON steps (ladder_id, player_id, at, seq);

CREATE TABLE standings (
    ladder_id     INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at            INTEGER NOT NULL,
    seq           INTEGER NOT NULL,
    earned        REAL NOT NULL,
    last_played   INTEGER,
    carried_decay REAL NOT NULL,
    matches       INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_player ON standings (player_id);

-- People appear here by player id only, so that erasing a name in `players` erases it here too.
CREATE TABLE audit_log (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    action    TEXT NOT NULL,
    actor_id  INTEGER REFERENCES players ON DELETE SET NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    match_id  INTEGER REFERENCES matches ON DELETE SET NULL,
    reason    TEXT,
    details   TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX audit_by_guild ON audit_log (guild_id);
CREATE INDEX audit_by_actor ON audit_log (actor_id) WHERE actor_id IS NOT NULL;
CREATE INDEX audit_by_player ON audit_log (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX audit_by_match ON audit_log (match_id) WHERE match_id IS NOT NULL;
