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

-- A request for a substitute. Its buttons must never reach a later one: hence AUTOINCREMENT.
CREATE TABLE queue_subs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    leaver_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    asker_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    asked_at     INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    state        TEXT NOT NULL,
    volunteer_id INTEGER REFERENCES players ON DELETE SET NULL,
    allowed      INTEGER NOT NULL DEFAULT 0,
    message_id   INTEGER
) STRICT;
CREATE INDEX queue_subs_by_game ON queue_subs (game_id);

-- A match's copy in a results channel. It outlives the match's game.
CREATE TABLE result_posts (
    match_id    INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER,
    card_digest INTEGER
) STRICT;

ALTER TABLE matches ADD COLUMN quorum TEXT;  -- who has to confirm it, if more than one opponent
