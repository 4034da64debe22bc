-- Whatever a rating system keeps for a player beside the rating, as numbers with spaces between them.
ALTER TABLE steps ADD COLUMN state TEXT NOT NULL DEFAULT '';
