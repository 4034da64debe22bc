CREATE TABLE leagues (
    id                INTEGER PRIMARY KEY,
    guild_id          INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name              TEXT NOT NULL,
    name_key          TEXT NOT NULL,
    archived          INTEGER NOT NULL DEFAULT 0,
    last_event_number INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, name_key)
) STRICT;

CREATE TABLE channel_leagues (
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    PRIMARY KEY (guild_id, channel_id)
) STRICT;

-- Each season keeps its own rules, so that a later change leaves its table alone.
CREATE TABLE league_seasons (
    id         INTEGER PRIMARY KEY,
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    name       TEXT,
    started_at INTEGER NOT NULL,
    ended_at   INTEGER,
    formula    TEXT NOT NULL,  -- for the events still to be recorded
    counting   TEXT NOT NULL,
    count      INTEGER NOT NULL,
    min_events INTEGER NOT NULL,
    ties       TEXT NOT NULL,
    ends_at    INTEGER,  -- a scheduled end
    channel_id INTEGER,  -- where its podium goes
    UNIQUE (league_id, number)
) STRICT;

CREATE TABLE league_events (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    season_id INTEGER NOT NULL REFERENCES league_seasons ON DELETE CASCADE,
    name      TEXT,
    played_at INTEGER NOT NULL,
    formula   TEXT NOT NULL,
    terms     TEXT NOT NULL,  -- JSON: buy-in, prices, format, multiplier and overrides
    voided    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (league_id, number)
) STRICT;
CREATE INDEX league_events_by_season ON league_events (season_id, played_at);

CREATE TABLE league_finishes (
    event_id  INTEGER NOT NULL REFERENCES league_events ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points    REAL,  -- a cache of the event's formula; NULL where it fails
    place     INTEGER NOT NULL,
    knockouts REAL NOT NULL,
    rebuys    INTEGER NOT NULL,
    addons    INTEGER NOT NULL,
    reentries INTEGER NOT NULL,
    winnings  REAL NOT NULL,
    round     INTEGER NOT NULL,
    bullets   INTEGER,
    spent     REAL,
    PRIMARY KEY (event_id, seat),
    UNIQUE (player_id, event_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE league_bonuses (
    id        INTEGER PRIMARY KEY,
    season_id INTEGER NOT NULL REFERENCES league_seasons ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points    REAL NOT NULL,
    reason    TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX league_bonuses_by_season ON league_bonuses (season_id);
CREATE INDEX league_bonuses_by_player ON league_bonuses (player_id);

-- The messages that announced an event, to be redrawn when it changes.
CREATE TABLE league_posts (
    event_id   INTEGER NOT NULL REFERENCES league_events ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (event_id, message_id)
) STRICT, WITHOUT ROWID;
