-- The scheduled end of a ladder's running season.
CREATE TABLE season_ends (
    ladder_id  INTEGER PRIMARY KEY REFERENCES ladders ON DELETE CASCADE,
    at         INTEGER NOT NULL,
    keep       REAL NOT NULL,
    channel_id INTEGER  -- where its podium goes
) STRICT;

-- Seasons that ended on schedule. A row outlives a crash or an outage between the end and the post.
CREATE TABLE unposted_podiums (
    id            INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    ladder_id     INTEGER REFERENCES ladders ON DELETE CASCADE,
    league_id     INTEGER REFERENCES leagues ON DELETE CASCADE,
    season_number INTEGER NOT NULL,
    channel_id    INTEGER,
    CHECK ((ladder_id IS NULL) != (league_id IS NULL))
) STRICT;

-- A reset leaves a step for every player, holding the rating that they ended the season with. Read from the top, these
-- give a past podium without the rest of its table. Steps of matches are left out, so a replay pays almost nothing.
CREATE INDEX steps_at_resets ON steps (ladder_id, at, seq, earned_before) WHERE place IS NULL;
