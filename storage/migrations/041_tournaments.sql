CREATE TABLE tournaments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    ladder_id   INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name        TEXT NOT NULL,
    format      TEXT NOT NULL,
    status      TEXT NOT NULL,
    settings    TEXT NOT NULL,  -- JSON
    checking_in INTEGER NOT NULL DEFAULT 0,
    created_at  INTEGER NOT NULL,
    started_at  INTEGER,
    ended_at    INTEGER,
    channel_id  INTEGER NOT NULL,
    card_id     INTEGER,
    podium_card_id INTEGER,
    league_id   INTEGER REFERENCES leagues ON DELETE SET NULL,
    event_id    INTEGER REFERENCES league_events ON DELETE SET NULL  -- that has its final places
) STRICT;

CREATE INDEX tournaments_by_ladder ON tournaments (ladder_id);
CREATE INDEX tournaments_by_league ON tournaments (league_id) WHERE league_id NOT NULL;
CREATE INDEX tournaments_by_event ON tournaments (event_id) WHERE event_id NOT NULL;

CREATE TABLE tournament_entrants (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    name          TEXT,  -- a team's
    turn          INTEGER,  -- in the order of signing up; null until a whole team has agreed
    seed          INTEGER,  -- before the start, only if it was set by hand
    checked_in    INTEGER NOT NULL DEFAULT 0,
    left_turn     INTEGER,  -- in the order of withdrawing
    left_phase    INTEGER NOT NULL DEFAULT 0,  -- how far the draw had come by then
    place         INTEGER  -- once it is finished; a cache of the draw
) STRICT;

CREATE INDEX tournament_entrants_by_tournament ON tournament_entrants (tournament_id);

CREATE TABLE tournament_members (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    entrant_id INTEGER NOT NULL REFERENCES tournament_entrants ON DELETE CASCADE,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    confirmed  INTEGER NOT NULL,
    UNIQUE (entrant_id, player_id)
) STRICT;

CREATE INDEX tournament_members_by_player ON tournament_members (player_id);

-- The rounds that cannot be derived again, since a later correction must not change who met whom.
CREATE TABLE tournament_pairings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    pairing       TEXT NOT NULL,  -- JSON: a list of seeds for each game
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

-- A row counts only while the draw has these seeds in this slot, so undoing a correction brings its result back.
CREATE TABLE tournament_games (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    slot          TEXT NOT NULL,
    seeds         TEXT NOT NULL,  -- JSON
    forfeits      TEXT NOT NULL DEFAULT '[]',  -- JSON: the seeds that did not play
    due_at        INTEGER,
    alerted       INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, slot, seeds)
) STRICT;

ALTER TABLE games ADD COLUMN is_unrated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN needs_winner INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN is_unrated INTEGER NOT NULL DEFAULT 0;

ALTER TABLE linked_rows ADD COLUMN member_id INTEGER REFERENCES tournament_members ON DELETE CASCADE;
CREATE INDEX linked_rows_by_member ON linked_rows (member_id) WHERE member_id NOT NULL;
