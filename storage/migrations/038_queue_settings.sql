-- A queue's settings, as a JSON object of those that differ from their defaults. A game keeps those it was made with.

ALTER TABLE queues ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
ALTER TABLE queue_games ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
ALTER TABLE queues ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
