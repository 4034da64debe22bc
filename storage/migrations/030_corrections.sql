-- How many times its players have changed a report's result. Confirm names the one that it was shown with.
ALTER TABLE matches ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN revised_at INTEGER;

-- Another player's correction becomes the report, and they its reporter. These keep what it replaced.
ALTER TABLE matches ADD COLUMN first_reporter_id INTEGER REFERENCES players ON DELETE SET NULL;
ALTER TABLE matches ADD COLUMN first_score TEXT;  -- side 0 first
ALTER TABLE participants ADD COLUMN first_place INTEGER;
CREATE INDEX matches_by_first_reporter ON matches (first_reporter_id) WHERE first_reporter_id IS NOT NULL;
