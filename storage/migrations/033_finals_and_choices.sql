-- How many of the table qualify for the season's final, and whether its winner is the champion.
ALTER TABLE league_seasons ADD COLUMN qualifiers INTEGER NOT NULL DEFAULT 0;
ALTER TABLE league_seasons ADD COLUMN final_decides INTEGER NOT NULL DEFAULT 0;

-- A spin that is spent, and has stopped at a choice. The row goes once its message shows the result.
CREATE TABLE wheel_choices (
    spin_id    INTEGER PRIMARY KEY REFERENCES wheel_spins ON DELETE CASCADE,
    source     TEXT NOT NULL,  -- TOML: the wheel as it was spun, which an edit must not change
    progress   TEXT NOT NULL,  -- JSON: the random numbers drawn and the options picked so far
    on_behalf  INTEGER NOT NULL,  -- a moderator spun for the player
    deadline   INTEGER,  -- NULL once it is paid
    channel_id INTEGER,
    message_id INTEGER
) STRICT;
