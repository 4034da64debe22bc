-- A column that may be NULL makes no row its server's own, which keeps these three tables out of a server's export.
CREATE TABLE web_sites (
    address      TEXT PRIMARY KEY,
    guild_id     INTEGER UNIQUE REFERENCES guilds ON DELETE CASCADE CHECK (guild_id NOT NULL),
    title        TEXT NOT NULL,
    language     TEXT NOT NULL,  -- where the server has chosen none
    is_indexed   INTEGER NOT NULL,
    -- Drawn afresh for each address that is published, so that the list of what was withdrawn can name it.
    token        TEXT NOT NULL
) STRICT;

CREATE TABLE api_keys (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER REFERENCES guilds ON DELETE CASCADE CHECK (guild_id NOT NULL),
    name       TEXT NOT NULL,
    hash       TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    used_at    INTEGER  -- its last write
) STRICT;
CREATE INDEX api_keys_by_guild ON api_keys (guild_id);

-- The writes that came with an Idempotency-Key.
CREATE TABLE api_requests (
    key_id   INTEGER NOT NULL REFERENCES api_keys ON DELETE CASCADE,
    token    TEXT NOT NULL,
    digest   TEXT NOT NULL,  -- of the request
    match_id INTEGER REFERENCES matches ON DELETE SET NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (key_id, token)
) STRICT, WITHOUT ROWID;
CREATE INDEX api_requests_by_age ON api_requests (at);
CREATE INDEX api_requests_by_match ON api_requests (match_id);

-- The members who agreed to their name being shown outside Discord.
CREATE TABLE web_consents (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    agreed_at INTEGER NOT NULL
) STRICT;
