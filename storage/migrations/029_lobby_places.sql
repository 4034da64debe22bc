-- A lobby's places are recorded as its players go out, and those in a queue can answer ahead of a ready check.

ALTER TABLE game_seats ADD COLUMN place INTEGER;  -- null while they are still in, and for the last one left

ALTER TABLE queue_entries ADD COLUMN ready_ends_at INTEGER;  -- until then, a ready check need not ask them
ALTER TABLE queue_entries ADD COLUMN short_size INTEGER;  -- their vote to start with at least this many
