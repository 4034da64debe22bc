-- JSON: the usual prices and paid places.
ALTER TABLE leagues ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';

-- An event while it is being played. Posted buttons hold the ids of nights, seats and moves: hence AUTOINCREMENT.
CREATE TABLE league_nights (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id    INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    opened_at    INTEGER NOT NULL,
    name         TEXT,
    terms        TEXT NOT NULL,  -- JSON: what differs from the league's settings
    channel_id   INTEGER,
    card_id      INTEGER,
    ended_at     INTEGER,
    event_number INTEGER  -- NULL if it is open, or was called off
) STRICT;
CREATE INDEX league_nights_by_league ON league_nights (league_id);
CREATE UNIQUE INDEX league_nights_open ON league_nights (league_id) WHERE ended_at IS NULL;

-- Seats and moves are deleted when their night ends.
CREATE TABLE night_seats (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    night_id  INTEGER NOT NULL REFERENCES league_nights ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (night_id, player_id)
) STRICT;
CREATE INDEX night_seats_by_player ON night_seats (player_id);

CREATE TABLE night_moves (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    night_id INTEGER NOT NULL REFERENCES league_nights ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    at       INTEGER NOT NULL
) STRICT;
CREATE INDEX night_moves_by_night ON night_moves (night_id);

-- Whom a move is about, and who knocked them out.
CREATE TABLE night_move_seats (
    move_id   INTEGER NOT NULL REFERENCES night_moves ON DELETE CASCADE,
    seat_id   INTEGER NOT NULL REFERENCES night_seats ON DELETE CASCADE,
    is_hunter INTEGER NOT NULL,
    PRIMARY KEY (move_id, seat_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX night_move_seats_by_seat ON night_move_seats (seat_id);

ALTER TABLE linked_rows ADD COLUMN seat_id INTEGER REFERENCES night_seats ON DELETE CASCADE;
CREATE INDEX linked_rows_by_seat ON linked_rows (seat_id) WHERE seat_id NOT NULL;
