CREATE TABLE wheels (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    name      TEXT NOT NULL,
    source    TEXT NOT NULL,  -- TOML
    bet       REAL NOT NULL,  -- league points for a prize of 1
    revision  INTEGER NOT NULL DEFAULT 1,
    deleted   INTEGER NOT NULL DEFAULT 0  -- the row stays, for the spins that were played on it
) STRICT;
CREATE INDEX wheels_by_league ON wheels (league_id);

-- One row for each granted spin. It is spent when it gets its number, which counts per server.
CREATE TABLE wheel_spins (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    wheel_id   INTEGER NOT NULL REFERENCES wheels ON DELETE CASCADE,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    event_id   INTEGER REFERENCES league_events ON DELETE SET NULL,  -- for a top finish in which it was granted
    granted_at INTEGER NOT NULL,
    number     INTEGER,
    season_id  INTEGER REFERENCES league_seasons ON DELETE CASCADE,
    spun_at    INTEGER,
    points     REAL,
    outcome    TEXT,  -- JSON: each turn, and the odds that it was drawn under
    reversed   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX wheel_spins_by_wheel ON wheel_spins (wheel_id, number);
CREATE INDEX wheel_spins_by_player ON wheel_spins (player_id, wheel_id);
CREATE INDEX wheel_spins_by_event ON wheel_spins (event_id);
CREATE INDEX wheel_spins_by_season ON wheel_spins (season_id);
