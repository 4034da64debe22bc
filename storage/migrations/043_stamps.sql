-- A stamp is drawn at random with a change, so it names one state of the data in any process, and across a rollback
-- or a restore. What is kept in memory under a stamp can therefore never be stale.

-- The latest replays of each ladder.
CREATE TABLE ladder_stamps (
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    stamp     INTEGER NOT NULL DEFAULT (random()),
    players   TEXT,  -- JSON: whose steps it may have changed. NULL for too many to list
    PRIMARY KEY (ladder_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO ladder_stamps (ladder_id, number) SELECT id, 1 FROM ladders;

-- The state of a league season's events and their finishes.
CREATE TABLE league_stamps (
    season_id INTEGER PRIMARY KEY REFERENCES league_seasons ON DELETE CASCADE,
    stamp     INTEGER NOT NULL DEFAULT (random())
) STRICT;
INSERT INTO league_stamps (season_id) SELECT id FROM league_seasons;

CREATE TRIGGER stamp_new_season AFTER INSERT ON league_seasons
BEGIN INSERT OR REPLACE INTO league_stamps (season_id) VALUES (new.id); END;

CREATE TRIGGER stamp_new_event AFTER INSERT ON league_events
BEGIN UPDATE league_stamps SET stamp = random() WHERE season_id = new.season_id; END;
CREATE TRIGGER stamp_changed_event AFTER UPDATE ON league_events
BEGIN UPDATE league_stamps SET stamp = random() WHERE season_id IN (old.season_id, new.season_id); END;
CREATE TRIGGER stamp_deleted_event AFTER DELETE ON league_events
BEGIN UPDATE league_stamps SET stamp = random() WHERE season_id = old.season_id; END;

CREATE TRIGGER stamp_new_finish AFTER INSERT ON league_finishes
BEGIN
    UPDATE league_stamps SET stamp = random() WHERE season_id = (SELECT season_id FROM league_events WHERE id = new.event_id);
END;
-- A finish never moves to another event.
CREATE TRIGGER stamp_changed_finish AFTER UPDATE ON league_finishes
BEGIN
    UPDATE league_stamps SET stamp = random() WHERE season_id = (SELECT season_id FROM league_events WHERE id = new.event_id);
END;
CREATE TRIGGER stamp_deleted_finish AFTER DELETE ON league_finishes
BEGIN
    UPDATE league_stamps SET stamp = random() WHERE season_id = (SELECT season_id FROM league_events WHERE id = old.event_id);
END;

CREATE INDEX players_banned ON players (guild_id) WHERE banned;
