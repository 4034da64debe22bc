-- A queue's settings, as a JSON object of those that differ from their defaults. A game keeps those it was made with.

ALTER TABLE queues ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
ALTER TABLE queue_games ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
ALTER TABLE queues ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE queues ADD COLUMN pinged_at INTEGER;  -- when it last pinged its role
ALTER TABLE queue_games ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;  -- missing its ready check is no no-show

CREATE TABLE queue_timeouts (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ends_at   INTEGER NOT NULL
) STRICT;

CREATE TABLE queue_no_shows (
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    forgotten_at INTEGER NOT NULL
) STRICT;
CREATE INDEX queue_no_shows_by_player ON queue_no_shows (player_id);
