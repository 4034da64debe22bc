-- What outlasts a deletion. No server owns a row of these three tables, so none of them goes into a server's export.

-- There is one key, unless a restore has brought together data that was hashed under another.
CREATE TABLE hash_keys (
    id  INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE
) STRICT;

-- A fact about someone whom a server knows only by a keyed hash of their id or name.
CREATE TABLE marks (
    guild_id  INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    hash      TEXT NOT NULL,
    person    TEXT NOT NULL,  -- shared by the hashes of one person
    at        INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,  -- the row that holds their results, if there is one
    PRIMARY KEY (guild_id, kind, hash)
) STRICT;
CREATE INDEX marks_by_player ON marks (player_id) WHERE player_id IS NOT NULL;

-- The deletions and hidings that this database has taken in. The list beside the backups is a copy of it.
CREATE TABLE privacy_choices (
    subject TEXT PRIMARY KEY,
    serial  INTEGER NOT NULL,
    choice  TEXT NOT NULL  -- JSON
) STRICT;

-- When a name was a player's, as the ids of their server's latest audit entries on taking it and on giving it up.
ALTER TABLE players ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;
ALTER TABLE former_names ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;
ALTER TABLE former_names ADD COLUMN named_until INTEGER;

-- Of a name that was taken twice, the longer spell is kept.
DROP TRIGGER remember_former_name;
CREATE TRIGGER remember_former_name AFTER UPDATE OF name ON players WHEN old.name != new.name
BEGIN
    UPDATE players SET named_after = (SELECT coalesce(max(id), 0) FROM audit_log WHERE guild_id = old.guild_id)
    WHERE id = old.id;
    INSERT INTO former_names (player_id, name, named_after, named_until)
    SELECT id, old.name, old.named_after, named_after FROM players WHERE id = old.id
    ON CONFLICT (player_id, name) DO UPDATE SET named_after = excluded.named_after, named_until = excluded.named_until
    WHERE excluded.named_until - excluded.named_after > named_until - named_after;
END;
