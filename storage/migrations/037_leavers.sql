-- A stranger is stored as nobody: a lobby keeps only the places that strangers took, as a JSON list, or null.
ALTER TABLE matches ADD COLUMN strangers TEXT;
ALTER TABLE participants ADD COLUMN is_leaver INTEGER NOT NULL DEFAULT 0;
CREATE INDEX participants_leaving ON participants (player_id) WHERE is_leaver;

-- The same, in the report that another player corrected, and in a match before an import corrected it.
ALTER TABLE matches ADD COLUMN first_strangers TEXT;
ALTER TABLE participants ADD COLUMN was_leaver INTEGER NOT NULL DEFAULT 0;
ALTER TABLE import_revisions ADD COLUMN strangers TEXT;
ALTER TABLE import_revision_seats ADD COLUMN is_leaver INTEGER NOT NULL DEFAULT 0;

-- In a lobby in play, a stranger who is still in has the place 0.
ALTER TABLE games ADD COLUMN strangers TEXT;
ALTER TABLE game_seats ADD COLUMN is_leaver INTEGER NOT NULL DEFAULT 0;
