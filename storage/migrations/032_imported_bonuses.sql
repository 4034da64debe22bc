-- The import that brought a bonus, so that undoing it takes the bonus away.
ALTER TABLE league_bonuses ADD COLUMN import_id INTEGER REFERENCES imports ON DELETE SET NULL;
CREATE INDEX league_bonuses_by_import ON league_bonuses (import_id) WHERE import_id IS NOT NULL;
