-- What a club brings with it: the records behind starting ratings, a league's table so far, and points of its own.

ALTER TABLE adjustments ADD COLUMN wins INTEGER;
ALTER TABLE adjustments ADD COLUMN losses INTEGER;
ALTER TABLE adjustments ADD COLUMN draws INTEGER;
ALTER TABLE adjustments ADD COLUMN peak REAL;
-- Only a rating that has this brings its record, so those already stored keep their figures.
ALTER TABLE adjustments ADD COLUMN active_at INTEGER;
ALTER TABLE adjustments ADD COLUMN covers_matches INTEGER NOT NULL DEFAULT 0;

ALTER TABLE steps ADD COLUMN credit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN credit INTEGER NOT NULL DEFAULT 0;

CREATE TABLE imported_rules (
    rule_change_id INTEGER PRIMARY KEY REFERENCES rule_changes ON DELETE CASCADE,
    import_id      INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE
) STRICT;

-- What a player had before the events that are recorded here. Only their rows of the latest import count.
CREATE TABLE league_openings (
    id        INTEGER PRIMARY KEY,
    season_id INTEGER NOT NULL REFERENCES league_seasons ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points    REAL NOT NULL,
    events    INTEGER NOT NULL,
    wins      INTEGER NOT NULL
) STRICT;

CREATE INDEX league_openings_by_season ON league_openings (season_id, player_id);
CREATE INDEX league_openings_by_import ON league_openings (import_id);
CREATE INDEX league_openings_by_player ON league_openings (player_id);

-- A sheet's own points, which stand in for the formula's.
ALTER TABLE league_finishes ADD COLUMN awarded REAL;
