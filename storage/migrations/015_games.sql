-- A queue's games become scheduled games, and the outbox keeps cards and panels up to date.

-- Rows are deleted once a game is over, and its buttons must never reach a later one: hence AUTOINCREMENT.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    ladder_id  INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    owner      TEXT NOT NULL,
    phase      TEXT NOT NULL,
    started_at INTEGER,
    deadline   INTEGER,
    match_id   INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL,  -- its latest report
    channel_id INTEGER NOT NULL,
    card_id    INTEGER,
    ping_id    INTEGER
) STRICT;
CREATE INDEX games_by_ladder ON games (ladder_id, phase);

CREATE TABLE game_seats (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    turn      INTEGER NOT NULL,
    side      INTEGER,
    answer    TEXT,
    PRIMARY KEY (game_id, player_id)
) STRICT;
CREATE INDEX game_seats_by_player ON game_seats (player_id);

CREATE TABLE queue_games_new (
    game_id  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    queue_id INTEGER NOT NULL REFERENCES queues ON DELETE CASCADE
) STRICT;

-- The one game that keeps a player out of the queues.
CREATE TABLE queue_holds (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
) STRICT;
CREATE INDEX queue_holds_by_game ON queue_holds (game_id);

INSERT INTO games (id, ladder_id, owner, phase, started_at, deadline, channel_id, card_id, ping_id)
SELECT old.id, ladder_id, 'queue', phase, started_at, deadline, channel_id, card_id, ping_id
FROM queue_games AS old JOIN queues ON queues.id = queue_id;
DELETE FROM sqlite_sequence WHERE name = 'games';
INSERT INTO sqlite_sequence SELECT 'games', seq FROM sqlite_sequence WHERE name = 'queue_games';
INSERT INTO game_seats SELECT game_id, player_id, turn, side, answer FROM queue_seats;
INSERT INTO queue_games_new SELECT id, queue_id FROM queue_games;

UPDATE OR IGNORE games SET match_id = (
    SELECT matches.id FROM queue_games AS old, ladders JOIN matches USING (guild_id)
    WHERE old.id = games.id AND ladders.id = games.ladder_id AND number = reported_as AND status != 'withdrawn'
) WHERE phase = 'reported';
-- A report of exactly a game's players, which the queue had yet to notice.
UPDATE OR IGNORE games SET match_id = (
    SELECT min(matches.id) FROM queue_games AS old, matches
    WHERE old.id = games.id AND matches.ladder_id = games.ladder_id AND status != 'withdrawn'
    AND played_at >= old.started_at AND number > after_match
    AND NOT EXISTS (SELECT player_id FROM participants WHERE match_id = matches.id
                    EXCEPT SELECT player_id FROM game_seats WHERE game_id = old.id)
    AND NOT EXISTS (SELECT player_id FROM game_seats WHERE game_id = old.id
                    EXCEPT SELECT player_id FROM participants WHERE match_id = matches.id)
) WHERE phase = 'playing';
UPDATE games SET phase = 'reported' WHERE match_id NOT NULL;
UPDATE games SET phase = 'withdrawn' WHERE phase = 'reported' AND match_id IS NULL;
INSERT INTO queue_holds SELECT player_id, game_id FROM queue_seats JOIN games ON id = game_id
WHERE held AND phase IN ('checking', 'playing');

INSERT OR IGNORE INTO outbox (guild_id, topic, subject)
SELECT guild_id, topics.value, games.id
FROM games JOIN queue_games AS old USING (id) JOIN ladders ON ladders.id = ladder_id,
     json_each('["queue.game", "game.ping"]') AS topics
WHERE drawn < revision OR games.phase != old.phase;
INSERT OR IGNORE INTO outbox (guild_id, topic, subject)
SELECT guild_id, 'queue.panel', json_array(queue_id, channel_id)
FROM queue_panels JOIN queues ON queues.id = queue_id JOIN ladders ON ladders.id = ladder_id WHERE drawn < revision;
INSERT OR IGNORE INTO outbox (guild_id, topic, subject)
SELECT guild_id, iif(status IN ('pending', 'disputed', 'referred'), 'match.card', 'match.old_card'), number
FROM matches WHERE card_is_stale;
INSERT OR IGNORE INTO outbox (guild_id, topic, subject)
SELECT guild_id, 'match.alert', number FROM matches
WHERE card_is_stale AND (alert_id NOT NULL OR status IN ('disputed', 'referred'));

DROP TRIGGER queue_player_changed;
DROP TRIGGER queue_entry_deleted;
DROP TRIGGER queue_seat_deleted;
DROP TABLE queue_seats;
DROP TABLE queue_games;
DROP TRIGGER IF EXISTS posted_player_hid;
ALTER TABLE queue_games_new RENAME TO queue_games;
CREATE INDEX queue_games_by_queue ON queue_games (queue_id);
ALTER TABLE queues DROP COLUMN revision;
ALTER TABLE queue_panels DROP COLUMN drawn;

DROP INDEX matches_due;
DROP INDEX matches_with_stale_cards;
ALTER TABLE matches DROP COLUMN card_is_stale;
-- Of the facts that its card showed when it was last drawn.
ALTER TABLE matches ADD COLUMN card_digest INTEGER;
