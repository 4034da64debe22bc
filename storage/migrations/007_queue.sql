-- Pick-up queues. A message is behind its row while `drawn` is less than `revision`.

CREATE TABLE queues (
    id        INTEGER PRIMARY KEY,
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    size      INTEGER NOT NULL,  -- players a side, or in the lobby
    revision  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (ladder_id, size)
) STRICT;

CREATE TABLE queue_panels (
    queue_id   INTEGER NOT NULL REFERENCES queues ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    drawn      INTEGER NOT NULL,
    PRIMARY KEY (queue_id, channel_id)
) STRICT;

CREATE TABLE queue_entries (
    queue_id   INTEGER NOT NULL REFERENCES queues ON DELETE CASCADE,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    turn       INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (queue_id, player_id)
) STRICT;
CREATE INDEX queue_entries_by_player ON queue_entries (player_id);

-- Rows are deleted once a game is over, and its buttons must never reach a later one: hence AUTOINCREMENT.
CREATE TABLE queue_games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    queue_id    INTEGER NOT NULL REFERENCES queues ON DELETE CASCADE,
    phase       TEXT NOT NULL,
    deadline    INTEGER NOT NULL,
    started_at  INTEGER,
    after_match INTEGER,  -- the server's last match number when it started
    reported_as INTEGER,  -- the number of its match, which a moderator may since have edited
    channel_id  INTEGER NOT NULL,
    card_id     INTEGER,
    ping_id     INTEGER,
    revision    INTEGER NOT NULL DEFAULT 1,
    drawn       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX queue_games_by_queue ON queue_games (queue_id);

CREATE TABLE queue_seats (
    game_id   INTEGER NOT NULL REFERENCES queue_games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    turn      INTEGER NOT NULL,
    side      INTEGER,
    answer    TEXT,
    held      INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (game_id, player_id)
) STRICT;
CREATE INDEX queue_seats_by_player ON queue_seats (player_id);
CREATE UNIQUE INDEX one_game_at_a_time ON queue_seats (player_id) WHERE held;

-- A new name, a wish for privacy or a deletion has to reach the messages that show the player.
CREATE TRIGGER queue_player_changed AFTER UPDATE OF name, hidden ON players BEGIN
    UPDATE queues SET revision = revision + 1 WHERE id IN (SELECT queue_id FROM queue_entries WHERE player_id = old.id);
    UPDATE queue_games SET revision = revision + 1 WHERE id IN (SELECT game_id FROM queue_seats WHERE player_id = old.id);
END;
CREATE TRIGGER queue_entry_deleted AFTER DELETE ON queue_entries BEGIN
    UPDATE queues SET revision = revision + 1 WHERE id = old.queue_id;
END;
CREATE TRIGGER queue_seat_deleted AFTER DELETE ON queue_seats BEGIN
    UPDATE queue_games SET revision = revision + 1 WHERE id = old.game_id;
END;
