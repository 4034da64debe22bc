CREATE INDEX players_by_account ON players (discord_id) WHERE discord_id IS NOT NULL;

-- Kept for one purpose: a deletion has to find a player's earlier names in what others have written.
CREATE TABLE former_names (
    id        INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name      TEXT NOT NULL,
    UNIQUE (player_id, name)
) STRICT;

CREATE TRIGGER remember_former_name AFTER UPDATE OF name ON players WHEN old.name != new.name
BEGIN
    INSERT OR IGNORE INTO former_names (player_id, name) VALUES (old.id, old.name);
END;
