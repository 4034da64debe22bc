-- Names as text, so that a match keeps them whatever becomes of its ladder's lists.
ALTER TABLE matches ADD COLUMN map TEXT;
ALTER TABLE participants ADD COLUMN character TEXT;
