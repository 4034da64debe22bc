-- Players arrange their own games, say that they are away, and can be retired.

ALTER TABLE games ADD COLUMN length TEXT;  -- agreed for this one game, such as 'bo3'

CREATE TABLE challenges (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    challenger_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    opponent_id   INTEGER REFERENCES players ON DELETE SET NULL,  -- null if it is open to anyone
    team_size     INTEGER NOT NULL,
    starts_at     INTEGER,
    card_digest   INTEGER  -- of the facts that its card was last asked to show
) STRICT;
CREATE INDEX challenges_by_challenger ON challenges (challenger_id);
CREATE INDEX challenges_by_opponent ON challenges (opponent_id);

CREATE TABLE absences (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ends_at   INTEGER  -- null until they say that they are back
) STRICT;

-- A spell outlives its end, so that the seasons that closed during it stay as they were.
CREATE TABLE retirements (
    id        INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    ends_at   INTEGER
) STRICT;
CREATE INDEX retirements_by_player ON retirements (player_id);
