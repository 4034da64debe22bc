-- Who plays with whom, and on what: parties, positions, captains, drafts and maps.

ALTER TABLE games ADD COLUMN map TEXT;

-- These go with the seat, so a substitute takes them over.
ALTER TABLE game_seats ADD COLUMN is_captain INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game_seats ADD COLUMN position TEXT;
ALTER TABLE game_seats ADD COLUMN party INTEGER;  -- equal for the seats that stay together
ALTER TABLE game_seats ADD COLUMN wishes INTEGER NOT NULL DEFAULT 0;  -- a bit for each position, or 0 for any
ALTER TABLE game_seats ADD COLUMN vote INTEGER;  -- in the vote that is open

-- How a queue's game comes by its teams and its map.
CREATE TABLE drafts (
    game_id  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    method   TEXT,  -- of making its teams, once that is known
    step     TEXT,  -- null during the ready check, and in play
    revision INTEGER NOT NULL DEFAULT 0,  -- counts turns, so that a button serves only its own
    maps     TEXT NOT NULL DEFAULT '[]',  -- those on offer
    bans     TEXT NOT NULL DEFAULT '[]',  -- indices of those, in order
    splits   TEXT NOT NULL DEFAULT '[]',  -- the teams that it has had, each as a bit for each seat of one
    was_late INTEGER NOT NULL DEFAULT 0  -- the last turn ran out
) STRICT;

CREATE TABLE parties (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX parties_by_guild ON parties (guild_id);

CREATE TABLE party_members (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    party_id  INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE
) STRICT;
CREATE INDEX party_members_by_party ON party_members (party_id);

-- An old invitation's buttons must never reach a later one: hence AUTOINCREMENT.
CREATE TABLE party_invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    invitee_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires_at INTEGER NOT NULL,
    UNIQUE (player_id, invitee_id)
) STRICT;
CREATE INDEX party_invitations_by_invitee ON party_invitations (invitee_id);

-- Whoever has none for a ladder plays any position there.
CREATE TABLE position_wishes (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, ladder_id, name)
) STRICT;
CREATE INDEX position_wishes_by_ladder ON position_wishes (ladder_id);
