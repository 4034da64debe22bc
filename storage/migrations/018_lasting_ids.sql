-- Previews, posted buttons and the audit log hold the ids of ladders and leagues, so an id is never reused.

CREATE TEMP TABLE old_ladders AS SELECT * FROM ladders;
DROP TABLE ladders;
CREATE TABLE ladders (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    kind     TEXT NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    last_seq INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, name_key)
) STRICT;
INSERT INTO ladders SELECT * FROM old_ladders;
DROP TABLE old_ladders;

CREATE TEMP TABLE old_leagues AS SELECT * FROM leagues;
DROP TABLE leagues;
CREATE TABLE leagues (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id          INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name              TEXT NOT NULL,
    name_key          TEXT NOT NULL,
    archived          INTEGER NOT NULL DEFAULT 0,
    last_event_number INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, name_key)
) STRICT;
INSERT INTO leagues SELECT * FROM old_leagues;
DROP TABLE old_leagues;

-- The log still knows those that an undone import took with it.
DELETE FROM sqlite_sequence WHERE name IN ('ladders', 'leagues');
INSERT INTO sqlite_sequence
SELECT name, max(id) FROM (
    SELECT 'ladders' AS name, id FROM ladders
    UNION ALL SELECT 'leagues', id FROM leagues
    UNION ALL SELECT action_of.name, json_extract(details, action_of.path) FROM audit_log JOIN (
        SELECT 'ladder.created' AS action, 'ladders' AS name, '$.ladder_id' AS path
        UNION ALL SELECT 'league.created', 'leagues', '$.league_id'
    ) AS action_of USING (action) WHERE json_valid(details)
) WHERE typeof(id) = 'integer' AND id < 1 << 62 GROUP BY name;
